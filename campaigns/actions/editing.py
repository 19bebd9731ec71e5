"""Edits by hand, one field at a time, for sheets and everything else that has fields."""

from typing import Any, get_args

from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.log.labels import fetch
from campaigns.log.naming import Spot
from campaigns.log.secrecy import follow_secrecy
from campaigns.models import Audience, Documented, Kind, Secret, Tracked
from campaigns.prose.saving import to_store
from campaigns.refusals import Conflict, Forbidden, Missing, checking_input
from rules.limits import MAX_NOTE
from rules.refusal import Refusal, TooLong
from rules.reliance import rely_on
from rules.schema import Document, Item, Path, Record

MAX_COUNT = 1_000_000


def as_typed(value: object) -> str:
    """A value as a form holds it."""
    return "" if value is None else str(value).replace("\r\n", "\n")


def read(row: Tracked, path: Path) -> Any:
    return getattr(row, path[0]) if path[0] in row.columns() else _document(row).at(path)


@action()
def edit_field(
    act: Act, model: str, row: int, path: Path, value: str, was: str | None = None
) -> None:
    """`was` is what the editor last saw there. If it has changed since, only prose is merged."""
    target = _editable(act, model, row, path)
    before = read(target, path)
    if isinstance(before, list | Record):
        raise Missing
    if path[0] in target.prose:
        value, was = _merged(act, Spot(target, path), before, value, was), None
    unseen = was is not None and as_typed(before) not in (as_typed(was), as_typed(value))
    if unseen and (path[0] in target.columns() or not _document(target).is_suggested(path)):
        raise Conflict(as_typed(before))
    _write(act, target, path, as_typed(value) if value or isinstance(before, str) else None)
    if target.bounds(path):
        rely_on(target, *path)  # a number that is typed is no step from the one before
    target.follow_edit(path, before)
    _log_edit(act, target, path, before)


@action()
def step_counter(act: Act, model: str, row: int, path: Path, by: int) -> None:
    """Count up or down from whatever stands there now, so that a stale screen does no harm."""
    target = _editable(act, model, row, path)
    before, bounds = read(target, path), target.bounds(path)
    if bounds is None or before is None:
        raise Missing
    if before + by < bounds.least or (by > 0 and bounds.clamp(before + by) != before + by):
        spot = Spot(target, path)
        raise Refusal(
            "{field} is at {count} already.", field=capfirst(spot.title), count=spot.shown(before)
        )
    _write(act, target, path, before + by)
    _log_edit(act, target, path, before)


@action()
def add_item(act: Act, /, model: str, row: int, path: Path, **fields: object) -> None:
    target = _editable(act, model, row, path)
    items, schema = _items(target, path)
    with checking_input():
        items.append(schema.model_validate(fields))
    _log(act, Spot(target, path), gettext_noop("{who} added to {field}."))


@action()
def remove_item(act: Act, model: str, row: int, path: Path) -> None:
    target = _editable(act, model, row, path)
    item, spot = read(target, path), Spot(target, path)
    _items(target, path[:-1])[0].remove(item)
    with checking_input():
        target.state(target.row())  # some lists have a least length
    _log(act, spot, gettext_noop("{who} removed {field}."), in_feed=spot.term.in_feed)


@action(GMS)
def remove_row(act: Act, model: str, row: int) -> None:
    target = _secret(act, model, row)
    if target.card_seq():
        raise Refusal("A roll is voided, not removed.")
    for each in (target, *act.all(target.belongings())):
        each.removed = True
    act.log(Kind(target.edit_kind), "{who} removed {name}.", about=target, subject=target)


@action(GMS)
def set_hidden(act: Act, model: str, row: int, hidden: bool) -> None:
    target = _secret(act, model, row)
    if target.is_already(hidden):
        return
    for each in (target, *act.all(target.belongings())):
        each.set_hidden(hidden, with_owner=each is not target)
        follow_secrecy(act, each)
    wording = (
        gettext_noop("{who} hid {name}.") if hidden else gettext_noop("{who} revealed {name}.")
    )
    act.log(Kind(target.edit_kind), wording, about=target, subject=target, undoable=False)
    if not hidden and target.take_part():
        act.log(Kind.SESSION, "{name} joins the scene.", about=target, subject=target, quiet=True)


