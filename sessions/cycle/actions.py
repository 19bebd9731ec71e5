"""A session's life: planned, started, attended and ended, or entered afterwards."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from django.db.models import Max
from pydantic import Field

from campaigns.acting import GMS, Act, action
from campaigns.actions.momentum import reset_for_session
from campaigns.log.sentences import clause, clauses
from campaigns.models import Kind
from campaigns.zones import Day, Lately
from characters.models import Character
from characters.party import played_and_active, whole_party
from characters.xp.actions import names
from rules.refusal import Refusal
from rules.schema import Name
from sessions.cycle.paying import pay_extras, pay_for_playing, pay_for_questions, pay_nominations
from sessions.games import session_rules, staging_of
from sessions.handouts.actions import clear_screens
from sessions.ledger.attending import correct_attendance
from sessions.models import Attendance, Call, GameSession
from sessions.rolls.actions import close_rolls
from sessions.scenes.order import carry_over, placed, put, unplayed
from sessions.schedule.due import cannot_come, session_due
from sessions.schedule.repeating import keep_planned
from sessions.story.drafting import draft_write_up

State = GameSession.State
MAX_SESSION = 9999


def current(act: Act) -> GameSession:
    found = act.all(GameSession.of(act.campaign).filter(stage=State.OPEN))
    if not found:
        raise Refusal("No session is under way.")
    return found[0]


def attendances(act: Act, session: GameSession) -> dict[int, Attendance]:
    return {
        each.character_id: each
        for each in act.all(Attendance.of(act.campaign).filter(session=session))
    }


def take_attendance(
    act: Act, session: GameSession, present: Sequence[int] | None
) -> list[Character]:
    """Record who came, and return them. Without a list, all came who aren't marked absent."""
    party, known = whole_party(act), attendances(act, session)
    for pc in party:
        was_here = pc.pk in known and known[pc.pk].present
        row = known.get(pc.pk) or act.add(Attendance(session=session, character=pc))
        known[pc.pk] = row
        row.present = row.present if present is None else pc.pk in present
        if row.present and not was_here and session.stage == State.OPEN:
            staging_of(act.campaign).arrive(act, pc)
    return [pc for pc in party if known[pc.pk].present]


@action(GMS)
def start_session(
    act: Act,
    number: Annotated[int, Field(ge=1, le=MAX_SESSION)] | None = None,
    present: Sequence[int] | None = None,
    title: Name = "",
    planned: int | None = None,
) -> None:
    """`planned` is the session that this is, or 0 for an extra one. Left out, whichever is due."""
    campaign, rules = act.campaign, session_rules(act.campaign.game)
    number = _next_number(act, number)
    session = _starting(act, planned)
    session.number, session.stage, session.at, session.on = number, State.OPEN, act.now, None
    session.title, session.secret_title = title or session.title or session.secret_title, ""
    session.start_seq = act.next_seq
    _pass_over_missed(act, session)
    keep_planned(act)
    session.recap_open = rules.has_recap and number > 1
    campaign.session_number, campaign.session_open = number, True
    if present is None and (out := cannot_come(session)):
        present = [pc.pk for pc in whole_party(act) if pc.seat_id not in out]
    take_attendance(act, session, present)
    for pc in whole_party(act):
        rules.start(act, pc)
    reset_for_session(act)
    if opening := rules.open_session(act):
        act.log(Kind.SESSION, "{who} started {name}. {opening}", about=session, opening=opening)
    else:
        act.log(Kind.SESSION, "{who} started {name}.", about=session)


def _starting(act: Act, planned: int | None) -> GameSession:
    if planned is None and (due := session_due(act.campaign, act.campaign.day_of(act.now))):
        planned = due.pk
    session = act.get(GameSession, planned) if planned else act.add(GameSession())
    if session.stage != State.PLANNED:
        raise Refusal("{name} has been played already.", name=str(session))
    return session


