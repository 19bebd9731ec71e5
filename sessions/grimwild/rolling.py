"""A Grimwild roll, from the throw to its last offer."""

from collections.abc import Sequence
from typing import Annotated, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import Field

from campaigns.acting import GMS, UNSAID, Act, action
from campaigns.actions.momentum import players
from campaigns.arguments import DiceCount
from campaigns.games import GRIMWILD
from campaigns.models import Kind as Log
from characters.models import Character
from characters.party import played_and_active, whole_party
from rules.dice import RealDice
from rules.grimwild import aftermath, rolls, throwing, wards
from rules.grimwild.effects import Cost, Timing
from rules.grimwild.gathering import IMPOSSIBLE
from rules.grimwild.options import options
from rules.grimwild.rolls import Request, Roller, Source
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Kind, Stat
from rules.limits import MAX_THORNS
from rules.refusal import Refusal
from rules.schema import Sentence, remark
from sessions.grimwild.pools import roll_after_action, take_greater_effect
from sessions.grimwild.rollers import acting
from sessions.grimwild.warding import last_to_change
from sessions.models import Call, Pool, Roll, Stage
from sessions.rolls.actions import (
    announce,
    answer_call,
    call_for,
    follow,
    make_way,
    own_roll,
    place,
    restage,
    standing,
)
from sessions.rolls.records import CalledRoll, Montage

AIMED = gettext_noop("Aimed at {pool}.")
WORDINGS = {
    Kind.ACTION: gettext_noop("{name} rolled {what}"),
    Kind.INTERRUPT: gettext_noop("{name} interrupted with {what}"),
    Kind.DEFENSE: gettext_noop("{name} defended with {what}"),
    Kind.COVER: gettext_noop("{name} covered {ally}"),
    Kind.MONTAGE: gettext_noop("{name} rolled a montage"),
    Kind.STORY: gettext_noop("{name} made a story roll"),
    Kind.DROPPED: gettext_noop("{name} is dropped, and rolled for it"),
}


@action(game=GRIMWILD)
def roll_stat(
    act: Act,
    character: int,
    stat: Stat,
    pool: int | None = None,
    difficulty: Annotated[int, Field(ge=0, le=MAX_THORNS)] = 0,
    spark: DiceCount = 0,
    panache: DiceCount = 0,
    quarry: bool = False,
) -> None:
    request = Request(stat=stat, difficulty=difficulty, spark=spark, panache=panache, quarry=quarry)
    _roll(act, played_and_active(act, character), request, pool=pool)


@action(game=GRIMWILD)
def roll(
    act: Act,
    character: int,
    request: Request,
    faces: Sequence[int] = (),
    thorn_faces: Sequence[int] = (),
    pool: int | None = None,
    secret: bool = False,
    call: int | None = None,
) -> None:
    real = RealDice({6: faces, 8: thorn_faces}) if faces or thorn_faces else None
    _roll(act, played_and_active(act, character), request, real, pool, secret, call)


@action(GMS, GRIMWILD)
def story_roll(
    act: Act,
    odds: Annotated[int, Field(ge=1, le=3)] = 2,
    note: Sentence = "",
    faces: Sequence[int] = (),
    secret: bool = False,
) -> None:
    real = RealDice({6: faces}) if faces else None
    _roll(act, None, Request(kind=Kind.STORY, odds=odds, note=note), real, secret=secret)


@action(game=GRIMWILD)
def roll_surge(act: Act, roll: int) -> None:
    row = own_roll(act, roll, "roll")
    record = row.typed(rolls.Roll)
    if not aftermath.owes_surge(record):
        raise Refusal("That roll has no surge left to settle.")
    lock(act, row)
    record.taken.append("surge")
    restage(row)
    pc = played_and_active(act, row.character_id)
    held = {option.key for option in options(pc.typed(Sheet), Kind.STORY, Timing.BEFORE)}
    talents = [key for key in aftermath.surge_options(record) if key in held]
    request = Request(kind=Kind.STORY, move=_("Wild surge"), options=talents)
    _throw(act, pc, request, cause=row.seq, secret=row.hidden)


def _roll(
    act: Act,
    pc: Character | None,
    request: Request,
    real: RealDice | None = None,
    pool: int | None = None,
    secret: bool = False,
    call: int | None = None,
) -> None:
    if pc and request.kind is Kind.DROPPED:
        wards.check_dropped_roll(pc.typed(Sheet))
        answer_call(act, call, pc)
        _throw(act, pc, request, real, secret=secret, cause=last_to_change(pc, "dropped"))
        return
    called = act.find(Call, call)
    values = called.typed(CalledRoll).values if called else {}
    if called and called.is_earned:
        # An Extra Attack keeps its target, whatever the tray says.
        pool, request.attack = values.get("pool"), True
    target = _target(act, request, pool, called=bool(called))
    make_way(act, pc, call)
    if called and called.is_earned:
        # The first hit's pool falls first.
        for first in act.all(Roll.of(act.campaign).filter(seq=called.cause or 0)):
            _carry_on(act, first, at_once=True)
    if target and not target.can_be_aimed_at:
        # Their last roll has just finished it. They see that, and this one isn't wasted.
        if not called:
            return
        target = None
    answer_call(act, call, pc)
    group = act.find(Roll, values.get("group"))
    _throw(act, pc, request, real, target, secret, called.cause if called else None, group)


