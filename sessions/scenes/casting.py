"""Finding what a typed line names, and bringing it before the table."""

from collections.abc import Iterator
from difflib import get_close_matches

from django.utils.translation import gettext_noop

from campaigns.acting import Act
from campaigns.models import Audience, Campaign, Kind, Secret
from campaigns.web.paging import holding
from rules.refusal import Refusal
from rules.schema import Document
from sessions.games import staging_of
from sessions.models import Note, Prep, Threat
from sessions.scenes.records import Member
from sessions.scenes.staging import Foe

MAX_SUGGESTED = 20


def _own(campaign: Campaign) -> Iterator[tuple[str, Member]]:
    """The campaign's own things. Of two with one name, the first here is meant."""
    for prep in Prep.of(campaign).only("name", "kind"):
        if prep.can_be_cast:
            yield prep.name, Member(text=prep.name, prep=prep.pk)
    for pk, name in Threat.of(campaign).values_list("pk", "name"):
        yield name, Member(text=name, threat=pk)
    for pk, title, hidden in Note.of(campaign).values_list("pk", "title", "hidden"):
        yield title, Member(text=title, note=pk, stays_hidden=hidden)


def castable(campaign: Campaign) -> list[str]:
    names = {*(name for name, _ in _own(campaign)), *staging_of(campaign).stock}
    return sorted(names, key=str.casefold)


def suggestions(campaign: Campaign, text: str) -> list[str]:
    """Of each kind, the newest few that have what is typed so far."""
    words = text.casefold().split()
    names = {
        name
        for name in staging_of(campaign).stock
        if all(word in name.casefold() for word in words)
    }
    for rows, column in (
        (Prep.castable(campaign), "name"),
        (Threat.of(campaign), "name"),
        (Note.of(campaign), "title"),
    ):
        found = rows.filter(holding(text, column)).order_by("-pk")
        names.update(found.values_list(column, flat=True)[:MAX_SUGGESTED])
    return sorted(names, key=str.casefold)


def new_prep(act: Act, kind: str, name: str, record: Document) -> Prep:
    Prep.check_room(act.campaign.pk)
    prep = Prep(kind=kind, name=name, hidden=True)
    prep.record = record
    act.log(Kind.PLAY, "{who} prepared {name}.", about=act.add(prep), subject=prep, quiet=True)
    return prep


def own_copy(act: Act, name: str) -> Prep:
    kind, record = staging_of(act.campaign).stock[name]
    return new_prep(act, kind, name, record.model_copy(deep=True))


def find_member(act: Act, text: str) -> Member | None:
    """A stock foe becomes the campaign's own, so that the GM can change it."""
    staging, wanted = staging_of(act.campaign), " ".join(text.split()).casefold()
    for name, member in _own(act.campaign):
        if name.casefold() == wanted:
            return member
    for name in staging.stock:
        if name.casefold() == wanted:
            return Member(text=name, prep=own_copy(act, name).pk)
    return Member(text=text.strip()) if staging.is_foe(text) else None


def check_not_misspelt(campaign: Campaign, text: str) -> None:
    names = {name.casefold(): name for name in castable(campaign)}
    for close in get_close_matches(text.strip().casefold(), names, n=1, cutoff=0.85):
        raise Refusal("Did you mean “{name}”?", name=names[close])


def bring_on(act: Act, member: Member, cause: int | None = None) -> None:
    """It arrives hidden and is then shown, so that an undo takes back what the table was told."""
    note = act.find(Note, member.note)
    if note and not note.removed and not member.stays_hidden:
        _show(act, note, cause, quiet=True)
    if member.note:
        return
    staging = staging_of(act.campaign)
    foes: list[Foe] = list(staging.enter(act, member))
    prep = act.find(Prep, member.prep)
    for foe in foes:
        # A part that is revealed alone must not give the whole away.
        if prep and (len(foes) == 1 or foe.name == prep.name):
            foe.picture_id = prep.picture_id
        staging.join(act, foe)
    if not foes:
        return
    entry = act.log(
        Kind.PLAY,
        "{who} brought in {foe}.",
        subject=foes[0],
        audience=Audience.GMS,
        cause=cause,
        quiet=bool(cause) or not member.stays_hidden,
        foe=member.text,
    )
    for foe in () if member.stays_hidden else foes:
        _show(act, foe, entry.seq, quiet=bool(cause))


def _show(act: Act, row: Secret, cause: int | None, *, quiet: bool = False) -> None:
    if row.hidden:
        row.hidden = False
        wording = (
            gettext_noop("{who} revealed {name}.")
            if isinstance(row, Note)
            else gettext_noop("{name} enters the scene.")
        )
        act.log(Kind.PLAY, wording, about=row, subject=row, cause=cause, quiet=quiet)
