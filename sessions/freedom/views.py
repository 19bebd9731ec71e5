from django.http import HttpResponse

from campaigns.web.access import Visit, seated
from sessions.models import Threat


@seated
def threat_page(visit: Visit, threat: int) -> HttpResponse:
    visit.require_gm()
    return visit.render(
        "sessions/freedom/threat_page.html", threat=visit.table.get(Threat, threat, visit.viewer)
    )