def _target(act: Act, request: Request, pool: int | None, *, called: bool) -> Pool | None:
    if not pool or request.kind.family in (Kind.STORY, Kind.DEFENSE):
        return None
    target = act.find(Pool, pool)
    if target and target.can_be_aimed_at and target.is_visible(act.viewer):
        return target
    if called:
        return None
    raise Refusal("{pool} is no task that is still open.", pool=act.get(Pool, pool).name)


def check_ally(request: Request) -> None:
    if request.ally is None and request.kind is Kind.COVER:
        raise Refusal("Choose whom you cover.")
    if request.ally is None and request.treats:
        raise Refusal("Choose whom you treat.")


def _throw(
    act: Act,
    pc: Character | None,
    request: Request,
    real: RealDice | None = None,
    target: Pool | None = None,
    secret: bool = False,
    cause: int | None = None,
    group: Roll | None = None,
) -> None:
    check_ally(request)
    ally = act.get(Character, request.ally) if request.ally else None
    roller = acting(act, pc, real)
    request.stakes = request.stakes or roller.settings.rules.stakes
    record = throwing.throw(roller, request)
    roller.dice = act.throw()
    if target and not target.hidden:
        record.remarks.insert(0, remark(AIMED, pool=target.name))
    row = place(
        act,
        "roll",
        record,
        pc,
        stage=Stage.OPEN,
        pool=target,
        group=group,
        real_dice=real is not None,
        hidden=secret,
        odds="" if record.automatic else " ".join(str(int(n)) for n in record.chances.values()),
        first_result=record.outcome,
    )
    if not _could_change(act, roller, record):
        _lock(act, row, roller)
    _report(act, row)
    base = next((die.label for die in record.dice if die.source in (Source.BASE, Source.POOL)), "")
    announce(
        act,
        row,
        _wording(record, is_extra=bool(cause) and request.attack),
        cause=cause,
        what=request.move or base or ", ".join(stat.label for stat in record.stats),
        ally=ally or "an ally",
        name=pc or act.seat or act.actor.name,
    )
    _carry_on(act, row)


def _wording(record: rolls.Roll, *, is_extra: bool) -> str:
    request = record.request
    if is_extra:
        return gettext_noop("{name} made an Extra Attack with {what}")
    if request.treats and request.kind is Kind.ACTION:
        return gettext_noop("{name} treated {ally} with {what}")
    if request.move and request.kind is Kind.ACTION and "spell" in record.tags:
        return gettext_noop("{name} cast {what}")
    if request.move and request.kind in (Kind.STORY, Kind.MONTAGE):
        return WORDINGS[Kind.ACTION]
    return WORDINGS[request.kind]


def _could_change(act: Act, roller: Roller, record: rolls.Roll) -> bool:
    """Whether a reroll, a friend's Support or a late talent could still reach this roll."""
    purse = roller.purse
    if (
        purse
        and throwing.unused_aspects(roller, record)
        and (purse.points or any(seat.momentum for seat in players(act)))
    ):
        return True
    sheets = [pc.typed(Sheet) for pc in whole_party(act) if pc.pk != roller.character]
    return any(
        throwing.late_options(sheet, record, own=sheet is roller.sheet)
        for sheet in [roller.sheet, *sheets]
    )


def _lock(act: Act, row: Roll, roller: Roller) -> None:
    record = row.typed(rolls.Roll)
    if not record.locked:
        aftermath.lock(roller, record)
        act.campaign.suspense += aftermath.suspense_due(record)
        row.stage = Stage.LOCKED


def _report(act: Act, row: Roll) -> None:
    """Tell a group montage how this PC's part of it stands."""
    if group := act.find(Roll, row.group_id):
        for member in group.typed(Montage).members:
            if member.character == row.character_id:
                record = row.typed(rolls.Roll)
                member.outcome, member.has_six = record.outcome, bool(record.sixes)
                member.pools_sixes = any(use.key == "teamwork.montage" for use in record.uses)


