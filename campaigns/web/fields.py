"""Form fields that many trays share. All are optional unless they say otherwise."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.refusals import sentence
from rules.limits import MAX_DICE, MAX_NAME, MAX_NOTE
from rules.refusal import TooLong

Choices = Iterable[tuple[Any, StrOrPromise]]
UNCHOSEN = {
    "required": _("Choose one first."),
    "invalid_choice": _("That choice isn’t on offer any more. Choose again."),
}


class Chips(forms.RadioSelect):
    template_name = "ui/chips.html"


class Segments(Chips):
    """A few short choices, joined in one row."""

    def __init__(self) -> None:
        super().__init__({"class": "segmented"})


class ManyChips(forms.CheckboxSelectMultiple):
    template_name = "ui/chips.html"


class Text(forms.CharField):
    """Its limit is checked on the server only: a browser would cut pasted text without a word."""

    def __init__(
        self, label: StrOrPromise, most: int = MAX_NAME, *, hint: StrOrPromise = "", **more: Any
    ) -> None:
        super().__init__(label=label, **{"required": False, **more})
        self.most = most
        self.widget.attrs |= {"autocomplete": "off", **({"placeholder": hint} if hint else {})}

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def validate(self, value: str) -> None:
        super().validate(value)
        if len(value) > self.most:
            too_long = TooLong(str(self.label), len(value), self.most)
            raise forms.ValidationError(sentence(too_long), code="too_long")


def note(label: StrOrPromise, **more: Any) -> Text:
    return Text(label, MAX_NOTE, widget=forms.Textarea({"rows": 3}), **more)


def prose(label: StrOrPromise, **more: Any) -> Text:
    """A note in which links are completed."""
    field = note(label, **more)
    field.widget.attrs |= {"data-links": True, "aria-autocomplete": "list"}
    return field


class Number(forms.IntegerField):
    """Left empty, it counts as its initial value."""

    def __init__(
        self,
        label: StrOrPromise,
        least: int = 0,
        most: int = MAX_DICE,
        initial: int = 0,
        **more: Any,
    ) -> None:
        super().__init__(
            label=label, min_value=least, max_value=most, initial=initial, required=False, **more
        )

    def clean(self, value: Any) -> int:
        number = super().clean(value)
        return int(self.initial if number is None else number)


def flag(label: StrOrPromise, **more: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **more)


def one(
    label: StrOrPromise,
    choices: Choices = (),
    coerce: Callable[[Any], Any] = str,
    *,
    empty: Any = None,
    **more: Any,
) -> forms.TypedChoiceField:
    more = {"required": False, "widget": Chips, "error_messages": UNCHOSEN, **more}
    return forms.TypedChoiceField(
        label=label, choices=list(choices), coerce=coerce, empty_value=empty, **more
    )


def many(
    label: StrOrPromise, choices: Choices = (), coerce: Callable[[Any], Any] = str, **more: Any
) -> forms.TypedMultipleChoiceField:
    more = {"required": False, "widget": ManyChips, "error_messages": UNCHOSEN, **more}
    return forms.TypedMultipleChoiceField(label=label, choices=list(choices), coerce=coerce, **more)


def counts(most: int, form: str = "{}") -> Choices:
    return [(count, form.format(count) if count else "0") for count in range(most + 1)]


def words(members: Iterable[str]) -> Choices:
    return [(str(member), member.replace("_", " ").capitalize()) for member in members]


class Faces(forms.Field):
    """The faces of real dice, such as "6 4 2". Those of small dice may be run together: "642"."""

    def __init__(self, label: StrOrPromise = "", *, run_together: bool = True) -> None:
        widget = forms.TextInput(
            {"autocomplete": "off", **({"inputmode": "numeric"} if run_together else {})}
        )
        super().__init__(label=label or _("Faces of real dice"), required=False, widget=widget)
        self.run_together = run_together

    def to_python(self, value: Any) -> list[int]:
        text = str(value or "")
        if not re.fullmatch(r"[0-9\s,;.]{0,400}", text):
            raise forms.ValidationError(
                _("Type only the numbers that the dice show, such as 6 4 2.")
            )
        return [int(face) for face in re.findall("[0-9]" if self.run_together else "[0-9]+", text)]


def browsers_zone() -> forms.CharField:
    return forms.CharField(required=False, widget=forms.HiddenInput({"data-zone": True}))


def hidden_id() -> forms.IntegerField:
    return forms.IntegerField(
        required=False, min_value=1, max_value=10**15, widget=forms.HiddenInput
    )
