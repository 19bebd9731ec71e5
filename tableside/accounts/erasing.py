from django.db import transaction

from campaigns.acting import Actor
from campaigns.actions import people
from rules.refusal import Refusal
from tableside.models import User


@transaction.atomic
def erase(user: User, by: str) -> None:
    if (
        user.is_superuser
        and not User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk).exists()
    ):
        raise Refusal("You are the only administrator. Make another one first.")
    for seat in user.seats.order_by("campaign_id"):
        people.forget(Actor.operator(by, seat.campaign_id), seat.pk)
    user.delete()
