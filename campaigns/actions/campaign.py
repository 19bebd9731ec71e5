"""Starting a campaign, its settings, and putting it away."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, Actor, action
from campaigns.actions.people import seat_user
from campaigns.erasing import erase
from campaigns.games import GAMES
from campaigns.jobs import clear_away
from campaigns.models import Campaign, Kind, Role
from campaigns.models.campaign import KEPT_AFTER_DELETION
from campaigns.refusals import checking_input
from campaigns.zones import zone_named
from rules.refusal import Refusal


@transaction.atomic
def start_campaign(
    actor: Actor, name: str, edition: str, gm: tuple[str, int] | None = None, **settings: Any
) -> Campaign:
    """`gm` is the first GM's name and user id. The actor's campaign is ignored."""
    if edition not in GAMES:
        raise Refusal("No game here is called “{edition}”.", edition=edition)
    campaign = Campaign(name=name, edition=edition)
    campaign.data = campaign.schema().model_dump(mode="json")
    campaign.check_columns(["name"])
    campaign.save()
    _open(replace(actor, campaign_id=campaign.pk), gm, settings)
    campaign.refresh_from_db()
    return campaign


@action(GMS, stored_as="start_campaign")
def _open(act: Act, gm: tuple[str, int] | None, settings: dict[str, Any]) -> None:
    apply_settings(act.campaign, **settings)
    who = seat_user(act, gm[0], Role.GM, gm[1]) if gm else act.actor.name
    act.log(Kind.CAMPAIGN, "{who} started the campaign.", undoable=False, who=who)


@action(GMS, when_closed=True)
def archive(act: Act, on: bool) -> None:
    act.campaign.archived = on
    wording = (
        gettext_noop("{who} archived the campaign.")
        if on
        else gettext_noop("{who} reopened the campaign.")
    )
    act.log(Kind.CAMPAIGN, wording, undoable=False)


@action(GMS, when_closed=True)
def delete_campaign(act: Act) -> None:
    act.campaign.deleted_at = act.now
    act.log(Kind.CAMPAIGN, "{who} deleted the campaign.", undoable=False)


@action(GMS, when_closed=True)
def restore_campaign(act: Act) -> None:
    if act.campaign.deleted_at:
        act.campaign.deleted_at = None
        act.log(Kind.CAMPAIGN, "{who} brought the campaign back.", undoable=False)


def purge_deleted() -> None:
    """Erase campaigns whose time to be brought back is over, and imports that never finished."""
    long_ago = timezone.now() - KEPT_AFTER_DELETION
    for pk in list(Campaign.objects.filter(deleted_at__lt=long_ago).values_list("pk", flat=True)):
        erase(pk)
    clear_away()


def apply_settings(
    campaign: Campaign,
    name: str | None = None,
    momentum_on: bool | None = None,
    slow_pace: bool | None = None,
    starting_level: int | None = None,
    options: dict[str, Any] | None = None,
    time_zone: str = "",
) -> None:
    if time_zone:
        campaign.time_zone = zone_named(time_zone).key
    game, shared = campaign.game, campaign.shared
    campaign.name = campaign.name if name is None else name
    campaign.momentum_on = game.always_momentum or (
        campaign.momentum_on if momentum_on is None else momentum_on
    )
    campaign.slow_pace = game.has_slow_pace and (
        campaign.slow_pace if slow_pace is None else slow_pace
    )
    campaign.starting_level = campaign.starting_level if starting_level is None else starting_level
    if not 1 <= campaign.starting_level <= game.top_starting_level:
        raise Refusal("The starting level is from 1 to {most}.", most=game.top_starting_level)
    for option, value in (options or {}).items():
        with checking_input(option):
            setattr(shared.options, option, value)
