from django.http import HttpResponse

from campaigns.web.access import Visit, number_in, seated
from characters.models import Award
from characters.party import shown
from characters.xp.standing import behind, standing


@seated
def xp_history(visit: Visit, character: int) -> HttpResponse:
    """Why each box is filled. `from` and `to` pick out the XP behind one box."""
    pc = shown(visit.table, character)
    own = Award.of(visit.campaign).filter(character=pc)
    awards, shares = visit.table.adopt(list(own)), standing(own)
    first, last = (number_in(visit.request.GET, name) or 0 for name in ("from", "to"))
    in_box = {share.award for share in behind(shares, first, last)}
    stands = {share.award: share.xp for share in shares}
    withdrawn = {award.withdraws_id for award in awards}
    lines = [
        {
            "award": award,
            "giver": visit.table.seats.get(award.giver_id or 0) or award.giver_name,
            "in_box": award.pk in in_box,
            "stands": stands.get(award.pk, 0),
            "withdrawn": not award.withdraws_id
            and (award.pk not in stands if award.amount > 0 else award.pk in withdrawn),
        }
        for award in reversed(awards)
    ]
    lines.sort(key=lambda line: not line["in_box"])
    return visit.render("characters/xp_tray.html", character=pc, lines=lines)
