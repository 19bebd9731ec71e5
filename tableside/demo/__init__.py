"""Two campaigns for the same made-up table, played through the real actions."""

from django.db import transaction

from campaigns.games import FREEDOM, GRIMWILD
from campaigns.models import Campaign, Seat
from tableside.demo import freedom, grimwild
from tableside.demo.cast import GM, Cast

STORIES = {GRIMWILD: grimwild.play, FREEDOM: freedom.play}


@transaction.atomic
def ensure_demo() -> list[Campaign]:
    """Create whichever is missing. The Grimwild one comes first."""
    seats = Seat.objects.filter(
        user__username=f"demo-{GM.lower()}", campaign__deleted_at=None
    ).order_by("-pk")
    made = {seat.campaign.game: seat.campaign for seat in seats.select_related("campaign")}
    return [made.get(game) or play(Cast(game)) for game, play in STORIES.items()]
