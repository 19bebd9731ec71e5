"""A campaign's front page: what is next, and what happened since the last visit."""

from django.http import HttpResponse

from campaigns.live import presence
from campaigns.log import feed
from campaigns.models import Kind
from campaigns.web.access import Visit, seated
from characters.party import own_characters, party
from sessions.games import session_rules
from sessions.models import GameSession

SINCE_LENGTH = 12


@seated
def home(visit: Visit) -> HttpResponse:
    table, viewer = visit.table, visit.viewer
    sessions = GameSession.of(visit.campaign)
    news = visit.campaign.entries.filter(
        viewer.entries, seq__gt=presence.last_here(visit.seat), undone_by=None
    )
    news = news.filter(quiet=False, has_card=False).exclude(seat=visit.seat).exclude(kind=Kind.UNDO)
    return visit.render(
        "sessions/home.html",
        planned=GameSession.planned(visit.campaign)[:5],
        last=sessions.filter(number__isnull=False).order_by("-number").first(),
        since=feed.articles(table, viewer, news.order_by("-seq")[:SINCE_LENGTH]).values(),
        party=party(table),
        own=own_characters(table, viewer),
        has_recap=session_rules(visit.campaign.game).has_recap,
    )
