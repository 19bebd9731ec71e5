"""A 1.4 character on their way into a Community Edition campaign."""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaigns.games import GRIMWILD, GRIMWILD_CE
from campaigns.log.sentences import said
from campaigns.models import Campaign
from characters.games import sheets_of
from rules.grimwild.conversion import convert
from rules.grimwild.party import CommunityParty
from rules.grimwild.sheet import Sheet
from tableside.porting.characters.draft import Imported


def needs_converting(imported: Imported, campaign: Campaign) -> bool:
    return (imported.game, campaign.game) == (GRIMWILD, GRIMWILD_CE)


def converted(imported: Imported, campaign: Campaign, *, legacy: bool) -> Imported:
    """Its warnings say all that changes."""
    assert isinstance(imported.sheet, Sheet)
    sheets, level, xp = sheets_of(campaign.game), imported.level, imported.xp_at(campaign)
    options = campaign.typed(CommunityParty).options
    result = convert(imported.sheet, level, options, legacy=legacy)
    sheets.hold_level(result.sheet, level, xp, campaign)
    told = [_("This is a Grimwild 1.4 character, and is converted to the Community Edition.")]
    told += [
        f"{step.old.name} → {step.new.name if step.new else _('a free pick')}. {said(step.why)}"
        + (f" {step.new.text}" if step.new and step.new.rule and step.new.rule.changed else "")
        for step in result.steps
    ]
    told += map(said, result.changes)
    told += [
        _("To fill in on the sheet: %(what)s") % {"what": said(question.label)}
        for question in result.questions
        if not question.answer
    ]
    told += [_("Kept in the notes: %(what)s") % {"what": line} for line in result.set_aside]
    return replace(
        imported, game=campaign.game, sheet=result.sheet, warnings=[*told, *imported.warnings]
    )
