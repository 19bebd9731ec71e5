"""What the proposed move would make of each PC, as their sheet stands now."""

from campaigns.games import GRIMWILD
from campaigns.models import Campaign
from characters.grimwild.sheets import settings_of
from characters.models import Character
from rules.grimwild.conversion import Conversion, convert
from rules.grimwild.party import Party
from rules.grimwild.proposal import Answers, Proposal
from rules.grimwild.settings import CommunitySettings
from rules.grimwild.sheet import Sheet
from rules.refusal import Refusal


def check_movable(campaign: Campaign) -> None:
    if campaign.edition != GRIMWILD.edition:
        raise Refusal("This campaign plays the Community Edition already.")


def proposal_of(campaign: Campaign) -> Proposal:
    check_movable(campaign)
    if proposal := campaign.typed(Party).move:
        return proposal
    raise Refusal("No move to the Community Edition is proposed.")


def new_settings(campaign: Campaign) -> CommunitySettings:
    return CommunitySettings.model_validate(settings_of(campaign).model_dump())


def plan(pc: Character, answers: Answers | None = None) -> Conversion:
    """With the choices that are stored, unless other `answers` are given."""
    proposal = proposal_of(pc.campaign)
    if answers is None and (choices := proposal.choices_of(pc.pk)):
        answers = choices.answers
    settings = new_settings(pc.campaign)
    try:
        return convert(pc.typed(Sheet), pc.level, settings, answers, legacy=proposal.legacy)
    except Refusal as refusal:
        raise Refusal("{name} can’t move yet. {why}", name=pc.name, why=refusal) from None


def is_ready(pc: Character, planned: Conversion) -> bool:
    """Whether someone has agreed to it, and the sheet has raised no new question since."""
    if not pc.is_active:
        return True  # nobody waits for the dead or the retired
    return proposal_of(pc.campaign).choices_of(pc.pk) is not None and planned.is_answered
