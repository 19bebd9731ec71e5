"""The parts of a page that change by themselves, and the changes that they watch for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaigns.live.drawings import drawn
from campaigns.models import Kind, Tracked
from campaigns.news import Watch as Watch
from campaigns.table import Table
from campaigns.viewers import Viewer


@dataclass(frozen=True, eq=False)
class Fragment:
    """A part of a page with one template, for the page and the stream alike.

    With `rows` there is one for each row. Its element's id is its name and that row's id.
    """

    name: str
    template: str
    watch: Watch
    context: Callable[[Table, Viewer, Any], Mapping[str, Any]] = lambda table, viewer, row: {}
    rows: Callable[[Table, Viewer, int | None], Sequence[Tracked]] | None = None
    kinds: tuple[Kind, ...] = ()  # of entries that matter though they change nothing
    watch_others: Watch = field(default_factory=dict)  # changes to any row, not only its own
    # All that its look depends on, beside the viewer. With this it is kept between requests.
    inputs: Callable[[Table, Any], object] | None = None
    personal: bool = False  # otherwise all who share a role share one rendering

    def element(self, row: Tracked | None) -> str:
        return f"{self.name}-{row.pk}" if row else self.name

    def render(self, table: Table, viewer: Viewer, row: Tracked | None = None) -> SafeString:
        mine = row is not None and row.is_played_by(viewer)
        is_own = self.personal or (mine and not viewer.is_gm)
        return table.remember(self._recall, viewer if is_own else Viewer(viewer.role), row, mine)

    def _recall(self, table: Table, viewer: Viewer, row: Tracked | None, mine: bool) -> SafeString:
        def draw() -> SafeString:
            context = {"id": self.element(row), "table": table, "campaign": table.campaign}
            context |= {"viewer": viewer, "mine": mine, **({row.label(): row} if row else {})}
            template = self.template.format(game=table.campaign.game.key)
            return mark_safe(
                render_to_string(template, context | dict(self.context(table, viewer, row))).strip()
            )

        if self.inputs is None:
            return draw()
        return drawn((self.element(row), mine, viewer.role, self.inputs(table, row)), draw)
