"""How far a new campaign is from its first session."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from campaigns.models import Campaign
from campaigns.table import Table
from characters.models import Character
from characters.party import party, spares
from sessions.games import session_rules
from sessions.models import GameSession


class Step(NamedTuple):
    key: str
    title: str
    done: bool


def is_before_the_first(campaign: Campaign) -> bool:
    return not campaign.session_number and "all" not in campaign.shared.skipped


def unbonded(table: Table, pc: Character) -> list[Character]:
    """Those of the party toward whom a finished PC is still asked for a bond."""
    if pc.builder_step:
        return []
    return pc.sheets.unbonded(pc.record, [other for other in party(table) if other != pc])


def _progress(pc: Character | None) -> str:
    if pc is None:
        return _("No character yet")
    steps, at = pc.sheets.builder, pc.builder_step
    if at not in steps:
        return _("%(name)s is ready") % {"name": pc.name}
    return _("%(name)s: step %(number)s of %(all)s, %(step)s") % {
        "name": pc.name,
        "number": list(steps).index(at) + 1,
        "all": len(steps),
        "step": steps[at],
    }


def session_zero(table: Table) -> dict[str, Any]:
    """What its guide shows, or nothing once every step is done or skipped."""
    campaign, pcs = table.campaign, party(table)
    if not is_before_the_first(campaign):
        return {}
    played = {pc.seat_id: pc for pc in pcs}
    finished = {pc.seat_id for pc in pcs if not pc.builder_step}
    lacking = [(pc, others) for pc in pcs if (others := unbonded(table, pc))]
    all_made = bool(table.players) and all(seat.pk in finished for seat in table.players)
    party_step = session_rules(campaign.game).party_is_set
    steps = [
        Step("invite", _("Invite your players"), any(seat.user_id for seat in table.players)),
        Step("pitch", _("Write the pitch"), bool(campaign.pitch)),
        Step("boundaries", _("Agree on what to leave out"), bool(campaign.shared.boundaries)),
        *(
            [Step("party", _("Pick the party’s concept and arc"), party_step(campaign))]
            if party_step
            else []
        ),
        Step("characters", _("Make characters"), all_made),
        Step("bonds", _("Tie bonds"), all_made and not lacking),
        Step(
            "date", _("Set the first date"), any(each.day for each in GameSession.coming(campaign))
        ),
    ]
    steps = [each._replace(done=each.done or each.key in campaign.shared.skipped) for each in steps]
    if all(each.done for each in steps):
        return {}
    return {
        "steps": steps,
        "done": sum(each.done for each in steps),
        "players": [(seat, _progress(played.get(seat.pk))) for seat in table.players],
        "lacking": lacking,
        "has_party": bool(party_step),
        "spares": spares(table),
    }
