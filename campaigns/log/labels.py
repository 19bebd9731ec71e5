"""Every kind of row that the log can name. A model joins by inheriting from `Logged`."""

from functools import cache

from django.apps import apps

from campaigns.acting import Act
from campaigns.models import Campaign, Logged, Tracked
from campaigns.refusals import Missing


@cache
def logged_models() -> dict[str, type[Logged]]:
    return {model.label(): model for model in apps.get_models() if issubclass(model, Logged)}


def fetch(act: Act, label: str, pk: int, *, removed: bool = False) -> Tracked:
    if label == Campaign.label() and pk == act.campaign.pk:
        return act.campaign
    if label not in logged_models():
        raise Missing
    return act.get(logged_models()[label], pk, removed=removed, unseen=removed)
