"""A whole campaign as one zip file, written as it is sent. docs/data.md describes it."""

import json
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import RawIOBase
from typing import Any

from django.db import connection

from campaigns.models import Campaign, Change, Picture, Tracked
from tableside.porting.campaign.format import CHANGE_COLUMNS, ENTRY_COLUMNS, FORMAT, MODELS, VERSION
from tableside.porting.campaign.references import Ids

BATCH = 500


class _Outbox(RawIOBase):
    def __init__(self) -> None:
        self.chunks: list[bytes] = []

    def write(self, data: Any) -> int:
        self.chunks.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        taken, self.chunks = b"".join(self.chunks), []
        return taken


@contextmanager
def _one_moment() -> Iterator[None]:
    """Read from a snapshot. `atomic` won't do, as on SQLite it would hold up every writer."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "BEGIN DEFERRED"
            if connection.vendor == "sqlite"
            else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        )
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def export(campaign_id: int) -> Iterator[bytes]:
    outbox = _Outbox()
    with _one_moment(), zipfile.ZipFile(outbox, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, pieces in _members(Campaign.objects.get(pk=campaign_id)):
            # Sizes aren't known beforehand, and a table's may pass the 2 GB of a plain zip.
            with archive.open(name, "w", force_zip64=name.endswith(".jsonl")) as member:
                for piece in pieces:
                    member.write(piece)
                    if outbox.chunks:
                        yield outbox.take()
    yield outbox.take()


def _members(campaign: Campaign) -> Iterator[tuple[str, Iterable[bytes]]]:
    """Rows are numbered from 1 in each file, so the same campaign exports the same anywhere."""
    ids, pictures = Ids(), Picture.objects.filter(campaign=campaign)
    tables = {
        model.label(): model.objects.filter(campaign=campaign).order_by("pk") for model in MODELS
    }
    ids.known["campaign"][campaign.pk] = 1
    for label, rows in [*tables.items(), (Picture.label(), pictures.order_by("pk"))]:
        ids.known[label] = {
            pk: number for number, pk in enumerate(rows.values_list("pk", flat=True), 1)
        }
    head = {"format": FORMAT, "version": VERSION, "campaign": _state(ids, campaign)}
    yield "campaign.json", [json.dumps(head, indent=2, ensure_ascii=False, sort_keys=True).encode()]
    for pk, number in ids.known[Picture.label()].items():
        picture = pictures.get(pk=pk)
        folder = "portraits" if picture.is_portrait else "pictures"
        yield f"{folder}/{number}.webp", [bytes(picture.image)]
    for label, rows in tables.items():
        yield (
            f"{label}.jsonl",
            (
                _line({"id": ids.one(label, row.pk), **_state(ids, row, campaign)})
                for row in _in_batches(rows)
            ),
        )
    yield "log.jsonl", map(_line, _entries(ids, campaign))


def _in_batches(rows: Any) -> Iterator[Any]:
    last = 0
    while batch := list(rows.filter(pk__gt=last)[:BATCH]):
        yield from batch
        last = batch[-1].pk


def _state(ids: Ids, row: Tracked, campaign: Campaign | None = None) -> dict[str, Any]:
    if campaign:
        row.campaign = campaign  # type: ignore[attr-defined]
    ids.schemas[row.label(), row.pk] = row.schema
    # A seat's name stays out of the log, so that it can be withdrawn. It belongs in an export.
    state = row.state(row.row()) | ({"name": str(row)} if "name" in row.unlogged else {})
    return dict(ids.within(state, type(row), row.schema))


def _entries(ids: Ids, campaign: Campaign) -> Iterator[dict[str, Any]]:
    for after in range(0, campaign.seq, BATCH):
        entries = campaign.entries.filter(seq__gt=after, seq__lte=after + BATCH).order_by("seq")
        batch = list(entries.values("pk", *ENTRY_COLUMNS))
        changes = defaultdict(list)
        for change in map(ids.change, Change.objects.filter(entry__in=[e["pk"] for e in batch])):
            changes[change.entry_id].append({key: getattr(change, key) for key in CHANGE_COLUMNS})
        for entry in batch:
            yield ids.entry(entry) | {
                "at": entry["at"].isoformat(),
                "changes": changes[entry["pk"]],
            }


def _line(record: dict[str, Any]) -> bytes:
    return (
        json.dumps(record, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode()
        + b"\n"
    )
