"""Bulk actions, and saying what they did."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaigns.acting import Actor
from campaigns.models import Campaign
from campaigns.refusals import sentence
from rules.refusal import Refusal

Row = TypeVar("Row")


def acting(request: HttpRequest, campaign: Campaign | None = None) -> Actor:
    name = f"Administrator {request.user.get_username()}"
    return Actor.operator(name, campaign.pk if campaign else 0)


def for_each(
    request: HttpRequest, rows: Iterable[Row], do: Callable[[Row], None], done: str
) -> None:
    """Do it to each row that doesn't refuse. `done` has a place for their `names`."""
    names = []
    for row in rows:
        name = str(row)
        try:
            with transaction.atomic():
                do(row)
        except Refusal as refusal:
            left = _("%(name)s was left as it was. %(why)s")
            messages.warning(request, left % {"name": name, "why": sentence(refusal)})
        else:
            names.append(name)
    if names:
        messages.success(request, done % {"names": ", ".join(names)})
