"""XP in the history: which entries moved it, and from what to what."""

from collections.abc import Iterator
from copy import copy
from typing import Any

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, Sum, When
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Change, Kind
from campaigns.table import Table
from campaigns.views.history import Difference, Line
from characters.models import Award, Character
from characters.party import among

_RISE = Sum(Case(When(path="removed", before=False, then=-F("xp")), default=F("xp")))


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
    campaign, by_seq = table.campaign, {line.entry.seq: line for line in lines}
    own = _moves(campaign).filter(entry__in=[line.entry for line in lines])
    rises = {
        (seq, pc): xp for seq, pc, xp in own.values_list("entry__seq", "pc").annotate(rise=_RISE)
    }
    if not rises:
        return
    seqs, pcs = sorted({seq for seq, _pc in rises})[::-1], among(table, (pc for _seq, pc in rises))
    later, paces = _after_each(campaign, seqs, pcs), _paces_since(campaign, seqs[-1])
    held, then = {pc: pc.xp for pc in pcs}, copy(campaign)
    for seq in seqs:
        while paces and paces[-1][0] > seq:
            then.slow_pace = bool(paces.pop()[1])
        for pc in pcs:
            held[pc] = after = held[pc] - later.get((seq, pc.pk), 0)
            if rise := rises.get((seq, pc.pk)):
                by_seq[seq].differences.extend(_differences(then, pc, after - rise, after))


def _moves(campaign: Campaign) -> QuerySet[Any]:
    """Each giving of an award, and each undoing of that, with its `pc` and its `xp`."""
    award = Award.objects.filter(campaign=campaign, pk=OuterRef("row"))
    changes = Change.objects.filter(model=Award.label(), path__in=("", "removed")).order_by()
    return changes.annotate(
        pc=Subquery(award.values("character")), xp=Subquery(award.values("amount"))
    )


def _after_each(
    campaign: Campaign, seqs: list[int], pcs: list[Character]
) -> dict[tuple[int, int], int]:
    """How far each one's XP moved after each entry, up to and with the next of these."""
    awards = Award.objects.filter(character__in=pcs).values("pk")
    since = _moves(campaign).filter(row__in=awards, entry__seq__gt=seqs[-1])
    follows = Case(*(When(entry__seq__gt=seq, then=seq) for seq in seqs))
    sums = since.annotate(follows=follows).values_list("follows", "pc").annotate(rise=_RISE)
    return {(seq, pc): xp for seq, pc, xp in sums}


def _paces_since(campaign: Campaign, seq: int) -> list[tuple[int, object]]:
    """Each entry that changed the pace, and from what. Oldest first."""
    changes = Change.objects.filter(model=Campaign.label(), row=campaign.pk, path="slow_pace")
    return list(changes.filter(entry__seq__gt=seq).values_list("entry__seq", "before"))


def _differences(then: Campaign, pc: Character, *totals: int) -> Iterator[Difference]:
    yield Difference(_("%(name)s’s XP") % {"name": pc.name}, *map(str, totals))
    before, after = (pc.sheets.level(pc.record, max(0, xp), then) for xp in totals)
    if before != after:
        yield Difference(_("%(name)s’s level") % {"name": pc.name}, str(before), str(after))