def _pass_over_missed(act: Act, session: GameSession) -> None:
    """A repeat's nights that went by unplayed go, and leave their scenes to this one."""
    today = act.campaign.day_of(act.now)
    for missed in reversed(act.all(GameSession.planned(act.campaign).filter(repeats=True))):
        if missed != session and missed.day and missed.day < today:
            missed.removed = True
            put(act, unplayed(act, missed), session.pk, next(iter(placed(act, session.pk)), None))


@action(GMS)
def set_attendance(act: Act, session: int, present: Sequence[int]) -> None:
    played, moved = act.get(GameSession, session), ""
    if played.stage == State.ENDED:
        came, xp = correct_attendance(act, played, present)
        moved = ", ".join(f"{pc.name} {change:+}" for pc, change in xp.items())
    else:
        came = take_attendance(act, played, present)
    if act.changed:
        act.log(
            Kind.SESSION,
            "Present in {name}: {party}. {xp}",
            about=played,
            cause=played.start_seq,
            party=names(came),
            xp=moved and clause("XP: {totals}.", totals=moved),
        )


@action()
def arrive(act: Act, character: int) -> None:
    """Someone who was marked absent has come after all."""
    pc = played_and_active(act, character)
    if not act.campaign.session_open:
        raise Refusal("No session is under way.")
    session = current(act)
    row = attendances(act, session).get(pc.pk)
    if row is None or row.present:
        raise Refusal("{name} is here already.", name=pc.name)
    row.present = True
    staging_of(act.campaign).arrive(act, pc)
    act.log(Kind.SESSION, "{name} has arrived.", about=pc, cause=session.start_seq)


@action(GMS)
def end_session(
    act: Act,
    number: int | None = None,
    present: Sequence[int] | None = None,
    bonus: Sequence[int] = (),
    reason: Name = "",
    answers: Mapping[str, Sequence[int]] | None = None,
    nominations: Sequence[int] = (),
) -> None:
    """`number` is the session that the GM meant, so that a second tab can't end the next one."""
    if not act.campaign.session_open or number not in (None, act.campaign.session_number):
        raise Refusal("That session has ended already.")
    session, rules = current(act), session_rules(act.campaign.game)
    close_rolls(act)
    came = take_attendance(act, session, present)
    clear_screens(act)
    recap = rules.finish_recap(act) if session.recap_open else ""
    earners = [pc for pc in came if rules.earns_xp(pc)]
    paid = pay_for_playing(act, session, earners, bonus, reason)
    extras = pay_extras(act, session, came)
    nominated = pay_nominations(act, session, nominations)
    answered = pay_for_questions(act, session, answers or {})
    for pc in whole_party(act):
        rules.end(act, pc)
    for call in act.all(Call.of(act.campaign)):
        call.removed = True
    session.write_up = session.write_up or draft_write_up(act, session)
    carry_over(act, session)
    session.stage, act.campaign.session_open = State.ENDED, False
    act.log(
        Kind.SESSION,
        "{who} ended {name}. {paid} {answered} {recap}",
        about=session,
        paid=clauses(paid, *extras, *nominated),
        answered=answered,
        recap=recap,
    )


@action(GMS)
def record_session(
    act: Act,
    at: Lately | None,
    present: Sequence[int],
    title: Name = "",
    bonus: Sequence[int] = (),
    reason: Name = "",
    on: Day | None = None,
) -> None:
    """Enter a session that was played away from here. It pays XP, and resets nothing."""
    number = act.campaign.session_number = _next_number(act, None)
    session = act.add(
        GameSession(
            number=number, title=title, at=at or (None if on else act.now), on=on, stage=State.ENDED
        )
    )
    came = take_attendance(act, session, present)
    paid = pay_for_playing(act, session, came, bonus, reason)
    act.log(Kind.SESSION, "{who} entered {name}. {paid}", about=session, paid=paid)


def _next_number(act: Act, number: int | None) -> int:
    campaign = act.campaign
    if campaign.session_open:
        raise Refusal("Session {number} is under way already.", number=campaign.session_number)
    last = GameSession.of(campaign).aggregate(last=Max("number", default=0))["last"]
    if number is not None and number <= last:
        raise Refusal("Session {number} has been played already.", number=number)
    return number or int(last) + 1
