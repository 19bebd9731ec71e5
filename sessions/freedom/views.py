from django.http import HttpResponse

from campaigns import markup
from campaigns.access import Visit, seated
from campaigns.models import Entry
from sessions.models import Threat


@seated
def threat_page(visit: Visit, threat: int) -> HttpResponse:
    visit.require_gm()
    return visit.render(
        "sessions/freedom/threat_page.html", threat=visit.table.get(Threat, threat, visit.viewer)
    )


def to_threat(visit: Visit, entry: Entry | None) -> str | None:
    return (
        markup.route(visit.campaign.pk, "threat", entry.subject.partition(":")[2])
        if entry
        else None
    )
