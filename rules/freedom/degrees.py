"""From d20 faces to a degree of success, and the exact chance of each."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction

from rules.dice import check_faces, is_whole
from rules.limits import MAX_DICE
from rules.refusal import Refusal

D20 = 20
MAX_DC = 99
FANTASTIC_MARGIN = 10
DC_GUIDE = {
    5: "Very Easy",
    10: "Easy",
    15: "Difficult",
    20: "Very Difficult",
    25: "Almost Impossible",
}


class Kind(StrEnum):
    SKILL = "skill"
    ATTACK = "attack"
    EFFECT = "effect"
    LUCK = "luck"

    @property
    def graded(self) -> bool:
        """Whether a success can be Partial or Critical, and so lead to a choice."""
        return self in (Kind.SKILL, Kind.ATTACK)


class Degree(StrEnum):
    FAIL = "fail"
    SUCCESS = "success"
    PARTIAL = "partial"
    FANTASTIC = "fantastic"
    CRITICAL = "critical"


def dice_needed(advantage: int) -> int:
    """One d20, and another for each net Advantage or Disadvantage."""
    if not is_whole(advantage) or abs(advantage) >= MAX_DICE:
        raise Refusal(
            "Net Advantage is a whole number from {least} to {most}.",
            least=1 - MAX_DICE,
            most=MAX_DICE - 1,
        )
    return 1 + abs(advantage)


def kept_face(faces: Sequence[int], advantage: int) -> int:
    return min(faces) if advantage < 0 else max(faces)


def degree(
    faces: Sequence[int],
    bonus: int,
    dc: int,
    advantage: int = 0,
    kind: str = "skill",
    *,
    natural_one_fails: bool = False,
) -> Degree:
    """Grade the d20s of one Check. `advantage` is the net count, negative for Disadvantage."""
    needed = dice_needed(advantage)
    check_faces(faces, D20)
    if len(faces) != needed:
        raise Refusal(
            "This Check takes {needed}d20, not {entered}d20.", needed=needed, entered=len(faces)
        )
    if not is_whole(bonus):
        raise Refusal("A bonus is a whole number.")
    if not is_whole(dc) or not 1 <= dc <= MAX_DC:
        raise Refusal("A DC is a whole number from 1 to {most}.", most=MAX_DC)
    face = kept_face(faces, advantage)
    graded = Kind(kind).graded
    if face == D20:
        # House rule: a kept 20 is what makes a Skill or Attack Check Critical.
        return Degree.CRITICAL if graded else Degree.FANTASTIC
    if face + bonus < dc or (face == 1 and natural_one_fails):
        return Degree.FAIL
    if not graded:
        return Degree.SUCCESS
    return Degree.FANTASTIC if face + bonus >= dc + FANTASTIC_MARGIN else Degree.PARTIAL


def odds(
    bonus: int,
    dc: int,
    advantage: int = 0,
    kind: str = "skill",
    *,
    natural_one_fails: bool = False,
) -> dict[Degree, Fraction]:
    """The exact chance of every degree, including those that can't come up."""
    count = dice_needed(advantage)
    chances = dict.fromkeys(Degree, Fraction(0))
    for face in range(1, D20 + 1):
        # All dice show this face or one that it beats, less the throws in which none shows it.
        rank = D20 + 1 - face if advantage < 0 else face
        throws = rank**count - (rank - 1) ** count
        result = degree([face], bonus, dc, kind=kind, natural_one_fails=natural_one_fails)
        chances[result] += Fraction(throws, D20**count)
    return chances
