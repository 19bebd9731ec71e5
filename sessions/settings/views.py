"""How this table plays: its settings, and its rules in brief."""

from django.http import HttpResponse

from campaigns.web.access import Visit, seated
from characters.games import sheets_of
from sessions.games import session_rules
from sessions.models import Webhook


@seated
def settings_page(visit: Visit) -> HttpResponse:
    visit.require_gm()
    sheets = sheets_of(visit.campaign.game)
    level, slow = sheets.starting_level(visit.campaign), sheets.is_slow(visit.campaign)
    webhook = Webhook.at(visit.campaign)
    return visit.render(
        "sessions/settings.html", starting_level=level, is_slow=slow, webhook=webhook
    )


@seated
def reference(visit: Visit) -> HttpResponse:
    topics = [*session_rules(visit.campaign.game).topics, "xp"]
    if visit.campaign.momentum_on:
        topics.append("momentum")
    if (topic := visit.request.GET.get("topic")) in topics:
        return visit.render("reference/tray.html", topic=topic)
    return visit.render("reference/page.html", topics=topics)
