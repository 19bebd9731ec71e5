"""A tray remembers what it showed, so that saving it changes only what was changed in it."""

import secrets
from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.core import signing
from django.http import QueryDict

from rules.refusal import Refusal

_SALT = "tableside.tray"


class Opened(NamedTuple):
    """One opening of a tray. It travels in a hidden field."""

    key: str
    shown: dict[str, list[str]]

    @classmethod
    def now(cls, shown: dict[str, list[str]]) -> "Opened":
        return cls(secrets.token_hex(8), shown)

    @classmethod
    def read(cls, sent: Mapping[str, Any]) -> "Opened | None":
        if not sent.get("opened"):
            return None
        try:
            return cls(*signing.Signer(salt=_SALT).unsign_object(sent["opened"]))
        except signing.BadSignature:
            raise Refusal("This form is out of date. Close it, and open it again.") from None

    def signed(self) -> str:
        return signing.Signer(salt=_SALT).sign_object(self)


def as_sent(value: Any) -> list[str]:
    """A field's value as a browser sends it, without the empty ones."""
    values = value if isinstance(value, list | tuple) else [value]
    texts = (
        "on" if each is True else str(each)
        for each in values
        if each is not False and each is not None
    )
    return [text.replace("\r\n", "\n") for text in texts if text]


def merged(form: forms.Form, sent: QueryDict, shown: dict[str, list[str]]) -> QueryDict:
    """What was sent, with each field that was left alone as it stands now."""
    data = sent.copy()
    for name in shown.keys() & form.fields.keys():
        was, typed, now = shown[name], as_sent(form[name].data), as_sent(form[name].initial)
        if isinstance(form.fields[name], forms.MultipleChoiceField):
            kept = [each for each in now if each in typed or each not in was]
            data.setlist(name, kept + [each for each in typed if each not in was + kept])
        elif typed == was:
            data.setlist(name, now or [""])
    return data
