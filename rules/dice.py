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
            raise Refusal(
                "This roll takes {count}d{sides}, and you entered {entered}.",
                count=count,
                sides=sides,
                entered=len(faces),
            )
        return faces


class TypedDice:
    """Faces typed in a row, handed out in order to however many throws ask for them."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._left = list(faces)

    def roll(self, count: int, sides: int) -> list[int]:
        faces, self._left = self._left[:count], self._left[count:]
        return RealDice({sides: faces}).roll(count, sides)

    def check_all_used(self) -> None:
        if self._left:
            raise Refusal("You entered {extra} more than this roll takes.", extra=len(self._left))


def is_typed(source: Dice) -> bool:
    return isinstance(source, RealDice | TypedDice)


def check_faces(faces: Sequence[int], sides: int) -> None:
    for face in faces:
        if not is_whole(face) or not 1 <= face <= sides:
            raise Refusal(
                "A d{sides} shows 1 to {sides}, so it can’t show {face}.",
                sides=sides,
                face=repr(face),
            )


def is_whole(number: object) -> bool:
    return isinstance(number, int) and not isinstance(number, bool)
