"""How a Grimwild sheet starts and levels."""

from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from characters.games import Sheets
from rules.grimwild import advancement, talents
from rules.grimwild.party import Party
from rules.grimwild.sheet import Sheet
from rules.schema import Document


def starting_level(campaign: Campaign) -> int:
    rules = campaign.typed(Party).options.rules
    return min(max(campaign.starting_level, rules.starting_level), rules.level_cap)


def is_slow(campaign: Campaign) -> bool:
    return campaign.slow_pace or campaign.typed(Party).options.rules.slow_pace


def level_cap(campaign: Campaign) -> int:
    return campaign.typed(Party).options.rules.level_cap


def xp_at(campaign: Campaign, level: int) -> int:
    return advancement.xp_for_level(level, is_slow(campaign))


def xp_rows(campaign: Campaign, xp: int) -> list[advancement.Row]:
    """The boxes of each level that XP can reach in this campaign."""
    if not campaign.typed(Party).options.counts_xp:
        return []
    rows = advancement.xp_rows(max(xp, 0), is_slow(campaign))
    return [row for row in rows if row.level <= level_cap(campaign)]


def _blank(campaign: Campaign) -> Document:
    options = campaign.typed(Party).options
    sheet = Sheet(edition=options.book.edition)
    sheet.follow_settings(options)
    return sheet


def _earned(xp: int, campaign: Campaign) -> int:
    return min(advancement.level(max(xp, 0), is_slow(campaign)), level_cap(campaign))


def _level(sheet: Sheet, xp: int, campaign: Campaign) -> int:
    return max(sheet.level_floor, _earned(xp, campaign))


def hold_level(sheet: Sheet, level: int, xp: int, campaign: Campaign) -> None:
    """House rule: new rules never lower the `level` that a PC had. Call it once they apply."""
    sheet.level_floor = level if _earned(xp, campaign) < level else 1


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
    starting_xp=lambda campaign: xp_at(campaign, starting_level(campaign)),
    level=_level,
    calling=lambda sheet: sheet.book.paths[sheet.path].name if sheet.path else "",
    level_up_waits=lambda sheet, xp, campaign: (
        talents.picks_left(sheet, level := _level(sheet, xp, campaign)) > 0
        and (level > 1 or bool(sheet.path))
    ),
    follow_level=talents.grow,
    hold_level=hold_level,
    is_slow=is_slow,
    counts_xp=lambda campaign: campaign.typed(Party).options.counts_xp,
    unbonded=lambda sheet, others: [
        pc
        for pc in others
        if not any(bond.character == pc.pk and bond.text for bond in sheet.bonds)
    ],
    bond_route="set-bond",
)
