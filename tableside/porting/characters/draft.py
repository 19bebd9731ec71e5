"""A character on its way in, with a list of whatever didn't fit."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from campaigns.games import GRIMWILD, Game
from campaigns.models import Campaign
from characters.games import sheets_of
from characters.xp.actions import MAX_AWARD
from rules.grimwild import advancement
from rules.grimwild.books import COMMUNITY
from rules.grimwild.catalogue import PATHS, TALENTS
from rules.grimwild.sheet import Background, Leanings, Sheet
from rules.grimwild.terms import Stat
from rules.grimwild.trackers import Talent, Tracked, Tracker
from rules.limits import MAX_DICE, MAX_LIST, MAX_NAME, MAX_NOTE
from rules.refusal import Refusal
from rules.schema import Document
from tableside.porting.files import ForeignData, squash

_TALENTS = {squash(rule.name): key for key, rule in TALENTS.items()} | {
    "otherwordlyform": "otherworldly-form"
}


def talent_key(name: str) -> str:
    return _TALENTS.get(squash(name), "")


def _is_newer(talent: Talent) -> bool:
    names = (squash(rule.name) for rule in COMMUNITY.talents.values())
    return not talent.key and squash(talent.name) in names


@dataclass
class Imported:
    game: Game
    name: str
    sheet: Document
    xp: int
    slow_xp: bool
    warnings: list[str] = field(default_factory=list)
    asks_pace: bool = False  # the file can't say at which pace its XP was counted
    portrait: bytes | None = None
    secret: str = ""

    @property
    def level(self) -> int:
        return sheets_of(self.game).level(self.sheet, self.xp, Campaign(slow_pace=self.slow_xp))

    def xp_at(self, campaign: Campaign) -> int:
        """The XP that fills the same boxes at the campaign's own pace."""
        slow = sheets_of(campaign.game).is_slow(campaign)
        if not self.game.has_slow_pace or slow == self.slow_xp:
            return self.xp
        return self.xp * 2 if slow else self.xp // 2

    def summary(self) -> dict[str, Any]:
        sheet = self.sheet
        told = {
            "name": self.name,
            "game": self.game.edition,
            "path": sheets_of(self.game).calling(sheet),
            "level": self.level,
            "xp": self.xp,
        }
        if isinstance(sheet, Sheet):
            told |= sheet.model_dump(
                include={"spark", "story", "stats", "marks", "bloodied", "rattled"}
            )
            told |= {
                "talents": [each.name for each in sheet.talents],
                "arcana": [each.name for each in sheet.arcana],
            }
        else:
            told |= {"spark": 0, "stats": {}, "talents": []}
        return told | {"warnings": self.warnings}


