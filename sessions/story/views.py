from django.http import HttpResponse

from campaigns.viewers import ANYONE
from campaigns.web.access import Visit, seated
from sessions.models import GameSession
from sessions.story.chronicle import chapters


@seated
def chronicle(visit: Visit) -> HttpResponse:
    """The whole story on one page, to print and pass round: so without anyone's secrets."""
    whole = chapters(visit.table, list(GameSession.played(visit.campaign)))
    return visit.render(
        "sessions/story/printed.html", "", chapters=whole, read_only=True, viewer=ANYONE
    )
