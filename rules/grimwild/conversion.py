"""A 1.4 sheet in the Community Edition. House rule, all of it: the book has no procedure.

Questions are worked out from the sheet as it stands, and each has a default. So an answer that is
missing, or that no longer fits the sheet, never stops a conversion.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.grimwild import succession
from rules.grimwild.arcana import equip
from rules.grimwild.books import COMMUNITY, FIRST
from rules.grimwild.catalogue import TalentRule
from rules.grimwild.proposal import Answers
from rules.grimwild.settings import CommunitySettings
from rules.grimwild.sheet import Sheet
from rules.grimwild.succession import Leftover, is_legacy, successors
from rules.grimwild.talents import suits, takeable
from rules.grimwild.terms import Stakes, Stat
from rules.grimwild.tiers import lower_expendable
from rules.grimwild.trackers import Line, Talent, Tracker
from rules.limits import MAX_LIST, MAX_NAME, MAX_NOTE
from rules.refusal import Refusal
from rules.schema import Remark, remark

STAKES = {Stakes.TAME: Stakes.LOW, Stakes.NORMAL: Stakes.REGULAR}
LATER = "later"  # a free pick that is left open
NOTES_HEADING = "From Grimwild 1.4:"
# The lines of a new talent that its player is asked to fill in.
_ASKED = {
    "expertise": ("skills",),
    "sorcery": ("magical-twist",),
    "channel-divinity": ("rites",),
    "infusion": ("touchstones", "infused-arcana"),
}
_WRITTEN_FREELY = ("rites",)


class Question(NamedTuple):
    """Answered by up to `most` of its `options`, or without any, by that many lines of text."""

    key: str
    label: Remark
    options: dict[str, str]
    most: int
    answer: list[str]  # the player's, or else the default
    answered: bool


class Step(NamedTuple):
    """One talent, before and after. A free pick that is still open has no `new`."""

    old: Talent
    new: Talent | None
    why: Remark


@dataclass
class Conversion:
    sheet: Sheet
    steps: list[Step] = field(default_factory=list)
    changes: list[Remark] = field(default_factory=list)  # beside the talents
    questions: list[Question] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)  # what was added to the notes

    @property
    def is_answered(self) -> bool:
        return all(question.answered for question in self.questions)


def convert(
    sheet: Sheet,
    level: int,
    settings: CommunitySettings | None = None,
    answers: Answers | None = None,
    *,
    legacy: bool = True,
) -> Conversion:
    """Leaves `sheet` as it is. With `legacy`, the GM allows legacy talents."""
    if sheet.book is not FIRST:
        raise Refusal("That sheet is of the Community Edition already.")
    return _Converter(sheet, level, settings or CommunitySettings(), answers or {}, legacy).run()


class _Converter:
    def __init__(
        self, old: Sheet, level: int, settings: CommunitySettings, answers: Answers, legacy: bool
    ) -> None:
        self.old, self.level, self.settings = old, level, settings
        self.answers, self.legacy = answers, legacy
        kept = old.model_dump(exclude={"talents", "former_cores", "forsworn", "shape"})
        self.new = Sheet.model_validate(kept | {"edition": COMMUNITY.edition})
        self.result = Conversion(self.new)

    def run(self) -> Conversion:
        old, new = self.old, self.new
        self._items()
        self._talents()
        new.former_cores = [self._shelved(talent) for talent in old.former_cores]
        new.forsworn = old.forsworn and self._shelved(old.forsworn)
        for talent in new.talents:
            if talent.rule:
                equip(new, talent.rule, self.level)
            self._ask_about(talent)
        if jack := old.talent("jack-of-all-trades"):
            self._lower_stat(jack)
        self._loose_ends()
        new.follow_settings(self.settings)
        self._write_notes()
        return self.result

    def _ask(
        self,
        key: str,
        label: Remark,
        options: dict[str, str],
        default: Sequence[str] = (),
        most: int = 1,
    ) -> list[str]:
        given = self.answers.get(key)
        fits = given is not None and len(given) <= most
        if given is not None and options:
            fits = fits and set(given) <= options.keys() and len(set(given)) == len(given)
            fits = fits and bool(given or not default)
        answer = list(given or () if fits else default)
        self.result.questions.append(Question(key, label, options, most, answer, fits))
        return answer

    def _heirs(self, talent: Talent) -> list[TalentRule]:
        """The successors that this PC may have, best first."""
        if not talent.rule:
            return []
        if talent.replaces_oath and talent.key == "pact":
            return [COMMUNITY.paths["adventurer"].core]
        allowed = (rule for rule in successors(talent.rule) if self.legacy or not is_legacy(rule))
        return [rule for rule in allowed if suits(rule, self.old.path)]

    def _talents(self) -> None:
        reserved = {rule.key for talent in self.old.talents for rule in self._heirs(talent)}
        for talent in self.old.talents:
            if not talent.rule:
                self._step(talent, succession.homebrew(talent), remark("Homebrew is kept."))
                continue
            heirs = [rule for rule in self._heirs(talent) if not self.new.talent(rule.key)]
            if heirs and not is_legacy(heirs[0]):
                self._continue(talent, self._current_or_legacy(talent, heirs))
                continue
            for number in range(talent.times):
                self._pick(talent, number, [] if number else heirs, reserved)

    def _current_or_legacy(self, talent: Talent, heirs: list[TalentRule]) -> TalentRule:
        if len(heirs) == 1:
            return heirs[0]
        label = remark("{talent}: the new core talent, or the old one?", talent=talent.name)
        [key] = self._ask(f"core-{talent.id}", label, _named(heirs), [heirs[0].key])
        return COMMUNITY.talents[key]

    def _continue(self, talent: Talent, rule: TalentRule) -> None:
        assert talent.rule
        new, left = succession.carry(talent, rule, self.level)
        self._set_aside(talent, left)
        if rule.continues != talent.rule.name:
            why = remark("An oathbreaker takes the Adventurer’s core talent.")
        elif is_legacy(rule):
            why = remark("Kept as a legacy talent.")
        else:
            why = remark("Its rules change.") if rule.changed else remark("It works as before.")
        self._step(talent, new, why)

    def _pick(
        self, talent: Talent, number: int, heirs: list[TalentRule], reserved: set[str]
    ) -> None:
        """A free pick, beside the legacy talent if there is one."""
        assert talent.rule
        nearest = COMMUNITY.printed.nearest.get(talent.rule.name)
        bare = Sheet(edition=COMMUNITY.edition, path=self.old.path)
        free = [rule for rule in takeable(bare, self.settings) if rule.key not in reserved]
        paths = {rule.key: path for path in COMMUNITY.paths.values() for rule in path.talents}
        own = {key for key, path in paths.items() if path.key == self.old.path}
        free.sort(key=lambda rule: (rule.key != nearest, rule.key not in own))
        options = _named(heirs) | {LATER: "Pick later, from the talents’ full texts"}
        for rule in free:
            shelf = paths[rule.key].name if rule.key in paths else "Background"
            options[rule.key] = f"{shelf}: {rule.name}"
        if nearest and nearest in options:
            options[nearest] += " (the nearest)"
        label = remark("In place of {talent}", talent=talent.name)
        [key] = self._ask(f"pick-{number}-{talent.id}", label, options, [next(iter(options))])
        if heirs and key == heirs[0].key:
            self._continue(talent, heirs[0])
            return
        if not number:
            self._give_up(talent)
        stands_for_oath = talent.replaces_oath and not number
        if key == LATER and stands_for_oath:
            # No pick would be left open, as this talent used none.
            key = COMMUNITY.paths["adventurer"].core.key
        new = None
        if key != LATER and not self.new.talent(key):
            new = Talent.printed(key, self.level, COMMUNITY)
            new.replaces_oath = stands_for_oath
            reserved.add(key)
        self._step(talent, new, _why_picked(talent.rule, bool(heirs), self.old.path))

    def _give_up(self, talent: Talent) -> None:
        self._set_aside(talent, succession.leftovers(talent))
        for own in succession.own_trackers(talent):
            if len(self.new.trackers) < MAX_LIST - 2:
                self.new.trackers += [Tracker(**own.model_dump(exclude={"id"}))]
            else:
                self._set_aside(talent, [(own.label, "; ".join(own.written) or str(own.value))])

    def _step(self, old: Talent, new: Talent | None, why: Remark) -> None:
        self.result.steps.append(Step(old, new, why))
        self.new.talents += [new] if new else []

    def _shelved(self, talent: Talent) -> Talent:
        """A core talent that is out of play for now."""
        if not talent.rule or not (heirs := successors(talent.rule)):
            return succession.homebrew(talent.model_copy(update={"key": ""}))
        new, left = succession.carry(talent, heirs[0], self.level)
        self._set_aside(talent, left)
        return new

    def _ask_about(self, talent: Talent) -> None:
        for key in _ASKED.get(talent.key, ()):
            if tracker := talent.tracker(key):
                self._fill(talent, tracker)
        if talent.key == "awakened-mind" and (bastions := talent.tracker("bastions")):
            self._thin_out(talent, bastions)
        if talent.key == "pact":
            self._name_eldritch_talents(talent)
        if talent.key == "infusion":
            self._name_arcana(talent)

    def _fill(self, talent: Talent, tracker: Tracker) -> None:
        rule, most = talent.tracker_rule(tracker), talent.size(tracker, self.level)
        assert rule
        options = {} if rule.key in _WRITTEN_FREELY else {each: each for each in rule.options}
        label = remark("{talent}: {what}", talent=talent.name, what=rule.label)
        had = [line.text for line in tracker.lines] if tracker.written else []
        self._rewrite(talent, tracker, self._ask(rule.key, label, options, had, most))

    def _thin_out(self, talent: Talent, tracker: Tracker) -> None:
        most, had = talent.size(tracker, self.level), list(dict.fromkeys(self._old_bastions()))
        if len(had) > most:
            label = remark("{talent}: the bastions that you keep", talent=talent.name)
            had = self._ask("bastions", label, {each: each for each in had}, had[:most], most)
        self._rewrite(talent, tracker, had)
        noted = "\n".join(self.result.set_aside)
        if lost := [each for each in self._old_bastions() if each not in had and each not in noted]:
            self._set_aside(talent, [(tracker.label, "; ".join(lost))])

    def _old_bastions(self) -> list[str]:
        mind = self.old.talent("awakened-mind")
        return mind.written("bastions") if mind else []

    def _rewrite(self, talent: Talent, tracker: Tracker, texts: list[str]) -> None:
        if lost := [text for text in tracker.written if text not in texts]:
            self._set_aside(talent, [(tracker.label, "; ".join(lost))])
        texts = [*texts, *[""] * (len(tracker.lines) - len(texts))]
        tracker.lines = [Line(id=f"line-{at}", text=text) for at, text in enumerate(texts, 1)]

    def _name_eldritch_talents(self, pact: Talent) -> None:
        assert pact.rule
        most = pact.rule.bonus_talents_by_level[self.level - 1]
        picks = {talent.id: talent for talent in self.new.talents if not talent.core}
        self.result.changes.append(
            remark("Gifts are gone, and bonus talents are Eldritch Talents.")
        )
        if picks:
            label = remark("{talent}: which are your Eldritch Talents?", talent=pact.name)
            options = {key: talent.name for key, talent in picks.items()}
            chosen = self._ask("eldritch", label, options, list(picks)[self.level :][:most], most)
            if names := ", ".join(options[key] for key in chosen):
                pact.notes = _joined(pact.notes, f"Eldritch Talents: {names}")

    def _name_arcana(self, talent: Talent) -> None:
        if items := [item for item in self.new.arcana if item.given_by == talent.key]:
            label = remark("{talent}: the names of your arcana", talent=talent.name)
            for item, name in zip(
                items, self._ask("arcana", label, {}, (), len(items)), strict=False
            ):
                item.name = name[:MAX_NAME] or item.name
                item.notes = name if len(name) > MAX_NAME else ""

    def _lower_stat(self, jack: Talent) -> None:
        """A sheet from another tool may have the raise without naming its stat."""
        stats = self.new.stats
        unnamed = list(Stat) if stats.total > Sheet().stats.total else []
        named = [jack.raised_stat] if jack.raised_stat else unnamed
        if options := {stat.value: stat.label for stat in named if stats[stat] == 2}:
            label = remark("{talent} no longer raises a stat. Lower:", talent=jack.name)
            [key] = self._ask("lowered", label, options, [next(iter(options))])
            stats[Stat(key)] = 1
            self.result.changes.append(remark("{stat} goes back from 2 to 1.", stat=options[key]))

    def _items(self) -> None:
        for item in self.new.arcana:
            if item.is_used_up:
                was = item.tier
                lower_expendable(item)
                self.result.changes.append(
                    remark(
                        "{item} is now called {tier}, not {was}, and does the same.",
                        item=item.name,
                        tier=item.tier,
                        was=was,
                    )
                )

    def _loose_ends(self) -> None:
        old, new = self.old, self.new
        new.story = max(0, new.story_per_session - (old.story_per_session - old.story))
        # A blow that has landed was kept only for a 1.4 ward to take back.
        new.blows = [blow for blow in new.blows if blow.waits]
        for setup in new.setups:
            setup.options = []
        if old.shape:
            self.result.changes.append(remark("The wild shape ends."))

    def _set_aside(self, talent: Talent, left: Iterable[Leftover]) -> None:
        name = talent.rule.name if talent.rule else talent.name
        self.result.set_aside += [f"{name}, {what}: {text}" for what, text in left]

    def _write_notes(self) -> None:
        if lines := self.result.set_aside:
            listed = "\n".join(f"- {line}" for line in lines)
            self.new.notes = _joined(self.new.notes, f"{NOTES_HEADING}\n\n{listed}")


def _joined(notes: str, more: str) -> str:
    joined = "\n\n".join(filter(None, [notes, more]))
    if len(joined) > MAX_NOTE:
        raise Refusal(
            "The notes lack room for what must be kept. Shorten them by {count} characters.",
            count=len(joined) - MAX_NOTE,
        )
    return joined


def _named(rules: Iterable[TalentRule]) -> dict[str, str]:
    return {rule.key: f"{rule.name} (legacy)" if is_legacy(rule) else rule.name for rule in rules}


def _why_picked(old: TalentRule, could_keep: bool, path: str) -> Remark:
    heirs = successors(old)
    if could_keep:
        return remark("Given up for a free pick.")
    if not heirs:
        return remark("It is gone, so you have a free pick.")
    if not suits(heirs[0], path):
        return remark("Your path can’t have it now, so you have a free pick.")
    return remark("It is a legacy talent, which needs the GM’s leave, so you have a free pick.")
