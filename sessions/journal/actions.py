from collections.abc import Sequence
from typing import Literal

from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.arguments import FilledName
from campaigns.log import sentences
from campaigns.log.secrecy import follow_secrecy
from campaigns.models import Kind, Seat
from campaigns.refusals import Forbidden
from rules.refusal import Refusal
from rules.schema import Note as Text
from sessions.models import Note


def chosen_players(act: Act, seats: Sequence[int]) -> list[int]:
    if not seats:
        raise Refusal("Choose at least one player.")
    return sorted({act.get(Seat, seat).pk for seat in seats})


@action()
def write_note(
    act: Act,
    title: FilledName,
    kind: str = Note.Kind.LORE,
    text: Text = "",
    hidden: bool = False,
    gm_text: Text = "",
) -> None:
    """A player's hidden note is between them and the GMs."""
    if gm_text and not act.viewer.is_gm:
        raise Forbidden("Only a GM can do that.")
    Note.check_room(act.campaign.pk)
    note = Note(title=title, kind=kind, text=text, gm_text=gm_text, hidden=hidden)
    note.readers = [act.seat.pk] if hidden and act.seat and not act.viewer.is_gm else []
    act.log(Kind.NOTE, "{who} wrote a note on {name}.", about=act.add(note), subject=note)


@action(GMS)
def share_note(
    act: Act, note: int, audience: Literal["table", "gms", "chosen"], seats: Sequence[int] = ()
) -> None:
    shared = act.get(Note, note)
    was_hidden, had = shared.hidden, set(shared.readers)
    shared.set_hidden(audience != "table")
    shared.readers = chosen_players(act, seats) if audience == "chosen" else []
    if not act.changed:
        return
    if shared.hidden != was_hidden or had - set(shared.readers):
        follow_secrecy(act, shared)
    wording = {
        "table": gettext_noop("{who} revealed {name}."),
        "gms": gettext_noop("{who} hid {name}."),
        "chosen": gettext_noop("{who} shared {name} with {players}."),
    }[audience]
    players = sentences.people(shared.readers)
    act.log(Kind.NOTE, wording, about=shared, subject=shared, undoable=False, players=players)
