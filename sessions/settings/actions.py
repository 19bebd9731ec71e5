from typing import Any

from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.actions.campaign import apply_settings
from campaigns.models import Kind
from characters.games import sheets_of
from characters.models import Award, Character
from characters.party import with_xp
from characters.xp.actions import grant
from sessions.games import session_rules


@action(GMS)
def configure(act: Act, /, **settings: Any) -> None:
    """Change the campaign's settings. A new pace changes levels, and talents follow them.

    An optional rule never lowers a level, and under milestones neither does the pace.
    """
    campaign, sheets = act.campaign, sheets_of(act.campaign.game)
    levels = {character: character.level for character in act.all(with_xp(campaign))}
    counted, options = sheets.counts_xp(campaign), settings.pop("options", None)
    apply_settings(campaign, **settings)
    paced = {character: character.level for character in levels}
    apply_settings(campaign, options=options)
    counts = sheets.counts_xp(campaign)
    for character, was in levels.items():
        kept = paced[character] if counted and counts else was
        if counts and not counted:
            _fill_boxes(act, character, kept)
        sheets.hold_level(character.record, kept, character.xp, campaign)
        sheets.follow_level(character.record, was, character.level)
        character.sheet.follow_settings(campaign.shared.options)
    if act.changed:
        act.log(Kind.CAMPAIGN, "{who} changed the campaign’s settings.")


def _fill_boxes(act: Act, character: Character, level: int) -> None:
    """House rule: when milestones end, XP counts on from the level that they gave."""
    behind = session_rules(act.campaign.game).xp_at(act.campaign, level) - character.xp
    if behind > 0:
        reason = gettext_noop("Levels from milestones")
        grant(act, character, behind, Award.Kind.CATCH_UP, reason, grow=False)
