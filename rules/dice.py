"""Where faces come from: a random source, or real dice read off the table."""

import random
from collections.abc import Mapping, Sequence
from typing import Protocol

from rules.refusal import Refusal


class Dice(Protocol):
    def roll(self, count: int, sides: int) -> list[int]:
        """Throw `count` dice of one size together."""


class RandomDice:
    """Fair dice, from the operating system's randomness unless a generator is given."""

    def __init__(self, generator: random.Random | None = None) -> None:
        self._generator = generator or random.SystemRandom()

    def roll(self, count: int, sides: int) -> list[int]:
        return [self._generator.randint(1, sides) for _ in range(count)]


class RealDice:
    """Faces that someone typed in, by die size: `RealDice({6: [6, 4, 2], 8: [7]})`.

    Each size is good for one throw, which must ask for exactly as many faces as were typed.
    """

    def __init__(self, faces: Mapping[int, Sequence[int]]) -> None:
        self._faces = {sides: list(typed) for sides, typed in faces.items()}

    def roll(self, count: int, sides: int) -> list[int]:
        faces = self._faces.pop(sides, [])
        check_faces(faces, sides)
        if len(faces) != count:
            noun = "face" if count == 1 else "faces"
            raise Refusal(f"This roll needs {count} d{sides} {noun}, and you entered {len(faces)}.")
        return faces


def check_faces(faces: Sequence[int], sides: int) -> None:
    for face in faces:
        if not is_whole(face) or not 1 <= face <= sides:
            raise Refusal(f"A d{sides} shows 1 to {sides}, so it can't show {face!r}.")


def is_whole(number: object) -> bool:
    return isinstance(number, int) and not isinstance(number, bool)
