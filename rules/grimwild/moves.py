"""The GM's moves, and what each does to suspense."""

from typing import NamedTuple


class GMMove(NamedTuple):
    name: str
    gist: str
    suspense: int = 0  # earned; below 0, the price when no roll has prompted it


STORY_MOVES = {
    "foreshadow": GMMove("Foreshadow", "Warn of trouble, perhaps with a timer."),
    "question": GMMove("Question", "Ask the players something pointed."),
    "set-the-scene": GMMove("Set the Scene", "Let a story roll decide how things open."),
    "spotlight": GMMove("Spotlight", "Turn to one PC."),
    "wrap-it-up": GMMove("Wrap It Up", "Montage, or skip to the end."),
}
SUSPENSE_MOVES = {
    "bridge": GMMove("Bridge", "Hand the PCs a way out or a missing link.", 1),
    "buildup": GMMove("Buildup", "Each PC gives a vignette and takes spark.", 1),
    "cutaway": GMMove("Cutaway", "Show what happens elsewhere.", 1),
    "entangle": GMMove("Entangle", "A PC accepts the tangle you offer, and takes spark.", 1),
    "recap": GMMove("Recap", "Sum up the story so far.", 1),
}
IMPACT_MOVES = {
    "complicate-things": GMMove("Complicate Things", "Bring new or bigger trouble.", -1),
    "counter": GMMove("Counter", "Cancel a success or an “always”; no defense or critical.", -1),
    "force-a-choice": GMMove("Force a Choice", "They can have only one of two.", -1),
    "hit-em-hard": GMMove("Hit ’Em Hard", "Deal damage.", -1),
    "lock-it-in": GMMove("Lock It In", "It is settled, with no retries.", -1),
}
MOVES = STORY_MOVES | SUSPENSE_MOVES | IMPACT_MOVES
