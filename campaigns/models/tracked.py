"""Rows whose changes an action can see, log and undo."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from django.db import models

from campaigns.refusals import checking_input
from campaigns.viewers import Viewer
from rules.reliance import Reliance
from rules.schema import Bounds, Document, Path, Record, Stored, records_in
from rules.terms import Term

State = dict[str, Any]
AnyRecord = TypeVar("AnyRecord", bound=Record)
_SET_BY_RULES = ("id", "key", "character", "threat", "prep", "timer_of")


if TYPE_CHECKING:
    _Id = models.BigIntegerField[int | None, int | None]
else:
    _Id = models.BigIntegerField


class Labelled:
    # Its name in the log, in URLs and in exports. Once released, it never changes.
    stored_as: ClassVar[str] = ""

    @classmethod
    def label(cls) -> str:
        # A model written for the first release has no `stored_as`, and went by its class's name.
        return cls.stored_as or cls.__name__.lower()


class RowId(_Id):
    """The id of a row that a foreign key can't name, since its app is above this one."""

    def __init__(self, *args: Any, of: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label = of

    def deconstruct(self) -> Any:
        name, _path, args, kwargs = super().deconstruct()
        return name, "django.db.models.BigIntegerField", args, kwargs


def referring(model: str, field: str, *then: str) -> models.Index:
    """For a foreign key that may be empty. Without it, each deletion reads the whole table.

    SQLite prefers it for any query that names the key, so `then` is what those go on to ask.
    """
    is_set = models.Q((f"{field}__isnull", False))
    return models.Index(fields=[field, *then], condition=is_set, name=f"{model}_by_{field}")


class Tracked(Labelled, models.Model):
    # Columns that stay out of the log: access, names of people, and bookkeeping.
    unlogged: ClassVar[tuple[str, ...]] = ()
    # Columns that an undo adjusts by the difference, when they have moved since.
    counters: ClassVar[dict[str, Bounds]] = {}
    # Columns that an undo must restore together with the rest, or not at all.
    binding: ClassVar[tuple[str, ...]] = ()
    # Of a card: the fields that move on by themselves, and so never stand in an undo's way,
    passing: ClassVar[tuple[str, ...]] = ()
    # and those that say what came of it, on which the rest of the card doesn't build.
    consequences: ClassVar[tuple[str, ...]] = ()
    # Of a card: what is said about it, and is no part of its play.
    asides: ClassVar[tuple[str, ...]] = ()
    # What its columns are called, where their `verbose_name` won't do.
    terms: ClassVar[dict[str, Term]] = {}
    # Columns that may be edited by hand, beside what a document allows.
    editable: ClassVar[tuple[str, ...]] = ()
    # Those of them that hold Markdown, with links and comments, and in which edits are merged.
    prose: ClassVar[tuple[str, ...]] = ()
    # Whether players may read its changes in the history.
    public: ClassVar[bool] = False
    # The kind of log entry that an edit by hand makes.
    edit_kind: ClassVar[str] = "play"

    class Meta:
        abstract = True

    @property
    def schema(self) -> type[Stored] | None:
        return None

    @property
    def record_version(self) -> int:
        return self.schema.current_version() if self.schema else 1

    @classmethod
    def columns(cls) -> list[str]:
        return [field.attname for field in cls._meta.concrete_fields if not field.primary_key]

    def row(self) -> State:
        """The columns as they would be stored now."""
        return {name: getattr(self, name) for name in self.columns()}

    def state(self, row: State) -> State:
        """What the log sees of `row`: plain JSON, in which a path finds any value."""
        return {
            name: value.isoformat() if isinstance(value, date) else value
            for name, value in row.items()
            if name not in self.unlogged and name != "campaign_id"
        }

    def restore(self, state: State) -> None:
        for field in self._meta.concrete_fields:
            if field.attname in state:
                setattr(self, field.attname, field.to_python(state[field.attname]))

    def bounds(self, path: Path) -> Bounds | None:
        return self.counters.get(path[0])

    def paths_of(self, relied: list[Reliance]) -> list[Path]:
        """Where this row holds the values that a rule relied on."""
        places = {id(record): path for path, record in records_in(self.__dict__.get("record"))}
        places[id(self)] = ()
        return sorted(
            {(*places[id(holder)], *path) for holder, path in relied if id(holder) in places}
        )

    def card_seq(self) -> int | None:
        """The log entry that shows this row, and so must be drawn again when it changes."""
        return None

    def is_visible(self, viewer: Viewer) -> bool:
        return True

    def is_secret(self, path: Path) -> bool:
        """Whether an edit at `path` is for the GMs' eyes only."""
        return False

    def is_played_by(self, viewer: Viewer) -> bool:
        return viewer.is_gm

    def may_edit(self, viewer: Viewer, path: Path) -> bool:
        return self.is_played_by(viewer) and path[0] in self.editable and len(path) == 1

    def about(self) -> tuple[int | None, int | None]:
        """The character and the seat that a change to this row concerns."""
        return None, None

    def check_columns(self, names: Iterable[str]) -> None:
        """Refuse text that a form would: too long, left empty, or none of the choices."""
        for name in names:
            field, value = self._meta.get_field(name), getattr(self, name)
            if isinstance(field, models.CharField):
                with checking_input(str(field.verbose_name)):
                    field.clean(value if value.strip() else "", self)

    def follow_edit(self, path: Path, before: object) -> None:
        """Bring the rest of the row in line with a field that was edited by hand."""

    def follow_undo(self, fields: set[str]) -> None:
        """Bring the rest of the row in line with these fields, which an undo has put back."""

    def check_undone(self) -> None:
        """Refuse an undo that has left this row at odds with others."""


class Documented(Tracked):
    """A row whose game-specific part is JSON behind a typed schema."""

    data = models.JSONField(default=dict)

    class Meta:
        abstract = True

    @property
    def schema(self) -> type[Stored]:
        raise NotImplementedError

    def schema_for(self, row: State) -> type[Stored]:
        """The schema that it had when its columns were these."""
        return self.schema

    @cached_property
    def record(self) -> Stored:
        return self.schema.read(self.data)

    def typed(self, schema: type[AnyRecord]) -> AnyRecord:
        assert isinstance(self.record, schema)
        return self.record

    def row(self) -> State:
        if "record" in self.__dict__:
            self.data = self.record.model_dump(mode="json")
        return super().row()

    def state(self, row: State) -> State:
        state = super().state(row)
        # Validating catches what changed in place, and fills in fields newer than the row.
        record = self.schema_for(row).read(state.pop("data"))
        return state | record.model_dump(mode="json")

    def restore(self, state: State) -> None:
        super().restore(state)
        state = self.schema.upgraded(state)
        self.record = self.schema.model_validate(
            {key: state[key] for key in self.schema.model_fields if key in state}
        )

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        self.__dict__.pop("record", None)

    @property
    def level(self) -> int:
        return 1

    def bounds(self, path: Path) -> Bounds | None:
        if path[0] in self.columns() or not isinstance(self.record, Document):
            return super().bounds(path)
        return self.record.bounds(path, self.level)

    def may_edit(self, viewer: Viewer, path: Path) -> bool:
        if path[0] in self.columns() or not isinstance(self.record, Document):
            return super().may_edit(viewer, path)
        if path[0] in ("version", "options") or path[-1] in _SET_BY_RULES:
            return False
        return viewer.is_gm or (self.is_played_by(viewer) and self.record.is_editable(path))
