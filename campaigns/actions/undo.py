"""Undo: a new entry that reverses an old one and all that it caused."""

from django.db import IntegrityError
from django.utils.translation import gettext_noop

from campaigns.acting import Act, action
from campaigns.log import sentences
from campaigns.log.reversal import Reversal
from campaigns.models import Audience, Entry, Kind
from campaigns.refusals import Forbidden, Missing
from rules.refusal import Refusal


@action()
def undo(act: Act, seq: int, rest: bool = False) -> None:
    """With `rest`, a GM leaves the fields that have changed since, and undoes the others."""
    entry = act.campaign.entries.filter(act.viewer.entries, seq=seq).first()
    if entry is None:
        raise Missing
    chain = _chain(act, entry)
    reversal = Reversal(act, chain, rest=rest and act.viewer.is_gm)
    reversal.run()
    _mark(act, chain)
    wording = (
        gettext_noop("{who} voided: {what} {notes}")
        if entry.has_card
        else gettext_noop("{who} undid: {what} {notes}")
    )
    what = sentences.told(entry)
    if entry.kind == Kind.UNDO:
        wording, what = (
            gettext_noop("{who} took back the undo of: {what} {notes}"),
            what["facts"]["what"],
        )
    if entry.holds_dice:
        act.make_final()
    try:
        logged = act.log(
            Kind.UNDO,
            wording,
            audience=Audience(entry.audience),
            what=what,
            notes=sentences.clauses(*reversal.notes),
        )
    except IntegrityError as error:
        raise Refusal("That can’t be undone: something later has taken its place.") from error
    logged.character_id, logged.subject = entry.character_id, entry.subject
    logged.payload["undoes"] = [each.seq for each in chain]
    for row in reversal.states:
        row.check_undone()


def _chain(act: Act, entry: Entry) -> list[Entry]:
    if not entry.undoable:
        raise Refusal("That concerns access, so it can’t be undone.")
    if entry.undone_by:
        raise Refusal("That has been undone already.")
    chain, latest = [], [entry]
    while latest:
        chain += latest
        causes = [each.seq for each in latest]
        latest = list(act.campaign.entries.filter(cause__in=causes, undone_by=None))
    if not all(act.viewer.may_undo(each) for each in chain):
        raise Forbidden(
            "Players undo their own edits. For dice, or someone else’s play, ask the GM."
        )
    return sorted(chain, key=lambda each: each.seq)


def _mark(act: Act, chain: list[Entry]) -> None:
    """Strike the chain through. Undoing an undo lets what it had struck stand again."""
    entries, seq = act.campaign.entries, act.next_seq
    entries.filter(pk__in=[each.pk for each in chain]).update(undone_by=seq, revised=seq)
    entry, undone_by = chain[0], None
    while undone := entry.payload.get("undoes"):
        entries.filter(seq__in=undone).update(undone_by=undone_by, revised=seq)
        entry, undone_by = entries.get(seq=undone[0]), None if undone_by else seq
