"""How this table plays: its settings, and its rules in brief."""

from django.http import HttpResponse

from campaigns.web.access import Visit, seated
from sessions.games import PLAY


@seated
def settings_page(visit: Visit) -> HttpResponse:
    visit.require_gm()
    return visit.render("sessions/settings.html")


@seated
def reference(visit: Visit) -> HttpResponse:
    topics = [*PLAY[visit.campaign.game].topics, "xp"]
    if visit.campaign.momentum_on:
        topics.append("momentum")
    if (topic := visit.request.GET.get("topic")) in topics:
        return visit.render("reference/tray.html", topic=topic)
    return visit.render("reference/page.html", topics=topics)