class Draft:
    """A Grimwild sheet being filled in from another tool's file."""

    def __init__(self, name: ForeignData, slow_xp: bool) -> None:
        self.sheet, self.slow_xp, self.xp = Sheet(), slow_xp, 0
        self.warnings: list[str] = []
        self.notes: list[str] = []
        self.name = self.short(name, _("The name")) or "Unnamed"
        if not name.text:
            self.warn("The file gives no name, so the character is called Unnamed.")

    @property
    def level(self) -> int:
        return advancement.level(self.xp, self.slow_xp)

    def warn(self, wording: str, /, **facts: object) -> None:
        self.warnings.append(_(wording).format(**facts))

    def set_aside(self, what: str, text: str) -> None:
        if text:
            self.warn("{what} has no place on this sheet, and is kept in the notes.", what=what)
            self.notes.append(f"{what}: {text}")

    def short(self, value: ForeignData, what: str) -> str:
        if len(" ".join(value.text.split())) > MAX_NAME:
            self.set_aside(_("%(what)s in full") % {"what": what}, value.text)
        return value.name

    def count(self, value: ForeignData, what: str, default: int, least: int, most: int) -> int:
        if not value:
            return default
        if value.number is None:
            raise Refusal(
                "{what} should be a whole number, but is “{value}”.",
                what=what,
                value=value.name or "something else",
            )
        if not least <= value.number <= most:
            self.warn(
                "{what} was {number}, and runs from {least} to {most} here.",
                what=what,
                number=value.number,
                least=least,
                most=most,
            )
        return max(least, min(value.number, most))

    def set_xp(self, value: ForeignData, starts_at: int = 0) -> None:
        self.xp = self.count(value, "XP", starts_at, starts_at, MAX_AWARD // 2) - starts_at

    def set_stat(self, stat: Stat, value: ForeignData, marked: ForeignData) -> None:
        self.sheet.stats[stat] = self.count(value, stat.label, 1, 0, MAX_DICE)
        self.sheet.marks[stat] = marked.flag

    def several(self, values: ForeignData, what: str) -> list[ForeignData]:
        entries = [entry for entry in values if entry]
        if len(entries) > MAX_LIST:
            raise Refusal("That file has more than {most} {what}.", most=MAX_LIST, what=what)
        return entries

    def set_backgrounds(self, backgrounds: ForeignData, name_key: str) -> None:
        for at, entry in enumerate(self.several(backgrounds, "backgrounds")):
            wises = [self.short(wise, _("A wise")) for wise in entry["wises"] if wise.text]
            if at < 2:
                slot = self.sheet.backgrounds[at].id
                self.sheet.backgrounds[at] = Background(
                    id=slot,
                    name=self.short(entry[name_key], _("A background")),
                    wises=[*wises, "", "", ""][:3],
                )
                self.set_aside(_("A fourth wise"), ", ".join(wises[3:]))
            else:
                self.set_aside(
                    _("A third background"), ", ".join(filter(None, [entry[name_key].text, *wises]))
                )

    def leanings(self, held: list[ForeignData], rejected: list[ForeignData], what: str) -> Leanings:
        """The first two held words and the first rejected one. Repeats and extras are set aside."""
        words: dict[str, str] = {}
        for slots, values in ((["first", "second"], held), (["rejected"], rejected)):
            for word in filter(None, (self.short(value, what) for value in values)):
                if slots and word.casefold() not in map(str.casefold, words.values()):
                    words[slots.pop(0)] = word
                else:
                    self.set_aside(what, word)
        return Leanings(**words)

    def set_features(self, features: ForeignData) -> None:
        text = features.text
        parts = [
            part.strip()
            for part in text.split(next((mark for mark in "\n;," if mark in text), "\n"))
            if part.strip()
        ]
        parts = [*parts[:2], ", ".join(parts[2:]), "", ""][:3]
        self.sheet.features = [self.short(ForeignData(part), _("A feature")) for part in parts]

    def add_talent(self, key: str) -> Talent | None:
        """The book's talent, or None if it is on the sheet as often as it can be."""
        if known := self.sheet.talent(key):
            if known.times < TALENTS[key].max_times_taken:
                known.times += 1
                return known
            return None
        self.sheet.talents += [talent := Talent.printed(key, self.level)]
        return talent

    def set_tracker(self, holder: Tracked, tracker: Tracker, value: int) -> None:
        tracker.value = max(0, min(value, MAX_DICE))
        if tracker.value > holder.size(tracker, self.level) and tracker.starts_full:
            self.warn(
                "{name}: {tracker} is at {count}, above what it refills to.",
                name=holder.name,
                tracker=tracker.label,
                count=tracker.value,
            )

    def note_on(self, holder: Tracked, text: str) -> None:
        holder.notes = self.fitted(
            "\n\n".join(filter(None, [holder.notes, text])),
            _("The notes on %(name)s") % {"name": holder.name},
        )

    def fitted(self, text: str, what: str) -> str:
        if len(text) > MAX_NOTE:
            raise Refusal("{what} run past the limit of 50,000 characters.", what=what)
        return text

    def finish(self, path: str) -> Imported:
        sheet = self.sheet
        cores = [key for key, each in PATHS.items() if sheet.talent(each.core.key)]
        sheet.path = squash(path) if squash(path) in PATHS else next(iter(cores), "")
        if squash(path) not in PATHS:
            self.set_aside(_("The path’s name"), path)
        if sheet.path and sheet.path not in cores:
            sheet.talents = [Talent.printed(PATHS[sheet.path].core.key, self.level), *sheet.talents]
            self.warn(
                "The file lacked the core talent {name}, so it was added.",
                name=PATHS[sheet.path].core.name,
            )
        if (total := sum(sheet.stats[stat] for stat in Stat)) != 8 + bool(
            sheet.talent("jack-of-all-trades")
        ):
            self.warn("The stats add up to {total}, which the point buy doesn’t give.", total=total)
        if newer := [each.name for each in sheet.talents if _is_newer(each)]:
            self.warn(
                "The file is read as Grimwild 1.4, but {names} may be the Community Edition’s.",
                names=", ".join(newer),
            )
        sheet.notes = self.fitted("\n\n".join(filter(None, self.notes)), _("The notes"))
        return Imported(
            GRIMWILD,
            self.name,
            sheet,
            self.xp,
            self.slow_xp,
            list(dict.fromkeys(self.warnings)),
            asks_pace=True,
        )
