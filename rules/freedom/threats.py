"""Threats: the Characters, Environments and Objects that the GM runs."""

import re
from typing import ClassVar, Literal

from pydantic import Field

from rules.freedom import fields, parts
from rules.freedom.degrees import MAX_DC
from rules.freedom.parts import Amount, Bonds, Resources, Tags
from rules.limits import MAX_LIST
from rules.references import PrepId
from rules.reliance import rely_on
from rules.schema import Aspect, Bounds, Document, Item, Name, Note, Path

_WRITTEN = re.compile(r"((?:\S+ ){1,6}?)((?:(?:DC|HP) ?\d{1,9},? ?){1,2})", re.IGNORECASE)


class ThreatAbility(Item):
    name: Name = ""
    text: Note = ""
    tension: Amount = 1


Nature = Literal["character", "environment", "object"]


class StatBlock(Document):
    """All of a Threat that is the same prepared and in play."""

    terms = fields.THREAT
    editable: ClassVar[tuple[str, ...]] = ("*",)

    known: Note = ""  # what players know of it
    notes: Note = ""
    dc: int = Field(default=10, ge=1, le=MAX_DC)
    bonus: int = Field(default=2, ge=-20, le=20)
    hp: Amount = 0  # without any, Damage can't defeat it
    damage: Amount = 0
    resources: Resources = Field(default_factory=Resources)
    aspects: Tags = []
    bonds: Bonds = []
    abilities: list[ThreatAbility] = Field(default=[], max_length=MAX_LIST)

    @property
    def defeated(self) -> bool:
        return 0 < self.hp <= self.damage

    def take_damage(self, amount: int) -> None:
        self.damage = Bounds(0, self.hp or parts.MAX_AMOUNT).clamp(self.damage + amount)
        rely_on(self, "hp")
        if self.defeated:
            rely_on(self, "damage")

    def bounds(self, path: Path, level: int) -> Bounds | None:
        if path == ("damage",):
            return Bounds(0, self.hp or parts.MAX_AMOUNT)
        return self.resources.bounds(path)

    def edit(self, path: Path, value: object) -> None:
        if not self.resources.edit_limit(path, value):
            super().edit(path, value)
        if path in (("hp",), ("damage",)) and 0 < self.hp < self.damage:
            self.take_damage(0)  # Damage stops at HP

    def invocable(self) -> list[Aspect]:
        return parts.invocable(self.aspects, self.bonds)


class Threat(StatBlock):
    kind: Nature = "character"
    prep: PrepId | None = None  # what it is a copy of


class PreparedThreat(StatBlock):
    # A Threat's `kind`, which for anything prepared says what sort of record it has.
    nature: Nature = "character"

    def brought_in(self, prep: int) -> Threat:
        return Threat(**self.model_dump(exclude={"nature"}), kind=self.nature, prep=prep)


def read_threat(text: str) -> tuple[str, Threat] | None:
    """`Golem DC 12 HP 20` as a name and a Threat. The HP may be left out, or come first."""
    found = _WRITTEN.fullmatch(" ".join(text.split()))
    numbers = dict(re.findall(r"(dc|hp) ?(\d+)", found[2].lower())) if found else {}
    if not (found and "dc" in numbers):
        return None
    return found[1].rstrip(", "), Threat(dc=int(numbers["dc"]), hp=int(numbers.get("hp", 0)))
