"""Rows refer to each other by id, and ids differ between installations. This translates them."""

from collections import defaultdict
from typing import Any

from campaigns.models import Logged, Seat
from characters.models import Award, Character, PackItem
from sessions.models import Attendance, Call, GameSession, Note, Pool, Prep, Roll, Threat

FORMAT = "tableside-campaign"
VERSION = 1
# In the order of an export, in which a row's columns refer only to rows before it.
MODELS: tuple[type[Logged], ...] = (
    Seat,
    Character,
    Award,
    PackItem,
    GameSession,
    Attendance,
    Note,
    Prep,
    Pool,
    Threat,
    Roll,
    Call,
)
ENTRY_COLUMNS = (
    *(
        "seq",
        "revised",
        "at",
        "kind",
        "payload",
        "audience",
        "subject",
        "seat_id",
        "actor_name",
        "for_seat_id",
    ),
    *(
        "character_id",
        "session_number",
        "cause",
        "undone_by",
        "undoable",
        "holds_dice",
        "has_card",
        "quiet",
    ),
)
CHANGE_COLUMNS = ("model", "row", "path", "op", "before", "after", "position")

# The keys under which a whole number is an id, in columns, documents and the log alike.
_KEYS = {
    **dict.fromkeys(("seat", "seat_id", "for_seat_id", "giver_id"), "seat"),
    **dict.fromkeys(("character", "character_id", "target_character_id", "ally"), "character"),
    **dict.fromkeys(("threat", "threat_id", "target_threat_id"), "threat"),
    **dict.fromkeys(("group", "group_id"), "roll"),
    "portrait_id": "portrait",
    "withdraws_id": "award",
    "session_id": "gamesession",
    "faction_id": "prep",
    "pool_id": "pool",
}


class Ids:
    """An id that isn't known becomes None, and sets `missed`."""

    def __init__(self) -> None:
        self.known: dict[str, dict[int, int]] = defaultdict(dict)
        self.missed = False

    def one(self, label: str, old: Any) -> int | None:
        new = self.known[label].get(old) if type(old) is int else None
        self.missed |= new is None
        return new

    def within(self, value: Any, key: str = "", parent: str = "") -> Any:
        if isinstance(value, dict):
            return {name: self.within(each, name, key) for name, each in value.items()}
        if isinstance(value, list):
            return [self.within(each) for each in value]
        # Elsewhere "pool" counts dice. Only a call's values name one by its id.
        label = "pool" if (parent, key) == ("values", "pool") else _KEYS.get(key)
        # A column must be translated whatever it holds: "7" would otherwise reach row 7 of anyone.
        is_id = type(value) is int or (key.endswith("_id") and value is not None)
        return self.one(label, value) if label and is_id else value

    def entry(self, entry: dict[str, Any]) -> dict[str, Any]:
        label, _, row = entry["subject"].partition(":")
        subject = f"{label}:{self.one(label, int(row))}" if label else ""
        changes = [self._change(change) for change in entry["changes"]]
        return {
            **self.within({name: entry[name] for name in ENTRY_COLUMNS}),
            "subject": subject,
            "changes": changes,
        }

    def _change(self, change: dict[str, Any]) -> dict[str, Any]:
        key = change["path"].rpartition("/")[2]
        values = {side: self.within(change[side], key) for side in ("before", "after")}
        return (
            {name: change[name] for name in CHANGE_COLUMNS}
            | values
            | {"row": self.one(change["model"], change["row"])}
        )
