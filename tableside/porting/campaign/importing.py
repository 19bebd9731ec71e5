"""Reading a campaign file into a new campaign.

Rows go in small batches into a campaign that nobody can reach, so no other table waits.
One action then publishes it. If anything is wrong, all of it is erased.
"""

import zipfile
from collections.abc import Generator, Iterator
from itertools import islice
from typing import IO, Any, Literal, TypeVar

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction
from pydantic import ValidationError as SchemaError

from campaigns.acting import GMS, Act, Actor, action
from campaigns.actions.people import MAX_SEATS
from campaigns.games import GAMES
from campaigns.models import Campaign, Change, Entry, Kind, Logged, Role, Seat, Tracked
from campaigns.models.campaign import new_token
from characters.models import Character, Portrait
from characters.models.character import MAX_CHARACTERS
from rules.refusal import Refusal
from rules.schema import Record
from sessions.games import session_rules
from sessions.models import Roll
from tableside.porting import files
from tableside.porting.campaign.references import FORMAT, MODELS, VERSION, Ids
from tableside.porting.portraits import check_shrunk

Row = TypeVar("Row", bound=Tracked)
BATCH = 200
MAX_LINE = 20 * files.MB
MALFORMED = (
    KeyError,
    TypeError,
    AttributeError,
    ValueError,
    OverflowError,
    ValidationError,
    SchemaError,
    IntegrityError,
    DataError,
)


class Told(Record):
    wording: str
    facts: dict[str, "str | dict[Literal['seat'], int] | Told"]


class Payload(Told):
    version: Literal[1]
    undoes: list[int] = []


def import_campaign(file: IO[bytes], gm: tuple[str, int]) -> Generator[float, None, Campaign]:
    """Yield how far along it is, from 0 to 1. `gm` is the importer's name and user id."""
    with files.opened_zip(file) as archive:
        reader = _Reader(archive)
        try:
            yield from reader.read()
            _publish(Actor(reader.campaign.pk), gm)
        except BaseException as error:
            if reader.campaign.pk:
                Campaign.objects.filter(pk=reader.campaign.pk).delete()
            if isinstance(error, MALFORMED) and not isinstance(error, Refusal):
                raise Refusal(
                    "That campaign file is damaged at {where}, so nothing was imported.",
                    where=reader.where,
                ) from error
            raise
    return reader.campaign


@action(GMS)
def _publish(act: Act, gm: tuple[str, int]) -> None:
    """The importer takes the first GM's seat. Everyone else gets a link to reclaim theirs."""
    seats = act.all(Seat.of(act.campaign))
    own = next((seat for seat in seats if seat.is_gm), None) or act.add(
        Seat(name=gm[0], role=Role.GM)
    )
    own.user_id = gm[1]
    for seat in seats:
        seat.claim_token = "" if seat is own else new_token()
    theirs = Seat.objects.filter(user=gm[1], removed=False)
    if theirs.filter(campaign__name=act.campaign.name, campaign__deleted_at=None).exists():
        act.campaign.name = f"{act.campaign.name[:105]} (imported)"
    act.campaign.published = True
    act.log(Kind.CAMPAIGN, "{who} imported the campaign.", undoable=False, who=own)


