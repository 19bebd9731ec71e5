"""XP in the history: which entries moved it, and from what to what."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import copy

from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Change, Kind
from campaigns.table import Table
from campaigns.views.history import Difference, Line
from characters.models import Award, Character
from characters.party import everyone


def awarding(campaign: Campaign, column: str, value: int | str) -> Q:
    """The entries of any kind that changed XP: a character's, a session's, or any."""
    awards = Award.objects.filter(campaign=campaign)
    if column in ("character_id", "session_number"):
        awards = awards.filter(**{column: value})
    elif (column, value) != ("kind", Kind.XP):
        return Q()
    changes = Change.objects.filter(model=Award.label(), row__in=awards.values("pk"))
    return Q(pk__in=changes.values("entry_id"))


def add_totals(table: Table, lines: list[Line]) -> None:
    """Give each line that moved XP its totals and levels, counting back from today's."""
    moving = {
        line.entry.seq: line
        for line in lines
        if any(change.model == Award.label() for change in line.entry.changes.all())
    }
    if not moving:
        return
    rises, paces = _since(table.campaign, min(moving))
    held, then = {pc: pc.xp for pc in everyone(table)}, copy(table.campaign)
    for seq in sorted(rises.keys() | paces.keys(), reverse=True):
        for pc, after in held.items():
            held[pc] = before = after - rises[seq][pc.pk]
            if seq in moving and before != after:
                moving[seq].differences.extend(_differences(then, pc, before, after))
        then.slow_pace = paces.get(seq, then.slow_pace)


def _since(campaign: Campaign, seq: int) -> tuple[dict[int, Counter[int]], dict[int, bool]]:
    """By entry: how far it moved each character's XP, and the pace that it changed from."""
    awards = Award.objects.filter(campaign=campaign)
    amounts = {pk: (pc, xp) for pk, pc, xp in awards.values_list("pk", "character", "amount")}
    moves = Q(model=Award.label(), row__in=awards.values("pk"), path__in=("", "removed"))
    pacing = Q(model=Campaign.label(), row=campaign.pk, path="slow_pace")
    changes = Change.objects.filter(moves | pacing, entry__seq__gte=seq)
    rises: dict[int, Counter[int]] = defaultdict(Counter)
    paces = {}
    for at, row, path, before in changes.values_list("entry__seq", "row", "path", "before"):
        if path == "slow_pace":
            paces[at] = bool(before)
        else:
            pc, xp = amounts[row]
            rises[at][pc] += -xp if path == "removed" and not before else xp
    return rises, paces


def _differences(then: Campaign, pc: Character, *totals: int) -> Iterator[Difference]:
    yield Difference(_("%(name)s’s XP") % {"name": pc.name}, *map(str, totals))
    before, after = (pc.sheets.level(pc.record, max(0, xp), then) for xp in totals)
    if before != after:
        yield Difference(_("%(name)s’s level") % {"name": pc.name}, str(before), str(after))
