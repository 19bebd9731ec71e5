"""Reading a campaign file into a new campaign.

It is a job: rows go in small batches into a campaign that nobody can reach, so no table waits.
One action then publishes it. If anything is wrong, all of it is erased.
"""

import zipfile
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import chain, count
from typing import IO, Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models
from pydantic import ValidationError as SchemaError

from campaigns.acting import GMS, Act, Actor, action
from campaigns.actions.people import MAX_SEATS
from campaigns.games import GAMES
from campaigns.jobs import Work
from campaigns.log.past import places
from campaigns.models import Campaign, Change, Entry, Kind, Logged, Picture, Role, Seat, Tracked
from campaigns.models.campaign import new_token
from characters.models import Character
from characters.models.character import MAX_CHARACTERS
from rules.refusal import Refusal
from rules.upgrades import FromLaterRelease
from sessions.games import session_rules
from sessions.models import Roll
from tableside.porting import files
from tableside.porting.campaign import sizes
from tableside.porting.campaign.format import FORMAT, MODELS, OPTIONAL, VERSION, EntryLine, RowLine
from tableside.porting.campaign.references import Ids
from tableside.porting.pictures.reading import MAX_BYTES, read_stored

Row = TypeVar("Row", bound=Tracked)


def import_campaign(
    file: IO[bytes], gm: tuple[str, int], name: str = ""
) -> Generator[float, None, Campaign]:
    """Yield how far along it is, from 0 to 1. `gm` is the importer's name and user id.

    A file that is refused before its campaign's name is read is told of by its own `name`.
    """
    with Work(gm[1], name) as work, files.opened_zip(file, sizes.check_size) as archive:
        reader = _Reader(archive, work)
        for share in reader.read():
            work.reach(share)
            yield share
        _publish(Actor.operator("The import", reader.campaign.pk), gm, work)
    return reader.campaign


@action(GMS, stored_as="import_campaign")
def _publish(act: Act, gm: tuple[str, int], work: Work) -> None:
    """The importer takes the first GM's seat. Everyone else gets a link to reclaim theirs."""
    work.finish()
    seats = act.all(Seat.of(act.campaign))
    own = next((seat for seat in seats if seat.is_gm), None) or act.add(
        Seat(name=gm[0], role=Role.GM)
    )
    own.user_id = gm[1]
    for seat in seats:
        seat.claim_token = "" if seat is own else new_token()
    theirs = Seat.objects.filter(user=gm[1], removed=False, campaign__deleted_at=None)
    taken, name = set(theirs.values_list("campaign__name", flat=True)), act.campaign.name
    copies = (f"{name[:100]} (imported{f' {n}' if n > 1 else ''})" for n in count(1))
    act.campaign.name = next(each for each in chain([name], copies) if each not in taken)
    act.campaign.published = True
    act.log(Kind.CAMPAIGN, "{who} imported the campaign.", undoable=False, who=own)


