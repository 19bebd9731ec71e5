"""A game's options as form fields, for the settings page and the admin panel alike."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, get_args

from django import forms
from django.utils.translation import gettext_lazy

from campaigns.games import Game
from campaigns.web import fields
from rules.schema import Record


def option_fields(game: Game, current: Record | None = None) -> dict[str, forms.Field]:
    options = current or game.shared().options
    made: dict[str, forms.Field] = {}
    for name, spec in type(options).model_fields.items():
        value = getattr(options, name)
        common: dict[str, Any] = {
            "label": gettext_lazy(spec.title or name),
            "help_text": gettext_lazy(spec.description or name),
            "initial": value,
            "required": False,
        }
        if isinstance(value, bool):
            made[name] = forms.BooleanField(**common)
        elif isinstance(value, int):
            made[name] = forms.IntegerField(min_value=1, max_value=9999, **common)
        else:
            words = list(type(value)) if isinstance(value, Enum) else get_args(spec.annotation)
            made[name] = forms.ChoiceField(choices=list(fields.words(map(str, words))), **common)
    return made


def chosen_options(game: Game, cleaned: Mapping[str, Any]) -> dict[str, Any]:
    names = type(game.shared().options).model_fields
    return {name: cleaned[name] for name in names if cleaned.get(name) not in (None, "")}
