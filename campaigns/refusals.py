"""The ways an action says no, beside the rules' own `Refusal`."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_noop
from pydantic import ValidationError as SchemaError

from rules.refusal import Refusal, TooLong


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

    def __init__(self, theirs: str, wording: str = "") -> None:
        super().__init__(
            wording or gettext_noop("Someone else changed this while you were typing. It now says:")
        )
        self.theirs, self.theirs_json = theirs, json.dumps(theirs)


class Blocked(Refusal):
    """Later play stands in the way of an undo, and the GM may have two ways on."""

    # The entry whose rest can be undone, and what that leaves.
    rest: int | None = None
    leaves = ""
    # The entry that can go with the later play, as the log stood at `along`. The sentence names
    # the newest of that play, and `also` the others.
    both: int | None = None
    along = 0
    also: Sequence[str] = ()


def sentence(refusal: Refusal) -> str:
    wording = gettext(refusal.wording)
    return wording.format(**refusal.facts) if refusal.facts else wording


def disk_is_full() -> str:
    return gettext("That wasn’t saved: the server can’t write to its disk, which may be full.")


def unsaved(failure: BaseException) -> str:
    """What to tell someone whose write the database failed."""
    if re.search("disk|space|I/O", str(failure)):
        return disk_is_full()
    return gettext("That wasn’t saved: the server’s database isn’t answering. Try again shortly.")


@contextmanager
def checking_input(name: str = "", *, too_long: str = "") -> Iterator[None]:
    """Around a check of what someone typed or sent. Anywhere else, a failed check is our bug.

    A field that is typed into in place needs no `name`, but `too_long` says what to call it then.
    """
    try:
        yield
    except (SchemaError, ValidationError) as error:
        field = capfirst(name.replace("_", " "))
        refusal = explain(error, field or too_long)
        if not name or isinstance(refusal, TooLong):
            raise refusal from error
        raise Refusal("{field}: {problem}", field=field, problem=sentence(refusal)) from error


def is_deliberate(error: SchemaError) -> bool:
    """Whether a record said no on purpose: one of its rules refused, or a list is full."""
    first = error.errors()[0]
    return first["type"] == "too_long" or isinstance(first.get("ctx", {}).get("error"), Refusal)


def explain(error: SchemaError | ValidationError, field: str = "") -> Refusal:
    """Put what a schema or a column rejected into words for a player."""
    if isinstance(error, ValidationError):
        return _explain_column(error, field)
    first = error.errors()[0]
    limits = first.get("ctx", {})
    match first["type"]:
        case "value_error" if isinstance(limits["error"], Refusal):
            return limits["error"]
        case "string_too_long":
            named = [step.replace("_", " ") for step in first["loc"] if isinstance(step, str)]
            field = field or next(reversed(named), gettext("text"))
            return TooLong(field, len(first["input"]), limits["max_length"])
        case "too_long":
            return Refusal("That list is full: it holds {most}.", most=limits["max_length"])
        case "too_short":
            return Refusal(
                "That list needs {least}, so clear it instead.", least=limits["min_length"]
            )
        case "less_than_equal":
            return Refusal("That can be at most {most}.", most=limits["le"])
        case "greater_than_equal":
            return Refusal("That can’t be less than {least}.", least=limits["ge"])
        case "int_parsing" | "int_type" | "int_from_float":
            return Refusal("That needs a whole number.")
    return Refusal("{problem}.", problem=first["msg"])


def _explain_column(error: ValidationError, field: str) -> Refusal:
    for each in getattr(error, "error_list", ()):
        if each.code == "max_length":
            return TooLong(field, each.params["show_value"], each.params["limit_value"])
    return Refusal("{problem}", problem=" ".join(error.messages))