class _Reader:
    def __init__(self, archive: zipfile.ZipFile, work: Work) -> None:
        self.work = work
        self.archive, self.ids, self.where = archive, Ids(), "campaign.json"
        self.campaign = Campaign(published=False)
        self.size, self.done = sum(member.file_size for member in archive.infolist()), 0
        self.beats: dict[int, int] = {}  # by cause
        # Rows whose documents name rows that come later in the file.
        self.unfinished: list[tuple[Tracked, dict[str, Any]]] = []

    def read(self) -> Iterator[float]:
        self._head()
        yield from self._pictures()
        for model in MODELS:
            if model not in OPTIONAL or f"{model.label()}.jsonl" in self.archive.namelist():
                yield from self._rows(model)
        self.where = "a reference to another row"
        self.ids.missed = False
        for row, state in self.unfinished:
            self._fill(row, state)
            with self._checking(), self.work.turn():
                row.save()
        yield from self._log()
        self._check()
        yield 1

    def _damaged(self) -> Refusal:
        return Refusal(
            "That campaign file is damaged at {where}, so nothing was imported.", where=self.where
        )

    def _require(self, sound: object) -> None:
        if not sound:
            raise self._damaged()

    @contextmanager
    def _checking(self) -> Iterator[None]:
        """What a schema or the database rejects is the file's fault. Any other error is ours."""
        try:
            yield
        except (ValidationError, SchemaError, IntegrityError, DataError, UnicodeError) as error:
            raise self._damaged() from error

    def _head(self) -> None:
        head = files.ForeignData(None)
        if "campaign.json" in self.archive.namelist():
            with self.archive.open("campaign.json") as file:
                head = files.ForeignData(files.parse_json(files.decode(sizes.read_whole(file))))
        if head["format"].text != FORMAT:
            raise Refusal("That zip file is not a campaign exported from Tableside.")
        version, edition = head["version"].number or 0, head["campaign.edition"].text
        if version > VERSION or (edition and edition not in GAMES):
            raise FromLaterRelease(
                "That campaign is from a newer release of Tableside. Upgrade to open it."
            )
        self._require(version > 0 and edition)
        state = head["campaign"].value | {"edition": edition}
        self._fill(self.campaign, state)
        with self._checking():
            self.work.begin(self.campaign)
        self.ids.known["campaign"][1] = self.campaign.pk
        self.ids.schemas["campaign", 1] = self.campaign.schema
        self.unfinished.append((self.campaign, state))

    def _pictures(self) -> Iterator[float]:
        for member in self.archive.infolist():
            self.where = member.filename
            folder, _, name = member.filename.partition("/")
            if folder in ("portraits", "pictures") and name.endswith(".webp"):
                number = name.removesuffix(".webp")
                self._require(number.isdecimal() and len(number) < 10)
                self._require(member.file_size <= MAX_BYTES)
                picture = Picture(campaign=self.campaign, is_portrait=False, image=b"")
                # An empty one was cleared to make room, and only the log still names it.
                if (content := self.archive.read(member)) or folder == "portraits":
                    encoded = read_stored(content, is_portrait=folder == "portraits")
                    picture = encoded.row(self.campaign)
                self.work.insert([picture])
                self.ids.known[Picture.label()][int(number)] = picture.pk
                self.done += member.file_size
                yield self.done / self.size

    def _batches(self, name: str) -> Iterator[Iterator[Any]]:
        self.where, first = name, 1
        self._require(name in self.archive.namelist())
        with self.archive.open(name) as file:
            for batch in sizes.batches_of_lines(file):
                self.done += sum(map(len, batch))
                yield self._lines(name, first, batch)
                first += len(batch)

    def _lines(self, name: str, first: int, lines: list[bytes]) -> Iterator[Any]:
        """A refusal names the line that is being read, or all of them once they are stored."""
        for number, line in enumerate(lines, first):
            self.where = f"{name}, line {number:,}"
            if line.strip():
                with self._checking():
                    text = line.decode("utf-8-sig").rstrip()
                yield files.parse_json(text, self.where)
        if len(lines) > 1:
            self.where = f"{name}, lines {first:,} to {first + len(lines) - 1:,}"

    def _fill(self, row: Row, state: dict[str, Any]) -> Row:
        state = {
            name: value
            for name, value in state.items()
            if name == "name" or name not in (*row.unlogged, "id", "campaign_id", "data")
        }
        for field in row._meta.concrete_fields:
            allowed = str if isinstance(field, models.DateField | models.CharField) else str | int
            self._require(isinstance(state.get(field.attname), allowed | None))
        with self._checking():
            # Columns first, as they say which record the row holds.
            Tracked.restore(row, self.ids.within(state, type(row), None))
            if isinstance(row, Roll):
                self._require(row.card in session_rules(self.campaign.game).cards)
            state = row.schema.upgraded(state) if row.schema else state
            row.restore(self.ids.within(state, type(row), row.schema))
            row.row()
            _check_columns(row)
        return row

    def _rows(self, model: type[Logged]) -> Iterator[float]:
        label = model.label()
        for batch in self._batches(f"{label}.jsonl"):
            rows = {}
            for state in batch:
                with self._checking():
                    number = RowLine.model_validate(state).id
                self._require(number not in rows and number not in self.ids.known[label])
                self.ids.missed = False
                row = rows[number] = self._fill(model(campaign=self.campaign), state)
                self.ids.schemas[label, number] = row.schema
                if self.ids.missed:
                    self.unfinished.append((row, state))
            with self._checking():
                self.work.insert(list(rows.values()))
            self.ids.known[label] |= {number: row.pk for number, row in rows.items()}
            yield self.done / self.size

    def _log(self) -> Iterator[float]:
        for batch in self._batches("log.jsonl"):
            entries, changes = [], []
            with self._checking():
                for line in map(EntryLine.model_validate, batch):
                    entries.append(entry := self._entry(line))
                    own = [
                        self.ids.change(Change(entry=entry, **dict(each))) for each in line.changes
                    ]
                    for row in (entry, *own):
                        _check_columns(row)
                    changes += own
                self.work.insert(entries)
                self.work.insert(changes)
            yield self.done / self.size
        with self.work.turn():
            self.campaign.save(update_fields=["seq"])

    def _entry(self, line: EntryLine) -> Entry:
        self.campaign.seq += 1
        entry = Entry(campaign=self.campaign, **self.ids.entry(dict(line)))
        left = (seq for seq, _index in places(entry, "left") | places(entry, "settled"))
        earlier = (entry.cause or 0, *entry.payload.get("undoes", ()), *left)
        self._require(entry.seq == self.campaign.seq and max(earlier) < entry.seq and line.at)
        entry.beat = self.beats.get(entry.cause or 0)
        if entry.beat_of_effects:
            self.beats[entry.seq] = entry.beat_of_effects
        return entry

    def _check(self) -> None:
        campaign = self.campaign
        if _is_over(campaign, Seat, MAX_SEATS) or _is_over(campaign, Character, MAX_CHARACTERS):
            raise Refusal(
                "A campaign holds at most {seats} seats and {most} characters.",
                seats=MAX_SEATS,
                most=MAX_CHARACTERS,
            )
        self.where = "the links between its rows and its log"
        rolls = Roll.objects.filter(campaign=campaign)
        cards = campaign.entries.filter(has_card=True).values_list("seq", flat=True)
        self._require(not self.ids.missed)
        self._require(sorted(cards) == sorted(rolls.values_list("seq", flat=True)))
        for odds in rolls.exclude(odds="").values_list("odds", flat=True).distinct():
            try:
                session_rules(campaign.game).chances(odds)
            except ValueError as error:
                raise self._damaged() from error


def _is_over(campaign: Campaign, model: type[Logged], most: int) -> bool:
    """The first release let a removed row come back to a full campaign, so those don't count."""
    rows = model.of(campaign)
    came_back = Change.objects.filter(
        model=model.label(), row__in=rows.values("pk"), path="removed"
    )
    return rows.exclude(pk__in=came_back.values("row")).count() > most


def _check_columns(row: models.Model) -> None:
    """Types, lengths and choices. `Ids` has vouched for the references."""
    for field in row._meta.concrete_fields:
        value = getattr(row, field.attname)
        if (
            value not in (None, "")
            and not field.is_relation
            and not isinstance(field, models.JSONField)
        ):
            setattr(row, field.attname, field.clean(value, row))
