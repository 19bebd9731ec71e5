"""A campaign in each edition for the same made-up table, played through the real actions."""

from django.db import transaction

from campaigns.games import GAMES
from campaigns.models import Campaign, Seat
from tableside.demo.cast import GM, Cast


@transaction.atomic
def ensure_demo() -> list[Campaign]:
    """Create whichever is missing. The Grimwild 1.4 one comes first."""
    seats = Seat.objects.filter(
        user__username=f"demo-{GM.lower()}", campaign__deleted_at=None
    ).order_by("-pk")
    made = {seat.campaign.game: seat.campaign for seat in seats.select_related("campaign")}
    stories = {game: play for game in GAMES.values() if (play := game.record("demo"))}
    return [made.get(game) or play(Cast(game)) for game, play in stories.items()]
