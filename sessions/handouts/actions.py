"""Showing a picture or a note to the table or to chosen players, and taking it back."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.log import sentences
from campaigns.log.labels import fetch
from campaigns.log.secrecy import follow_secrecy
from campaigns.models import Audience, Kind, Pictured
from campaigns.refusals import Missing
from rules.refusal import Refusal
from sessions.handouts.records import Showing
from sessions.journal.actions import chosen_players
from sessions.models import Handout, Note


def clear_screens(act: Act, readers: Sequence[int] = ()) -> None:
    """Put away what is before these players alone, or before anyone. It stays a handout."""
    for handout in act.all(Handout.of(act.campaign).filter(on_screens=True)):
        theirs = set(handout.showing.readers)
        handout.on_screens = bool(readers) and not (theirs and theirs <= set(readers))


@action(GMS)
def show(act: Act, model: str, row: int, seats: Sequence[int] | None = None) -> None:
    """A note's face, or any other row's picture. Without `seats`, to the whole table."""
    source = fetch(act, model, row)
    if not isinstance(source, Pictured):
        raise Missing
    readers = [] if seats is None else chosen_players(act, seats)
    handout, showing = Handout(), Showing(readers=readers)
    note = source if isinstance(source, Note) else None
    if note:
        handout.note = note
        showing.admitted = [seat for seat in readers if seat not in note.readers]
        showing.revealed = note.hidden and not readers
        note.readers += readers
        note.hidden &= not showing.revealed
    elif source.picture_id:
        handout.picture_id = source.picture_id
    else:
        raise Refusal("{name} has no picture to show.", name=str(source))
    clear_screens(act, readers)
    handout.record = showing
    act.add(handout)
    if readers:
        wording = gettext_noop("{who} showed {what} to {players}.")
        _log(act, wording, note, Audience.GMS, players=sentences.people(readers))
    else:
        _log(act, gettext_noop("{who} showed {what} to the table."), note, Audience.TABLE)


@action(GMS)
def put_handout_away(act: Act, handout: int) -> None:
    shown = act.get(Handout, handout)
    shown.on_screens = False
    if act.changed:
        _log(act, gettext_noop("{who} put {what} away."), shown.note, Audience.GMS, quiet=True)


@action(GMS)
def take_back(act: Act, handout: int) -> None:
    """From everyone who was ever shown it. A note is again as secret as it was."""
    taken = act.get(Handout, handout)
    note = act.find(Note, taken.note_id)
    same = Handout.of(act.campaign).filter(note=taken.note_id, picture=taken.picture_id)
    for each in act.all(same):
        each.removed = True
        if note:
            note.hidden |= each.showing.revealed
            note.readers = [seat for seat in note.readers if seat not in each.showing.admitted]
    if note and note.hidden:
        follow_secrecy(act, note)
    _log(act, gettext_noop("{who} took back {what}."), note, Audience.GMS)


def _log(act: Act, wording: str, note: Note | None, audience: Audience, **more: Any) -> None:
    what = note.title if note else sentences.clause("a picture")
    act.log(Kind.PLAY, wording, subject=note, audience=audience, what=what, **more)
