"""Erasing a campaign a little at a time, so that other tables play on."""

from typing import Any

from django.db import models, transaction
from django.db.models.deletion import get_candidate_relations_to_delete

from campaigns.acting import turn_to_write
from campaigns.models import Campaign, Picture, Seat

AT_ONCE = 200
# A picture is large. What a seat did goes first through its campaign, so seats come last.
FEWER: dict[type[models.Model], int] = {Picture: 5, Seat: 1}


def erase(campaign_id: int) -> None:
    """If this is cut off, what remains is unpublished, and `clear_away` finishes it."""
    campaign = Campaign.objects.filter(pk=campaign_id)
    with turn_to_write():
        campaign.update(published=False)
    _erase(campaign, campaign_id)


def _erase(rows: models.QuerySet[Any], campaign_id: int) -> None:
    """What depends on a row goes before it, so that no deletion cascades far."""
    model = rows.model
    dependants: list[Any] = list(get_candidate_relations_to_delete(model._meta))
    dependants.sort(key=lambda each: each.related_model in FEWER)
    while ids := list(rows.order_by().values_list("pk", flat=True)[: FEWER.get(model, AT_ONCE)]):
        for each in dependants:
            if each.on_delete is models.CASCADE and each.related_model is not model:
                theirs = each.related_model._base_manager.filter((f"{each.field.name}__in", ids))
                _erase(theirs, campaign_id)
        with turn_to_write(), transaction.atomic():
            # A failed job and the hourly chore may both be at it, and would deadlock.
            Campaign.objects.select_for_update().filter(pk=campaign_id).exists()
            model._base_manager.filter(pk__in=ids).delete()
