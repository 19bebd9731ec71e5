from campaigns.acting import GMS, PLAYERS, Act, action
from campaigns.games import GRIMWILD, GRIMWILD_CE
from campaigns.models import Kind
from campaigns.refusals import checking_input
from characters.models import Character
from characters.party import played
from rules.grimwild.books import FIRST
from rules.grimwild.conversion import STAKES
from rules.grimwild.party import CommunityParty, Party
from rules.grimwild.proposal import Answers, Choices, Proposal
from rules.grimwild.sheet import Sheet
from rules.refusal import Refusal
from sessions.grimwild.moving.plans import check_movable, plan, proposal_of
from sessions.models import Call
from sessions.rolls.actions import close_rolls
from sessions.rolls.records import CalledRoll


def _check_between_sessions(act: Act) -> None:
    if act.campaign.session_open:
        raise Refusal("A campaign moves between sessions. End this one first.")


@action(GMS, GRIMWILD)
def propose_move(act: Act, legacy: bool = True) -> None:
    """Proposing it again changes the ruling on legacy talents, and keeps the choices."""
    check_movable(act.campaign)
    _check_between_sessions(act)
    party = act.campaign.typed(Party)
    party.move = party.move or Proposal()
    party.move.legacy = legacy
    if act.changed and legacy:
        act.log(Kind.CAMPAIGN, "{who} proposed the Community Edition, with legacy talents.")
    elif act.changed:
        act.log(Kind.CAMPAIGN, "{who} proposed the Community Edition, without legacy talents.")


@action(GMS, GRIMWILD)
def withdraw_move(act: Act) -> None:
    proposal_of(act.campaign)
    act.campaign.typed(Party).move = None
    act.log(Kind.CAMPAIGN, "{who} withdrew the move to the Community Edition.")


@action(PLAYERS, GRIMWILD)
def choose_for_move(act: Act, character: int, answers: Answers) -> None:
    pc, proposal = played(act, character), proposal_of(act.campaign)
    with checking_input():
        checked = Choices(character=pc.pk, answers=answers)
    questions = plan(pc, checked.answers).questions
    for question in questions:
        if question.key in answers and not question.answered:
            raise Refusal(
                "“{question}” takes at most {most}, and no talent can be picked twice.",
                question=question.label,
                most=question.most,
            )
    if not (choices := proposal.choices_of(pc.pk)):
        proposal.choices += [choices := Choices(character=pc.pk)]
    choices.answers = {question.key: question.answer for question in questions}
    if act.changed:
        act.log(Kind.SHEET, "{name} is ready for the Community Edition.", about=pc)


@action(GMS, GRIMWILD)
def move_campaign(act: Act) -> None:
    """Whoever hasn't chosen gets the defaults, and keeps their free picks for later."""
    campaign = act.campaign
    proposal_of(campaign)
    _check_between_sessions(act)
    # No card may offer the new edition's choices on the old one's dice.
    close_rolls(act)
    everyone = act.all(Character.objects.filter(campaign=campaign).order_by("pk"))
    plans = [(pc, pc.level, plan(pc)) for pc in everyone if pc.typed(Sheet).book is FIRST]
    party = campaign.typed(Party).model_dump() | {"move": None}
    campaign.edition, campaign.record = GRIMWILD_CE.edition, CommunityParty.model_validate(party)
    for pc, level, planned in plans:
        pc.record = planned.sheet
        pc.sheets.hold_level(pc.record, level, pc.xp, campaign)
        pc.sheets.follow_level(pc.record, level, pc.level)
    for call in act.all(Call.of(campaign)):
        _rename_stakes(call.typed(CalledRoll))
    act.log(Kind.CAMPAIGN, "{who} moved the campaign to the Community Edition.")


def _rename_stakes(called: CalledRoll) -> None:
    for old, new in STAKES.items():
        if called.values.get("stakes") == old:
            called.values = {**called.values, "stakes": new.value}  # type: ignore[typeddict-unknown-key]
            called.label = called.label.replace(f"{old} stakes", f"{new} stakes", 1)
