"""The ways an action says no, beside the rules' own `Refusal`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_noop
from pydantic import ValidationError as SchemaError

from rules.refusal import Refusal


class Forbidden(Refusal):
    """This person may not do that."""


class Missing(Refusal):
    """It isn't there, or this person may not know that it is."""

    def __init__(self) -> None:
        super().__init__(gettext_noop("That isn’t here any more."))


class TooFast(Refusal):
    pass


class Conflict(Refusal):
    """Someone else saved the field after this person began to edit it."""

    def __init__(self, theirs: str) -> None:
        super().__init__(
            gettext_noop("Someone else changed this while you were typing. It now says:")
        )
        self.theirs, self.theirs_json = theirs, json.dumps(theirs)


class Blocked(Refusal):
    """A later change stands in the way of an undo. The GM may undo the rest of entry `rest`."""

    rest: int | None = None


def sentence(refusal: Refusal) -> str:
    wording = gettext(refusal.wording)
    return wording.format(**refusal.facts) if refusal.facts else wording


@contextmanager
def checking_input(name: str = "") -> Iterator[None]:
    """Around a check of what someone typed or sent. Anywhere else, a failed check is our bug."""
    try:
        yield
    except (SchemaError, ValidationError) as error:
        refusal = explain(error)
        if not name:
            raise refusal from error
        field = name.replace("_", " ").capitalize()
        raise Refusal("{field}: {problem}", field=field, problem=sentence(refusal)) from error


def is_deliberate(error: SchemaError) -> bool:
    """Whether a record said no on purpose: one of its rules refused, or a list is full."""
    first = error.errors()[0]
    return first["type"] == "too_long" or isinstance(first.get("ctx", {}).get("error"), Refusal)


def explain(error: SchemaError | ValidationError) -> Refusal:
    """Put what a schema or a column rejected into words for a player."""
    if isinstance(error, ValidationError):
        return Refusal("{problem}", problem=" ".join(error.messages))
    first = error.errors()[0]
    limits = first.get("ctx", {})
    match first["type"]:
        case "value_error" if isinstance(limits["error"], Refusal):
            return limits["error"]
        case "string_too_long":
            return Refusal(
                "That is {length} characters long, and the limit is {most}.",
                length=f"{len(first['input']):,}",
                most=f"{limits['max_length']:,}",
            )
        case "too_long":
            return Refusal("That list is full: it holds {most}.", most=limits["max_length"])
        case "less_than_equal":
            return Refusal("That can be at most {most}.", most=limits["le"])
        case "greater_than_equal":
            return Refusal("That can’t be less than {least}.", least=limits["ge"])
        case "int_parsing" | "int_type" | "int_from_float":
            return Refusal("That needs a whole number.")
    return Refusal("{problem}.", problem=first["msg"])
