"""Undo: a new entry that reverses an old one and all that it caused."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import IntegrityError
from django.utils.translation import gettext, gettext_noop

from campaigns.acting import UNSAID, Act, action
from campaigns.log import naming, sentences
from campaigns.log.editions import check_same_edition
from campaigns.log.past import Past, places
from campaigns.log.reversal import Obstacle, Reversal
from campaigns.log.secrecy import follow_secrecy
from campaigns.log.sentences import clause
from campaigns.models import Audience, Entry, Kind, Seat, Secret
from campaigns.refusals import Blocked, Forbidden, Missing
from rules.refusal import Refusal

# More than this can't be read and agreed to in one tap.
MAX_ALONG = 8


@action()
def undo(act: Act, seq: int, rest: bool = False, along: int | None = None) -> None:
    """When later play is in the way, a GM has two ways on.

    With `rest`, the fields that it holds are left. With `along`, it is undone too, provided that
    none of it is newer than that entry, which is as far as the GM was shown.
    """
    asked = act.campaign.entries.filter(act.viewer.entries, seq=seq).first()
    if asked is None:
        raise Missing
    past, chain = Past(act), _chain(act, asked)
    check_same_edition(act.campaign, chain[0])
    first, reversal = chain[0], Reversal(past, chain)
    if first.kind == Kind.UNDO:
        _check_restorable(act, past, first)
    notes = []
    if reversal.obstacles and rest and _may_leave(act, reversal):
        fields = dict.fromkeys(_name(each) for each in reversal.obstacles)
        notes = [clause("(Left as it is: {fields}.)", fields=", ".join(fields))]
    elif reversal.obstacles:
        whole = _with_later_play(act, reversal)
        if not (whole and along and whole.chain[-1].seq <= along):
            raise _refusal(act, asked, reversal, whole)
        reversal, notes = whole, [clause("(The later play that built on it went too.)")]
    _mark(act, reversal.chain)
    if asked != first:
        act.campaign.entries.filter(pk=asked.pk).update(
            undone_by=act.next_seq, revised=act.next_seq
        )
    _carry_out(act, reversal, notes)


def _carry_out(act: Act, reversal: Reversal, notes: Iterable[object]) -> None:
    past = reversal.past
    in_bulk = past.in_bulk(reversal.chain)
    with _places_free():
        for each in in_bulk:
            each.apply(act)
    rows = reversal.apply()
    _hide_again(act, reversal)
    logged = _log(act, reversal.chain, notes)
    for key, changes in (("left", reversal.left), ("settled", reversal.settled)):
        if changes:
            logged.payload[key] = [past.place(change) for change in changes]
    for row in rows:
        row.check_undone()
    for each in in_bulk:
        each.check(act)


@contextmanager
def _places_free() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise Refusal("That can’t be undone: something later has taken its place.") from error


def _hide_again(act: Act, reversal: Reversal) -> None:
    """What an undo hides is withdrawn from the log too, and so is the undo's own telling of it."""
    for row in reversal.with_field("hidden"):
        assert isinstance(row, Secret)
        follow_secrecy(act, row)
        reversal.chain[0].refresh_from_db(fields=["audience"])


def _chain(act: Act, entry: Entry) -> list[Entry]:
    if not entry.undoable:
        raise Refusal("That concerns access, so it can’t be undone.")
    roots = [entry]
    # Play may have gone on from what an undo's undo put back, so that is undone afresh.
    if (undone := _undone(act, entry)) and undone[0].kind == Kind.UNDO:
        restored = _undone(act, undone[0])
        if restored[0].kind != Kind.UNDO:
            roots = [restored[0], *(each for each in restored[1:] if not each.undone_by)]
    if entry.undone_by or roots[0].undone_by:
        raise Refusal("That has been undone already.")
    chain = _with_effects(act, roots)
    if not all(act.viewer.may_undo(each) for each in (entry, *chain)):
        raise Forbidden(
            "Players undo their own edits. For dice, or someone else’s play, ask the GM."
        )
    return chain


def _undone(act: Act, entry: Entry) -> list[Entry]:
    return list(
        act.campaign.entries.filter(seq__in=entry.payload.get("undoes", ())).order_by("seq")
    )


def _with_effects(act: Act, entries: Iterable[Entry]) -> list[Entry]:
    found: dict[int, Entry] = {}
    while latest := {each.seq: each for each in entries if each.seq not in found}:
        found |= latest
        entries = act.campaign.entries.filter(cause__in=list(latest), undone_by=None)
    return [found[seq] for seq in sorted(found)]


def _check_restorable(act: Act, past: Past, undo: Entry) -> None:
    """Nothing comes back without its cause, nor once a later undo has finished undoing it."""
    restored = _undone(act, undo)
    causes = {each.cause for each in restored if each.cause} - {each.seq for each in restored}
    struck = act.campaign.entries.filter(seq__in=causes).exclude(undone_by=None)
    finished = (
        each for each in past.partial_undos if places(each, "settled") & places(undo, "left")
    )
    later = next(finished, None) or (
        act.campaign.entries.filter(seq__in=struck.values("undone_by")).order_by("seq").last()
    )
    if later:
        raise _undo_first(act, later, "")


