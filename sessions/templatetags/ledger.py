from collections import defaultdict

from django import template
from django.template import Context

from campaigns.live.drawings import drawn
from campaigns.web import markup
from sessions.ledger.grid import Cell
from sessions.models import GameSession

register = template.Library()


@register.simple_tag(takes_context=True)
def ledger_row(context: Context, session: GameSession, cells: list[Cell]) -> str:
    campaign, viewer = context["campaign"], context["viewer"]
    night = session.pk, session.number, session.title, session.day
    figures = [(pc.pk, pc.name, *rest) for pc, *rest in cells]
    return drawn(
        ("ledger", campaign.pk, viewer.is_gm, night, figures),
        lambda: markup.draw(
            "sessions/ledger_row.html",
            campaign=campaign,
            viewer=viewer,
            session=session,
            cells=cells,
        ),
    )


@register.simple_tag(takes_context=True)
def ledger_cells(context: Context, session: GameSession | None, cells: list[Cell]) -> str:
    """A row's cells, which a GM edits in place."""
    campaign_id, is_gm = context["campaign"].pk, context["viewer"].is_gm

    def plain(cell: Cell) -> dict[str, object]:
        pc = cell.character
        values = cell._asdict() | {"character": pc.pk, "name": pc.name}
        if session and is_gm and cell.owed:
            values["credits"] = markup.post(campaign_id, "credit-session", session.pk, pc.pk)
        if session and is_gm and (cell.xp or not cell.owed):
            values["corrects"] = markup.route(campaign_id, "correct-xp", session.number, pc.pk)
        return values

    return markup.piece(
        "sessions/ledger_cells.html",
        number=session and session.number,
        cells=[plain(cell) for cell in cells],
    )


@register.filter
def by_reason(cells: list[Cell]) -> list[tuple[str, str]]:
    """A row's bonuses, each with who had it, for a screen too narrow to hold them in the cells."""
    names = defaultdict(list)
    for cell in cells:
        for reason in dict(cell.bonuses):
            names[reason].append(cell.character.name)
    return [(reason, ", ".join(each)) for reason, each in names.items()]
