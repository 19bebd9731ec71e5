from collections.abc import Iterable

from django.http import HttpResponse

from campaigns.web.access import Visit, number_in, seated
from characters.models import Award
from characters.party import shown


@seated
def xp_history(visit: Visit, character: int) -> HttpResponse:
    """Why each box is filled. `from` and `to` pick out the XP behind one box."""
    pc = shown(visit.table, character)
    awards = list(Award.of(visit.campaign).filter(character=pc))
    first, last = (number_in(visit.request.GET, name) or 0 for name in ("from", "to"))
    withdrawn = {award.withdraws_id for award in awards}
    in_box = _filling(
        award for award in awards if award.pk not in withdrawn and not award.withdraws_id
    )[first:last]
    lines = [
        {
            "award": award,
            "giver": visit.table.seats.get(award.giver_id or 0) or award.giver_name,
            "in_box": award in in_box,
            "withdrawn": award.pk in withdrawn,
        }
        for award in reversed(awards)
    ]
    lines.sort(key=lambda line: not line["in_box"])
    return visit.render("characters/xp_tray.html", character=pc, lines=lines)


def _filling(awards: Iterable[Award]) -> list[Award]:
    """The award behind each XP held, in the order of the boxes. A loss empties the last ones."""
    held: list[Award] = []
    for award in awards:
        held = (
            held + [award] * award.amount
            if award.amount > 0
            else held[: max(0, len(held) + award.amount)]
        )
    return held
