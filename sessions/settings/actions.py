from typing import Any

from campaigns.acting import GMS, Act, action
from campaigns.actions.campaign import apply_settings
from campaigns.models import Kind
from characters.party import with_xp


@action(GMS)
def configure(act: Act, /, **settings: Any) -> None:
    """Change the campaign's settings. A new pace changes levels, and talents follow them."""
    levels = {character: character.level for character in act.all(with_xp(act.campaign))}
    apply_settings(act.campaign, **settings)
    for character, was in levels.items():
        character.sheets.follow_level(character.record, was, character.level)
        character.sheet.follow_settings(act.campaign.shared.options)
    if act.changed:
        act.log(Kind.CAMPAIGN, "{who} changed the campaign’s settings.")