class _Reader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive, self.ids, self.where = archive, Ids(), "campaign.json"
        self.campaign = Campaign(published=False)
        self.size, self.done = sum(member.file_size for member in archive.infolist()), 0
        # Rows whose documents name rows that come later in the file.
        self.unfinished: list[tuple[Tracked, dict[str, Any]]] = []

    def read(self) -> Iterator[float]:
        self._head()
        self._portraits()
        for model in MODELS:
            yield from self._rows(model)
        self.where = "a reference to another row"
        self.ids.missed = False
        for row, state in self.unfinished:
            self._fill(row, state).save()
        yield from self._log()
        self._check()
        yield 1

    def _head(self) -> None:
        head = files.ForeignData(None)
        if "campaign.json" in self.archive.namelist():
            with self.archive.open("campaign.json") as file:
                head = files.ForeignData(files.parse_json(files.decode(files.read_small(file))))
        if head["format"].text != FORMAT:
            raise Refusal("That zip file is not a campaign exported from Tableside.")
        state = head["campaign"].value
        if head["version"].number != VERSION or state["edition"] not in GAMES:
            raise Refusal("That campaign is from a newer release of Tableside. Upgrade to open it.")
        self._fill(self.campaign, state).save()
        self.ids.known["campaign"][1] = self.campaign.pk
        self.unfinished.append((self.campaign, state))

    def _portraits(self) -> None:
        for name in self.archive.namelist():
            self.where = name
            if name.startswith("portraits/") and name.endswith(".webp"):
                with self.archive.open(name) as file:
                    image = check_shrunk(files.read_small(file))
                number = int(name.removeprefix("portraits/").removesuffix(".webp"))
                self.ids.known["portrait"][number] = Portrait.objects.create(
                    campaign=self.campaign, image=image
                ).pk

    def _batches(self, name: str) -> Iterator[list[Any]]:
        self.where = name
        with self.archive.open(name) as file:
            lines = iter(lambda: file.readline(MAX_LINE), b"")
            while batch := list(islice(lines, BATCH)):
                self.done += sum(map(len, batch))
                yield [files.parse_json(line.decode("utf-8-sig")) for line in batch if line.strip()]

    def _fill(self, row: Row, state: dict[str, Any]) -> Row:
        allowed = {
            name: value
            for name, value in state.items()
            if name == "name" or name not in (*row.unlogged, "id", "campaign_id", "data")
        }
        row.restore(self.ids.within(allowed))
        row.row()
        _check_columns(row)
        return row

    def _rows(self, model: type[Logged]) -> Iterator[float]:
        for batch in self._batches(f"{model.label()}.jsonl"):
            rows = []
            for state in batch:
                self.ids.missed = False
                rows.append(row := self._fill(model(campaign=self.campaign), state))
                if self.ids.missed:
                    self.unfinished.append((row, state))
            with transaction.atomic():
                model.objects.bulk_create(rows)
            self.ids.known[model.label()] |= {
                state["id"]: row.pk for state, row in zip(batch, rows, strict=True)
            }
            yield self.done / self.size

    def _log(self) -> Iterator[float]:
        for batch in self._batches("log.jsonl"):
            entries, changes = [], []
            for record in map(self.ids.entry, batch):
                self.campaign.seq += 1
                listed = record.pop("changes")
                entries.append(entry := Entry(campaign=self.campaign, **record))
                changes += [Change(entry=entry, **change) for change in listed]
                if entry.seq != self.campaign.seq or any(
                    seq >= entry.seq
                    for seq in (entry.cause or 0, *Payload.model_validate(entry.payload).undoes)
                ):
                    raise ValueError("The log is out of order.")
            for row in (*entries, *changes):
                _check_columns(row)
            with transaction.atomic():
                Entry.objects.bulk_create(entries)
                Change.objects.bulk_create(changes)
            yield self.done / self.size
        self.campaign.save(update_fields=["seq"])

    def _check(self) -> None:
        campaign = self.campaign
        if Seat.of(campaign).count() > MAX_SEATS or Character.of(campaign).count() > MAX_CHARACTERS:
            raise Refusal(
                "A campaign holds at most {seats} seats and {most} characters.",
                seats=MAX_SEATS,
                most=MAX_CHARACTERS,
            )
        self.where = "the links between its rows and its log"
        rolls = Roll.objects.filter(campaign=campaign)
        cards = campaign.entries.filter(has_card=True).values_list("seq", flat=True)
        if self.ids.missed or sorted(cards) != sorted(rolls.values_list("seq", flat=True)):
            raise ValueError("Something is missing.")
        for odds in rolls.exclude(odds="").values_list("odds", flat=True).distinct():
            session_rules(campaign.game).chances(odds)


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
