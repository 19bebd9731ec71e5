from django.http import HttpResponse

from campaigns.web.access import Visit, seated
from characters.models import Character
from rules.limits import MAX_NAME
from sessions.index import links
from sessions.index.reading import kind_name


@seated
def names(visit: Visit) -> HttpResponse:
    """What could finish the link that someone is typing."""
    found = links.completions(visit.table, visit.viewer, visit.request.GET.get("q", "")[:MAX_NAME])
    return visit.render(
        "sessions/names.html", names=[(each, kind_name(each.kind)) for each in found]
    )


@seated
def character_mentions(visit: Visit, character: int) -> HttpResponse:
    """A sheet asks for them once they come into view, so that play doesn't pay for them."""
    pc = visit.table.get(Character, character, visit.viewer)
    mentions = links.mentions_of(visit.table, visit.viewer, pc)
    return visit.render("sessions/mentions.html", mentions=mentions, name=pc.name)
