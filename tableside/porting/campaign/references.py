"""Rows refer to each other by id, and ids differ between installations. This translates them."""

from collections import defaultdict
from functools import cache, partial
from typing import Any

from django.db.models import Model

from campaigns.models import Campaign, Change, Entry
from campaigns.models.tracked import Labelled, RowId
from rules.paths import Path, rewrite
from rules.references import references_in
from rules.schema import Stored
from tableside.porting.campaign.format import ENTRY_COLUMNS, MODELS, Payload, Person, Told

_MODELS: dict[str, type[Model]] = {model.label(): model for model in MODELS}
_MODELS[Campaign.label()] = Campaign


@cache
def references_of(model: type[Model], schema: type[Stored] | None) -> dict[Path, str]:
    """Where a row holds ids, in its columns and in its record, with the label of each."""
    found = dict(references_in(schema)) if schema else {}
    for field in model._meta.concrete_fields:
        if isinstance(field, RowId):
            found[field.attname,] = field.label
        elif isinstance(other := field.related_model, type) and issubclass(other, Labelled):
            found[field.attname,] = other.label()
    return found


class Ids:
    """An id that isn't known becomes None, and sets `missed`."""

    def __init__(self) -> None:
        self.known: dict[str, dict[int, int]] = defaultdict(dict)
        # By label and old id, since a row's record says where its changes hold ids.
        self.schemas: dict[tuple[str, int], type[Stored] | None] = {}
        self.missed = False

    def one(self, label: str, old: Any) -> int | None:
        if old is None:
            return None
        # "7" is no id: left as it is, it would reach row 7 of any campaign.
        new = self.known[label].get(old) if type(old) is int else None
        self.missed |= new is None
        return new

    def within(
        self, value: Any, model: type[Model], schema: type[Stored] | None, path: Path = ()
    ) -> Any:
        """A row's state, or the part of it at `path`."""
        for pattern, label in references_of(model, schema).items():
            value = rewrite(value, path, pattern, partial(self.one, label))
        return value

    def entry(self, columns: dict[str, Any]) -> dict[str, Any]:
        label, _, row = columns["subject"].partition(":")
        is_id = row.isdecimal() and len(row) < 19
        payload = Payload.model_validate(columns["payload"])
        self._people_in(payload)
        return {
            **self.within({name: columns[name] for name in ENTRY_COLUMNS}, Entry, None),
            "subject": f"{label}:{self.one(label, int(row) if is_id else row)}" if label else "",
            "payload": payload.model_dump(exclude_unset=True),
        }

    def change(self, change: Change) -> Change:
        schema = self.schemas.get((change.model, change.row))
        change.upgrade(schema)
        change.row = self.one(change.model, change.row) or 0
        if model := _MODELS.get(change.model):
            change.before = self.within(change.before, model, schema, change.steps)
            change.after = self.within(change.after, model, schema, change.steps)
        return change

    def _people_in(self, told: Told) -> None:
        for fact in told.facts.values():
            if isinstance(fact, Person):
                fact.seat = self.one("seat", fact.seat) or 0
            elif isinstance(fact, Told):
                self._people_in(fact)
