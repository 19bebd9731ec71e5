"""Which of a talent's trackers in Foundry is which of ours, and what its number means here."""

import re

from rules.grimwild.catalogue import FREE_PUSH
from rules.grimwild.terms import Reset, TrackerKind
from rules.grimwild.trackers import TENET_STATES, Talent, Tracker
from tableside.porting.characters.draft import Draft

# Where Foundry's stock talent lacks one of ours, or has them in another order.
THEIR_ORDER = {"oathsworn": ("smite", *TENET_STATES), "tether": (FREE_PUSH, "links")}


def match_trackers(draft: Draft, talent: Talent, theirs: list[Tracker]) -> None:
    """By the words of their labels. Those in another language go in Foundry's own order."""
    ours = [each for each in talent.trackers if each.kind is not TrackerKind.TEXT]
    unmatched = []
    for tracker in theirs:
        alike = [each for each in ours if each.kind in (tracker.kind, TrackerKind.TOGGLE)]
        # A toggle of ours has to be named outright: "Frenzy" counts uses, and isn't "In frenzy".
        likeness = {
            each.id: share
            for each in alike
            if (share := _likeness(each.label, tracker.label)) > 0
            if each.kind is tracker.kind or share == 1
        }
        if match := talent.tracker(max(likeness, key=likeness.__getitem__, default="")):
            ours.remove(match)
            _carry_over(draft, talent, match, tracker)
        else:
            unmatched.append(tracker)
    places = {key: at for at, key in enumerate(THEIR_ORDER.get(talent.key, ()))}
    ours.sort(key=lambda each: (places.get(each.id, len(places)), each.id == FREE_PUSH))
    for tracker in unmatched:
        # Foundry keeps a talent's extra story on the talent, and we keep it with the rest.
        is_story = "story" in tracker.label.lower()
        match = next((each for each in ours if each.kind is tracker.kind and not is_story), None)
        if match:
            ours.remove(match)
            _carry_over(draft, talent, match, tracker)
        else:
            draft.warn(
                "{name}: the tracker “{tracker}” is kept in its notes.",
                name=talent.name,
                tracker=tracker.label,
            )
            draft.note_on(talent, f"{tracker.label}: {tracker.value}")


def _likeness(one: str, other: str) -> float:
    """The share of their words that two labels have in common."""
    first, second = (
        {word.removesuffix("s") for word in re.findall(r"\w+", label.casefold())}
        for label in (one, other)
    )
    return len(first & second) / max(1, len(first | second))


def _carry_over(draft: Draft, talent: Talent, ours: Tracker, theirs: Tracker) -> None:
    value = theirs.value
    if ours.kind is TrackerKind.TOGGLE:
        value = min(value, 1)
    elif theirs.label.casefold().startswith("sacrific"):
        # Foundry counts the wisps that are gone, and we those that are left.
        value = talent.size(ours, draft.level) - value
    elif ours.reset is Reset.ON_USE and not ours.starts_full and value == ours.size:
        # Foundry keeps such a pool full between uses. Here it is empty until it is started.
        value = 0
    draft.set_tracker(talent, ours, value)
