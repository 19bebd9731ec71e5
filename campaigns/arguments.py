"""An action guards itself: what its signature says of an argument is checked, whoever calls it."""

from collections.abc import Callable
from enum import Enum
from inspect import Parameter, signature
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import AfterValidator, Field, TypeAdapter

from campaigns.refusals import checking_input
from rules.limits import MAX_DICE
from rules.refusal import Refusal
from rules.schema import Name, Sentence


def _filled(text: str) -> str:
    if not text.strip():
        raise Refusal("That can’t be left empty.")
    return text


FILLED = AfterValidator(_filled)
FilledName = Annotated[Name, FILLED]
FilledSentence = Annotated[Sentence, FILLED]
DiceCount = Annotated[int, Field(ge=0, le=MAX_DICE)]


class Guard:
    """Checks the arguments that are enums, literals or `Annotated`, such as a `Name`."""

    def __init__(self, body: Callable[..., None]) -> None:
        _act, *parameters = signature(body).parameters.values()
        self.names = [each.name for each in parameters]
        self.checks = {
            each.name: TypeAdapter(each.annotation)
            for each in parameters
            if each.kind is not Parameter.VAR_KEYWORD and _is_bounded(each.annotation)
        }

    def __call__(
        self, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[list[Any], dict[str, Any]]:
        named = zip(self.names, args, strict=False)
        return (
            [*(self._checked(*pair) for pair in named), *args[len(self.names) :]],
            {name: self._checked(name, value) for name, value in kwargs.items()},
        )

    def _checked(self, name: str, value: Any) -> Any:
        if isinstance(value, str) and "\0" in value:
            raise Refusal("Text can’t hold a null character.")
        if name not in self.checks:
            return value
        with checking_input(name):
            return self.checks[name].validate_python(value)


def _is_bounded(hint: Any) -> bool:
    is_enum = isinstance(hint, type) and issubclass(hint, Enum)
    return (
        is_enum or get_origin(hint) in (Annotated, Literal) or any(map(_is_bounded, get_args(hint)))
    )
