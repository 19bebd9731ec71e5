"""Putting the ledger right."""

from django.db.models import Max
from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.models import Kind
from campaigns.refusals import Conflict
from characters.models import Award, Character, Nomination
from characters.xp.actions import check_affords, grant, move_xp
from rules.refusal import Refusal
from rules.reliance import rely_on
from rules.schema import whole_number
from sessions.ledger.cells import Cells, set_cells
from sessions.models import Attendance, GameSession
from sessions.scenes.order import placed, put


@action(GMS)
def correct_cell(act: Act, number: int, character: int, value: str, was: str | None = None) -> None:
    """Make a session's XP for one character come to `value`."""
    pc, wanted = act.get(Character, character), whole_number(value.strip() or 0)
    cells = Cells(act.campaign)
    if number not in cells.numbers:
        raise Refusal("The ledger has no session {number}.", number=number)
    held = cells.xp(number, pc.pk)
    if held == wanted:
        return
    if was is not None and whole_number(was.strip() or 0) != held:
        raise Conflict(str(held))
    set_cells(act, {(number, pc): wanted})
    wording = gettext_noop("{who} corrected session {number} for {name}: {before} → {after} XP.")
    act.log(Kind.XP, wording, about=pc, number=number, before=held, after=wanted)


@action(GMS)
def credit_session(act: Act, session: int, character: int) -> None:
    """Give someone who missed a session what everyone who came was given."""
    played, pc = act.get(GameSession, session), act.get(Character, character)
    came = Attendance.of(act.campaign).filter(
        session=played, present=True, character__removed=False
    )
    due = Cells(act.campaign).owed(played.number, pc.pk, came.values_list("character", flat=True))
    if played.stage != GameSession.State.ENDED or not due:
        raise Refusal("{name} is owed nothing for that session.", name=pc.name)
    rely_on(played, "stage")
    grant(act, pc, due, Award.Kind.CATCH_UP, "Credited for a missed session", played.number)
    act.log(
        Kind.XP,
        "{who} credited {name} with {amount} XP for {session}.",
        about=pc,
        amount=due,
        session=played,
    )


@action(GMS)
def remove_session(act: Act, session: int) -> None:
    """It goes with its XP. The other sessions keep their numbers."""
    played, campaign = act.get(GameSession, session), act.campaign
    if played.stage != GameSession.State.ENDED:
        raise Refusal("Only a session that has ended can be removed from the ledger.")
    awards = act.all(Award.of(campaign).filter(session_number=played.number))
    for pk in {award.character_id for award in awards}:
        pc = act.get(Character, pk, removed=True)
        lost = sum(award.amount for award in awards if award.character_id == pk)
        check_affords(pc, -lost)
        move_xp(pc, -lost)
    for row in (
        played,
        *awards,
        *act.all(Attendance.of(campaign).filter(session=played)),
        *act.all(Nomination.of(campaign).filter(session_number=played.number)),
    ):
        row.removed = True
    put(act, placed(act, played.pk), None, None)
    others = GameSession.of(campaign).exclude(pk=played.pk)
    campaign.session_number = others.aggregate(last=Max("number", default=0))["last"]
    act.log(Kind.SESSION, "{who} removed {name}, with its XP.", about=played)
