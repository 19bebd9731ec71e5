"""What a Grimwild player has to answer."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.table import Table
from campaigns.viewers import Viewer
from characters.models import Character
from rules.grimwild import wards
from rules.grimwild.quarrels import Quarrel
from rules.grimwild.sheet import Sheet
from sessions.games import Mark
from sessions.rolls.cards import unfinished_rolls


def waits_on(table: Table, viewer: Viewer, pc: Character) -> Iterator[Mark]:
    sheet = pc.typed(Sheet)
    for blow in wards.waiting(sheet):
        yield Mark(f"blow-{pc.pk}-{blow.id}", _("Ward it off?"))
    if sheet.vexed:
        yield Mark(f"vexed-{pc.pk}", _("You’re vexed"))
    if wards.owes_dropped_roll(sheet):
        yield Mark(f"dropped-{pc.pk}", _("You’re dropped"))
    for row in unfinished_rolls(table):
        if row.card == "quarrel" and row.is_visible(viewer):
            quarrel = row.typed(Quarrel)
            if quarrel.voice(pc.pk) in quarrel.awaited:
                yield Mark(f"quarrel-{row.pk}-{pc.pk}-{quarrel.step}", _("A quarrel"))
