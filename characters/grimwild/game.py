"""How a Grimwild sheet starts and levels."""

from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from characters.games import Sheets
from rules.grimwild import advancement, talents
from rules.grimwild.party import Party
from rules.grimwild.sheet import Sheet
from rules.schema import Document


def starting_level(campaign: Campaign) -> int:
    return max(campaign.starting_level, campaign.typed(Party).options.rules.starting_level)


def _blank(campaign: Campaign) -> Document:
    options = campaign.typed(Party).options
    sheet = Sheet(edition=options.book.edition)
    sheet.follow_settings(options)
    return sheet


def _level(sheet: Sheet, xp: int, campaign: Campaign) -> int:
    return advancement.level(max(xp, 0), campaign.slow_pace)


SHEETS = Sheets(
    schema=Sheet,
    urls="characters.grimwild.urls",
    builder={
        "backgrounds": _("Backgrounds"),
        "nature": _("Traits and desires"),
        "features": _("Features"),
        "path": _("Path"),
        "talent": _("Talent"),
        "stats": _("Stats"),
        "arcs": _("Arcs"),
        "bonds": _("Bonds"),
    },
    blank=_blank,
    starting_xp=lambda campaign: advancement.xp_for_level(
        starting_level(campaign), campaign.slow_pace
    ),
    level=_level,
    calling=lambda sheet: sheet.book.paths[sheet.path].name if sheet.path else "",
    level_up_waits=lambda sheet, xp, campaign: (
        talents.picks_left(sheet, level := _level(sheet, xp, campaign)) > 0
        and (level > 1 or bool(sheet.path))
    ),
    follow_level=talents.grow,
    unbonded=lambda sheet, others: [
        pc
        for pc in others
        if not any(bond.character == pc.pk and bond.text for bond in sheet.bonds)
    ],
    bond_route="set-bond",
)
