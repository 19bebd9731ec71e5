"""The GM's moves, and what each does to suspense."""

from typing import Literal, NamedTuple


class GMMove(NamedTuple):
    name: str
    gist: str
    suspense: int = 0  # earned; below 0, the price when no roll has prompted it
    needs_pc: bool = False
    hurts: bool = False  # its tray can deal the damage too
    sparks: Literal["", "pc", "party"] = ""


class Moves(NamedTuple):
    """An edition's moves, by kind and then by key."""

    story: dict[str, GMMove]
    suspense: dict[str, GMMove]
    impact: dict[str, GMMove]
    locks: GMMove  # the one that a lost challenge prompts

    @property
    def by_key(self) -> dict[str, GMMove]:
        return self.story | self.suspense | self.impact


STORY_MOVES = {
    "foreshadow": GMMove("Foreshadow", "Warn of trouble, perhaps with a timer."),
    "question": GMMove("Question", "Ask the players something pointed."),
    "set-the-scene": GMMove("Set the Scene", "Let a story roll decide how things open."),
    "spotlight": GMMove("Spotlight", "Turn to one PC.", needs_pc=True),
    "wrap-it-up": GMMove("Wrap It Up", "Montage, or skip to the end."),
}
SUSPENSE_MOVES = {
    "bridge": GMMove("Bridge", "Hand the PCs a way out or a missing link.", 1),
    "buildup": GMMove("Buildup", "Each PC gives a vignette and takes spark.", 1, sparks="party"),
    "cutaway": GMMove("Cutaway", "Show what happens elsewhere.", 1),
    "entangle": GMMove(
        "Entangle",
        "A PC accepts the tangle you offer, and takes spark.",
        1,
        needs_pc=True,
        sparks="pc",
    ),
    "recap": GMMove("Recap", "Sum up the story so far.", 1),
}
IMPACT_MOVES = {
    "complicate-things": GMMove("Complicate Things", "Bring new or bigger trouble.", -1),
    "counter": GMMove("Counter", "Cancel a success or an “always”; no defense or critical.", -1),
    "force-a-choice": GMMove("Force a Choice", "They can have only one of two.", -1),
    "hit-em-hard": GMMove("Hit ’Em Hard", "Deal damage.", -1),
    "lock-it-in": GMMove("Lock It In", "It is settled, with no retries.", -1),
}
FIRST_MOVES = Moves(STORY_MOVES, SUSPENSE_MOVES, IMPACT_MOVES, IMPACT_MOVES["lock-it-in"])
MOVES = FIRST_MOVES.by_key

_LOCK_DOWN = GMMove("Lock Down", "Force a choice, or settle it with no retries.", -1)
COMMUNITY_MOVES = Moves(
    story={},
    suspense={
        "build-up": MOVES["buildup"]._replace(name="Build Up"),
        "clue-in": MOVES["cutaway"]._replace(name="Clue In"),
        "resolve": MOVES["bridge"]._replace(name="Resolve"),
        "foreshadow": GMMove("Foreshadow", "Warn of trouble, perhaps with a timer. It earns none."),
    },
    impact={
        "complicate-things": MOVES["complicate-things"],
        "counter": MOVES["counter"],
        "hit-hard": MOVES["hit-em-hard"]._replace(name="Hit Hard", hurts=True),
        "lock-down": _LOCK_DOWN,
        # Not one of the book's four, but bought in the same way.
        "vigilance-strike": GMMove("Vigilance Strike", "An unseen danger strikes first.", -1),
    },
    locks=_LOCK_DOWN,
)