def _carry_on(act: Act, row: Roll, *, at_once: bool = False) -> None:
    """Roll the task pool once the dice are final. A critical's waits for its bonus, if it can."""
    record = row.typed(rolls.Roll)
    due = record.locked and record.outcome.succeeds and "pool" not in record.taken
    pool = act.find(Pool, row.pool_id)
    if pool and due and (at_once or not aftermath.bonuses_left(record)) and pool.can_be_aimed_at:
        record.taken.append("pool")
        # The pool's own row on the card names it from here on.
        record.remarks = [each for each in record.remarks if each.wording != AIMED]
        restage(row)
        roll_after_action(act, pool, row, record.greater_effects)


def _roller(act: Act, row: Roll, faces: Sequence[int] = ()) -> Roller:
    return acting(act, act.find(Character, row.character_id), act.throw(faces))


def lock(act: Act, row: Roll) -> None:
    if row.stage == Stage.OPEN:
        roller = _roller(act, row)
        _lock(act, row, roller)
        follow(act, row, "{who} kept the roll.")
        _carry_on(act, row)


def keep(act: Act, row: Roll) -> None:
    lock(act, row)
    _carry_on(act, row, at_once=True)


def lapse(act: Act, row: Roll) -> None:
    roller = _roller(act, row)
    _lock(act, row, roller)
    aftermath.lapse(roller, row.typed(rolls.Roll))
    if row.pool_id:
        follow(act, row, UNSAID)
        _carry_on(act, row, at_once=True)
        record = row.typed(rolls.Roll)
        if record.outcome.succeeds and "pool" not in record.taken:
            record.taken.append("pool")  # someone else finished it first


@action(game=GRIMWILD)
def take_offer(act: Act, roll: int, key: str) -> None:
    row = own_roll(act, roll, "roll")
    roller, record = _roller(act, row), row.typed(rolls.Roll)
    _lock(act, row, roller)
    offer, pool = aftermath.take(roller, record, key), act.find(Pool, row.pool_id)
    if key == "extra":
        _call_extra_attack(act, row, roller, pool)
    points = key in ("momentum", "point", "tension")
    follow(
        act,
        row,
        "{name} chose: {offer}.",
        kind=Log.MOMENTUM if points else Log.ROLL,
        offer=offer.label.model_dump(),
    )
    if key == "bonus-greater" and "pool" in record.taken and pool and pool.can_be_aimed_at:
        take_greater_effect(act, pool, row.seq)
    _carry_on(act, row)


def _call_extra_attack(act: Act, row: Roll, roller: Roller, pool: Pool | None) -> None:
    """The same kind of roll again: its move and its free talents, but nothing that was bought."""
    if pool and not pool.can_be_aimed_at:
        raise Refusal("{pool} is finished, so there is nothing to attack again.", pool=pool.name)
    asked = row.typed(rolls.Roll).request
    needed_potency = asked.difficulty >= IMPOSSIBLE and roller.sheet.book.caps_difficulty
    again = [
        option.key
        for option in options(roller.sheet, asked.kind, Timing.BEFORE)
        if option.key in asked.options and (option.sets_base or option.effect.cost == Cost())
    ]
    call_for(
        act,
        act.find(Character, row.character_id),
        "Extra Attack",
        cause=row.seq,
        stat=asked.stat,
        options=",".join(again),
        move=asked.move,
        difficulty=0 if needed_potency else asked.difficulty,
        **{"quarry": True} if asked.quarry else {},
        stakes=asked.stakes,
        attack=True,
        pool=row.pool_id,
    )


@action(game=GRIMWILD)
def reroll(act: Act, roll: int, index: int, aspect: str, faces: Sequence[int] = ()) -> None:
    row = own_roll(act, roll, "roll")
    roller, record = _roller(act, row, faces), row.typed(rolls.Roll)
    used = throwing.reroll(roller, record, index, aspect)
    record.remarks.append(remark("Rerolled with “{label}”.", label=used.label))
    row.real_dice |= bool(faces)
    _changed(
        act,
        row,
        roller,
        gettext_noop("{name} spent Momentum on “{label}” to reroll a die."),
        label=used.label,
    )


@action(game=GRIMWILD)
def use_late(
    act: Act,
    roll: int,
    character: int,
    key: str,
    index: int | None = None,
    push_stat: Stat | None = None,
    faces: Sequence[int] = (),
) -> None:
    user, row = played_and_active(act, character), standing(act, roll, "roll")
    roller = _roller(act, row, faces)
    option = throwing.use_late(
        roller,
        row.typed(rolls.Roll),
        acting(act, user, roller.dice),
        key,
        index=index,
        push_stat=push_stat,
    )
    row.real_dice |= bool(faces)
    _changed(
        act,
        row,
        roller,
        gettext_noop("{name} used {talent} on the roll."),
        about=user,
        talent=option.label,
    )


def _changed(act: Act, row: Roll, roller: Roller, wording: str, **facts: Any) -> None:
    if not _could_change(act, roller, row.typed(rolls.Roll)):
        _lock(act, row, roller)
    _report(act, row)
    follow(act, row, wording, **facts)
    _carry_on(act, row)