def _may_leave(act: Act, reversal: Reversal) -> bool:
    is_redo = reversal.chain[0].kind == Kind.UNDO
    return act.viewer.is_gm and not is_redo and all(each.separable for each in reversal.obstacles)


def _with_later_play(act: Act, reversal: Reversal) -> Reversal | None:
    """The same undo with all that stands in its way, if this person may take that back too."""
    own = reversal.chain
    while reversal.obstacles:
        later = [each.later for each in reversal.obstacles if each.later]
        chain = _with_effects(act, [*reversal.chain, *later])
        if (
            not act.viewer.is_gm
            or chain == reversal.chain
            or any(each.kind == Kind.UNDO or not each.undoable for each in chain)
            or len(_added(own, chain)) > MAX_ALONG
        ):
            return None
        reversal = Reversal(reversal.past, chain)
    return reversal


def _added(own: list[Entry], whole: list[Entry]) -> list[Entry]:
    """The entries that go along, without those that go because their cause does."""
    seqs = {each.seq for each in whole}
    return [each for each in whole if each not in own and each.cause not in seqs]


def _refusal(act: Act, asked: Entry, reversal: Reversal, whole: Reversal | None) -> Blocked:
    obstacle = min(reversal.obstacles, key=lambda each: each.separable)
    along = _added(reversal.chain, whole.chain) if whole else []
    changed = "" if obstacle.relied_on or not obstacle.separable else _name(obstacle)
    refusal = _undo_first(act, along[-1] if along else obstacle.later, changed)
    if along:
        refusal.both, refusal.along = asked.seq, act.campaign.seq
        refusal.also = [_told(act, each) for each in reversed(along[:-1])]
    if _may_leave(act, reversal):
        refusal.rest = asked.seq
        refusal.leaves = ", ".join(dict.fromkeys(map(_name, reversal.obstacles)))
    return refusal


def _undo_first(act: Act, later: Entry | None, changed: str) -> Blocked:
    if later is None or not act.viewer.sees(later):
        return Blocked("Later play builds on this, so it can’t be undone.")
    if not later.undoable or later.payload["wording"] == UNSAID:
        wording = gettext_noop("Play has moved on since. {later}")
    elif not act.viewer.may_undo(later):
        wording = gettext_noop("Later play builds on this, so ask the GM. {later}")
    elif changed:
        wording = gettext_noop("There has been a change to {name} since. Undo this first: {later}")
    else:
        wording = gettext_noop("Later play builds on this. Undo this first: {later}")
    return Blocked(wording, name=changed, later=_told(act, later))


def _told(act: Act, entry: Entry) -> str:
    if entry.payload["wording"] == UNSAID:
        closed = entry.kind == Kind.ROLL
        return gettext("The roll’s offers closed.") if closed else gettext("The builder went on.")
    return sentences.as_text(entry, Seat.objects.filter(campaign=act.campaign).in_bulk()).strip()


def _name(obstacle: Obstacle) -> str:
    row, path = obstacle.row, obstacle.change.steps
    return gettext("something hidden") if row.is_secret(path) else naming.Spot(row, path).title


def _mark(act: Act, chain: list[Entry]) -> None:
    """Strike the chain through. Undoing an undo lets what it had struck stand again."""
    entries, seq = act.campaign.entries, act.next_seq
    entries.filter(pk__in=[each.pk for each in chain]).update(undone_by=seq, revised=seq)
    entry, undone_by = chain[0], None
    while undone := entry.payload.get("undoes"):
        entries.filter(seq__in=undone).update(undone_by=undone_by, revised=seq)
        entry, undone_by = entries.get(seq=undone[0]), None if undone_by else seq


def _log(act: Act, chain: list[Entry], notes: Iterable[object]) -> Entry:
    entry = chain[0]
    what = sentences.told(entry)
    if entry.kind == Kind.UNDO:
        wording, what = gettext_noop("{who} put back: {what} {notes}"), what["facts"]["what"]
    elif entry.has_card:
        wording = gettext_noop("{who} voided: {what} {notes}")
    else:
        wording = gettext_noop("{who} undid: {what} {notes}")
    if any(each.holds_dice for each in chain):
        act.make_final()
    with _places_free():
        logged = act.log(
            Kind.UNDO,
            wording,
            audience=Audience(entry.audience),
            quiet=all(each.quiet for each in chain),
            what=what,
            notes=sentences.clauses(*notes),
        )
    logged.character_id, logged.subject = entry.character_id, entry.subject
    logged.payload["undoes"] = [each.seq for each in chain]
    return logged
