from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from campaigns.web import markup
from sessions.ledger.grid import Cell
from sessions.models import GameSession

register = template.Library()

_EDITABLE = (
    '<form id="xp-{0}-{1}" hx-post="{2}" data-saves><input name="value" type="number" value="{3}" '
    'aria-label="{4}"><span class="field-state" hx-morph-skip></span></form>'
)


@register.simple_tag(takes_context=True)
def ledger_cells(context: Context, session: GameSession, cells: list[Cell]) -> str:
    """One row of the grid, which a GM edits in place."""
    campaign_id, editable = context["campaign"].pk, context["viewer"].is_gm
    where, absent = _("session %(number)s") % {"number": session.number}, markup.tag(_("Absent"))

    def drawn(cell: Cell) -> object:
        if not editable:
            return cell.xp
        url = markup.route(campaign_id, "correct-xp", session.number, cell.character.pk)
        return format_html(
            _EDITABLE,
            session.number,
            cell.character.pk,
            url,
            cell.xp,
            f"{cell.character.name}, {where}",
        )

    return format_html_join(
        "", "<td>{}{}</td>", ((drawn(cell), absent if cell.absent else "") for cell in cells)
    )
