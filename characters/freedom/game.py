"""How a Freedom Fantasies sheet starts and levels."""

from django.utils.translation import gettext_lazy as _

from characters.games import Sheets
from rules.freedom.sheet import Sheet
from rules.freedom.story import Story

SHEETS = Sheets(
    schema=Sheet,
    urls="characters.freedom.urls",
    builder={
        "themes": _("Themes"),
        "abilities": _("Abilities"),
        "aspects": _("Aspects and Bonds"),
    },
    blank=lambda campaign: Sheet(level=campaign.starting_level),
    starting_xp=lambda campaign: 0,
    level=lambda sheet, xp, campaign: sheet.level,
    calling=lambda sheet: sheet.role,
    level_up_waits=lambda sheet, xp, campaign: xp >= campaign.typed(Story).options.xp_per_level,
    # A Bond can be toward anyone, so one with a fellow Character is enough.
    unbonded=lambda sheet, others: (
        [] if {bond.target for bond in sheet.bonds} & {pc.name for pc in others} else others
    ),
    bond_route="tie-bond",
    enter_play=lambda campaign, character: campaign.typed(Story).scene.join(character=character),
)
