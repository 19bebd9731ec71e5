"""What follows a 1.4 talent in the Community Edition, and what carries over to it.

House rule, all of it: the book has no procedure.
"""

from collections.abc import Iterator

from rules.grimwild.books import COMMUNITY
from rules.grimwild.catalogue import FREE_PUSH, TalentRule
from rules.grimwild.terms import Reset
from rules.grimwild.trackers import TENET_STATES, Line, Talent, Tracker

# What was written and has no place now: what it was, and the text.
Leftover = tuple[str, str]

_RENAMED_TRACKERS = {
    "god-and-epithet": "god-and-title",
    "domains": "rites",
    "domain": "rite-name",
    "magic-paths-and-techniques": "sources-and-techniques",
    "descriptors": "objects",
    "mythic-potion": "major-potion",
}
_RENAMED_OPTIONS = {
    "ranged weapons": "ranged",
    "one-handed weapons": "one-handed",
    "two-handed weapons": "two-handed",
}
_CUSTOM_ALLOWED = ("rites", "rite-name")
_OF_THE_MOMENT = ("current-form-and-stats",)


def successors(old: TalentRule) -> list[TalentRule]:
    """The current talent first, and then the legacy one. A shared key proves nothing."""
    return sorted(
        (rule for rule in COMMUNITY.talents.values() if rule.continues == old.name), key=is_legacy
    )


def is_legacy(rule: TalentRule) -> bool:
    return rule in COMMUNITY.printed.legacy_talents


def own_trackers(talent: Talent) -> list[Tracker]:
    """Copies of those that the player added."""
    own = (each for each in talent.trackers if not talent.tracker_rule(each))
    return [each.model_copy(deep=True) for each in own if each.id != FREE_PUSH]


def homebrew(old: Talent) -> Talent:
    """It still takes a push if it did, but none is free."""
    new = old.model_copy(deep=True, update={"edition": COMMUNITY.edition})
    new.takes_push = old.pushes
    new.trackers = [each for each in new.trackers if each.id != FREE_PUSH]
    return new


def carry(old: Talent, rule: TalentRule, level: int) -> tuple[Talent, list[Leftover]]:
    """`rule`'s talent, fresh, with all of `old` that fits it."""
    assert old.rule
    new = Talent.printed(rule.key, level, COMMUNITY)
    new.notes, new.interrupts, new.replaces_oath = old.notes, old.interrupts, old.replaces_oath
    new.times = min(old.times, rule.max_times_taken)
    if old.name != old.rule.name:
        new.name = old.name
    left = [("summary", old.summary)] if old.summary and rule.changed else []
    new.summary = "" if rule.changed else old.summary
    for fresh in new.trackers:
        new.restore(fresh, level)
    for tracker in old.trackers:
        if old.tracker_rule(tracker):
            heir = new.tracker(_RENAMED_TRACKERS.get(tracker.id, tracker.id))
            left += _carry_tracker(old, tracker, new, heir, level)
    for own in own_trackers(old):
        new.trackers += [Tracker(**own.model_dump(exclude={"id"})) if new.tracker(own.id) else own]
    return new, left


def leftovers(old: Talent) -> list[Leftover]:
    """All that was written on a talent that has no successor, but for the player's trackers."""
    assert old.rule
    name = "" if old.name == old.rule.name else old.name
    left = [("name", name), ("notes", old.notes), ("summary", old.summary)]
    for tracker in filter(old.tracker_rule, old.trackers):
        left += _unplaced(old, tracker)
    return [(what, text) for what, text in left if text]


def _unplaced(old: Talent, tracker: Tracker) -> Iterator[Leftover]:
    printed = old.tracker_rule(tracker)
    assert printed
    if tracker.label != printed.label:
        yield printed.label, tracker.label
    if tracker.written:
        yield tracker.label, "; ".join(tracker.written)
    if printed.reset is Reset.NEVER and printed.starts_full and tracker.value < tracker.size:
        yield tracker.label, "spent"


def _carry_tracker(
    old: Talent, tracker: Tracker, new: Talent, heir: Tracker | None, level: int
) -> Iterator[Leftover]:
    was, now = old.tracker_rule(tracker), heir and new.tracker_rule(heir)
    assert was
    lasts = was.reset is Reset.NEVER
    if not (heir and now) or was.kind is not now.kind or (now.reset is Reset.NEVER and not lasts):
        yield from _unplaced(old, tracker)
        return
    if tracker.label != was.label:
        heir.label = tracker.label
    if lasts and now.reset is Reset.NEVER:
        heir.value = min(tracker.value, heir.value)
    if tracker.id in TENET_STATES and tracker.value:
        yield tracker.label, str(tracker.value)
    dropped = {each.casefold() for each in was.options} - {each.casefold() for each in now.options}
    keeps = was.reset in (Reset.NEVER, Reset.MANUAL) and tracker.id not in _OF_THE_MOMENT
    if heir.lines:
        heir.lines += [Line() for _ in range(new.size(heir, level) - len(heir.lines))]
    unplaced = []
    for at, line in enumerate(tracker.lines):
        text = _RENAMED_OPTIONS.get(line.text, line.text)
        fits = text.strip().casefold() not in dropped or heir.id in _CUSTOM_ALLOWED
        if keeps and fits and at < len(heir.lines):
            heir.lines[at].text = text
        elif line.text:
            unplaced.append(line.text)
    if unplaced:
        yield tracker.label, "; ".join(unplaced)
