"""How each game's sheet starts and levels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.games import FREEDOM, GRIMWILD
from campaigns.models import Campaign
from rules.freedom import sheet as freedom
from rules.freedom.story import Story
from rules.grimwild import advancement, talents
from rules.grimwild import sheet as grimwild
from rules.grimwild.catalogue import PATHS
from rules.grimwild.party import Party
from rules.schema import Document


@dataclass(frozen=True)
class Sheets:
    """Each function takes the game's own sheet."""

    schema: type[Document]
    builder: dict[str, StrOrPromise]  # its steps, with their titles
    blank: Callable[[Campaign], Document]
    starting_xp: Callable[[Campaign], int]
    level: Callable[[Any, int, Campaign], int]  # from the sheet and its XP
    calling: Callable[[Any], str]
    level_up_waits: Callable[[Any, int, Campaign], bool]
    follow_level: Callable[[Any, int, int], None] = lambda sheet, was, level: None

    @property
    def first_step(self) -> str:
        return next(iter(self.builder))


def grimwild_starting_level(campaign: Campaign) -> int:
    return max(campaign.starting_level, campaign.typed(Party).options.rules.starting_level)


def _blank_grimwild(campaign: Campaign) -> Document:
    sheet = grimwild.Sheet()
    sheet.follow_settings(campaign.typed(Party).options)
    return sheet


def _grimwild_level(sheet: grimwild.Sheet, xp: int, campaign: Campaign) -> int:
    return advancement.level(max(xp, 0), campaign.slow_pace)


SHEETS = {
    GRIMWILD: Sheets(
        schema=grimwild.Sheet,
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
        blank=_blank_grimwild,
        starting_xp=lambda campaign: advancement.xp_for_level(
            grimwild_starting_level(campaign), campaign.slow_pace
        ),
        level=_grimwild_level,
        calling=lambda sheet: PATHS[sheet.path].name if sheet.path else "",
        level_up_waits=lambda sheet, xp, campaign: (
            talents.picks_left(sheet, level := _grimwild_level(sheet, xp, campaign)) > 0
            and (level > 1 or bool(sheet.path))
        ),
        follow_level=talents.grow,
    ),
    FREEDOM: Sheets(
        schema=freedom.Sheet,
        builder={
            "themes": _("Themes"),
            "abilities": _("Abilities"),
            "aspects": _("Aspects and Bonds"),
        },
        blank=lambda campaign: freedom.Sheet(level=campaign.starting_level),
        starting_xp=lambda campaign: 0,
        level=lambda sheet, xp, campaign: sheet.level,
        calling=lambda sheet: sheet.role,
        level_up_waits=lambda sheet, xp, campaign: xp >= campaign.typed(Story).options.xp_per_level,
    ),
}