def _merged(act: Act, spot: Spot, stored: str, typed: str, was: str | None) -> str:
    typed = as_typed(typed)
    if len(typed) > MAX_NOTE:
        raise TooLong(spot.term.name, len(typed), MAX_NOTE)
    return to_store(as_typed(stored), was and as_typed(was)[:MAX_NOTE], typed, act.viewer)


def _secret(act: Act, model: str, row: int) -> Secret:
    target = fetch(act, model, row)
    if not isinstance(target, Secret):
        raise Missing
    return target


def _editable(act: Act, model: str, row: int, path: Path) -> Tracked:
    target = fetch(act, model, row)
    if not target.may_edit(act.viewer, path):
        raise Forbidden("That isn’t yours to change.")
    return target


def _document(row: Tracked) -> Document:
    if not isinstance(row, Documented) or not isinstance(row.record, Document):
        raise Missing
    return row.record


def _items(row: Tracked, path: Path) -> tuple[list[Item], type[Item]]:
    parent = _document(row).at(path[:-1])
    field = type(parent).model_fields.get(path[-1]) if path and isinstance(parent, Record) else None
    held = get_args(field.annotation) if field else ()
    if not (held and isinstance(held[0], type) and issubclass(held[0], Item)):
        raise Missing
    return getattr(parent, path[-1]), held[0]


def _write(act: Act, row: Tracked, path: Path, value: object) -> None:
    before = read(row, path)
    with checking_input(too_long=Spot(row, path).term.name):
        if path[0] in row.columns():
            column = row._meta.get_field(path[0])
            assert isinstance(column, models.Field)
            blank = isinstance(value, str) and not value.strip()
            setattr(row, path[0], column.clean("" if blank else value, row))
        else:
            _document(row).edit(path, value)
            row.state(row.row())  # a list's items are checked only with the whole
    after, bounds = read(row, path), row.bounds(path)
    if (
        bounds is None
        or not isinstance(after, int)
        or abs(after - bounds.clamp(after)) < abs((before or 0) - bounds.clamp(before or 0))
    ):
        return
    # The story outranks the rules, so the GM may go past a sheet's bounds.
    overrules = act.viewer.is_gm and path[0] not in row.columns()
    if after > MAX_COUNT or (bounds.clamp(after) != after and not overrules):
        most = MAX_COUNT if bounds.most is None else bounds.most
        raise Refusal("That runs from {least} to {most}.", least=bounds.least, most=most)


def _log_edit(act: Act, row: Tracked, path: Path, before: object) -> None:
    """Most edits are bookkeeping. The feed gets those that a field's term says the table sees."""
    after, spot = read(row, path), Spot(row, path)
    if after == before:
        return
    if spot.term.announced:
        _log(act, spot, spot.term.announced[bool(after)], in_feed=True, field=spot.term.name)
    elif spot.term.bookkeeping or (isinstance(after, str) and not spot.is_choice):
        _log(act, spot, gettext_noop("{who} edited {field}."))
    else:
        wording = (
            gettext_noop("{who} set {field} to {after}.")
            if before is None
            else gettext_noop("{who} cleared {field}.")
            if after is None
            else gettext_noop("{who} changed {field} from {before} to {after}.")
        )
        values = {"before": spot.shown(before), "after": spot.shown(after)}
        _log(act, spot, wording, in_feed=spot.term.in_feed, **values)


def _log(act: Act, spot: Spot, wording: str, *, in_feed: bool = False, **facts: Any) -> None:
    row, secretly = spot.row, Audience.GMS if act.viewer.is_gm else Audience.SEAT
    act.log(
        Kind(row.edit_kind),
        wording,
        about=row,
        subject=row if isinstance(row, Secret) else None,
        audience=secretly if row.is_secret(spot.path) else Audience.TABLE,
        quiet=not in_feed,
        **{"field": spot.title, **facts},
    )
