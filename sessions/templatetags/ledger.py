from django import template
from django.template import Context

from campaigns.web import markup
from characters.models import Character
from sessions.ledger.grid import Cell
from sessions.models import GameSession

register = template.Library()


@register.simple_tag(takes_context=True)
def ledger_cells(context: Context, session: GameSession, cells: list[Cell]) -> str:
    """One row of the grid, which a GM edits in place."""
    campaign_id, editable = context["campaign"].pk, context["viewer"].is_gm

    def corrects(pc: Character) -> str:
        return markup.route(campaign_id, "correct-xp", session.number, pc.pk) if editable else ""

    return markup.piece(
        "sessions/ledger_cells.html",
        number=session.number,
        cells=[(pc.pk, pc.name, xp, absent, corrects(pc)) for pc, xp, absent in cells],
    )
