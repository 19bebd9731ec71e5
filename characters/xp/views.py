from django.db.models import Case, Q, When
from django.http import HttpResponse

from campaigns.web.access import Visit, number_in, seated
from campaigns.web.paging import page_asked, page_of
from characters.models import Award
from characters.party import shown
from characters.xp.standing import as_far_as, behind, standing

A_PAGE = 25


@seated
def xp_history(visit: Visit, character: int) -> HttpResponse:
    """Why each box is filled. `from` and `to` pick out the XP behind one box."""
    pc, query = shown(visit.table, character), visit.request.GET
    own = Award.of(visit.campaign).filter(character=pc)
    first, last = (number_in(query, name) or 0 for name in ("from", "to"))
    in_box = {share.award for share in behind(as_far_as(own, last), first, last)} if last else set()
    ordered = own.order_by(Case(When(pk__in=in_box, then=0), default=1), "-pk")
    page = page_of(ordered, page_asked(query), A_PAGE)
    awards = visit.table.adopt(page.rows)
    numbers = {award.session_number for award in awards}
    outside = Q(session_number=None) if None in numbers else Q()
    cells = own.filter(Q(session_number__in=numbers - {None}) | outside)
    stands = {share.award: share.xp for share in standing(cells)}
    withdrawn = set(own.filter(withdraws__in=awards).values_list("withdraws", flat=True))
    lines = [
        {
            "award": award,
            "giver": visit.table.seats.get(award.giver_id or 0) or award.giver_name,
            "in_box": award.pk in in_box,
            "stands": stands.get(award.pk, 0),
            "withdrawn": not award.withdraws_id
            and (award.pk not in stands if award.amount > 0 else award.pk in withdrawn),
        }
        for award in awards
    ]
    return visit.render("characters/xp_tray.html", character=pc, lines=lines, page=page)
