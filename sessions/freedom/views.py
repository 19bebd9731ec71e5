from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.web.access import Visit, seated
from sessions.foes.views import was_removed
from sessions.models import Threat


@seated
def threat_page(visit: Visit, threat: int) -> HttpResponse:
    visit.require_gm()
    if was_removed(visit, Threat, threat):
        return redirect("gm-screen", visit.campaign.pk)
    return visit.render(
        "sessions/freedom/threat_page.html", threat=visit.table.get(Threat, threat, visit.viewer)
    )
