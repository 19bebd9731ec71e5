"""A Grimwild roll, from the throw to its last offer."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from django.utils.translation import gettext_noop
from pydantic import Field

from campaigns.acting import GMS, UNSAID, Act, action
from campaigns.actions.momentum import players
from campaigns.games import GRIMWILD
from campaigns.models import Kind as Log
from campaigns.refusals import checking_input
from characters.models import Character
from characters.party import played, played_and_active, whole_party
from rules.dice import RealDice
from rules.grimwild import aftermath, assisting, rolls, throwing
from rules.grimwild.rolls import Request, Roller, Source
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Kind, Stat
from rules.refusal import Refusal
from rules.schema import Sentence, remark
from sessions.grimwild.pools import roll_after_action
from sessions.grimwild.rollers import acting
from sessions.models import Pool, Roll, Stage
from sessions.rolls.actions import (
    announce,
    answer_call,
    call_for,
    follow,
    make_way,
    own_roll,
    place,
    standing,
)
from sessions.rolls.records import CalledRoll, Montage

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
def roll_stat(act: Act, character: int, stat: Stat) -> None:
    _roll(act, played_and_active(act, character), Request(stat=stat))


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


def _roll(
    act: Act,
    pc: Character | None,
    request: Request,
    real: RealDice | None = None,
    pool: int | None = None,
    secret: bool = False,
    call: int | None = None,
) -> None:
    make_way(act, pc)
    answered = answer_call(act, call, pc)
    target = act.get(Pool, pool) if pool and request.kind.family is not Kind.STORY else None
    if target and not target.can_be_aimed_at:
        raise Refusal("{pool} is no task that is still open.", pool=target.name)
    ally = act.get(Character, request.ally) if request.ally else None
    roller = acting(act, pc, real)
    request.stakes = request.stakes or roller.settings.rules.stakes
    record = throwing.throw(roller, request)
    roller.dice = act.throw()
    if target and not target.hidden:
        record.remarks.insert(0, remark("Aimed at {pool}.", pool=target.name))
    mastery = sum(die.source is Source.MASTERY for die in record.dice)
    group = answered.typed(CalledRoll).values.get("group") if answered else None
    row = place(
        act,
        "roll",
        record,
        pc,
        stage=Stage.OPEN,
        pool=target,
        group=act.find(Roll, int(group)) if group else None,
        real_dice=real is not None,
        hidden=secret,
        odds=""
        if record.automatic
        else f"{len(record.counted)} {len(record.thorns)} {mastery} {int(record.sharp)}",
        first_result=record.outcome,
    )
    if not _could_change(act, roller, record):
        _lock(act, row, roller)
    _report(act, row)
    base = next((die.label for die in record.dice if die.source in (Source.BASE, Source.POOL)), "")
    announce(
        act,
        row,
        WORDINGS[request.kind],
        cause=answered.cause if answered else None,
        what=base or ", ".join(stat.label for stat in record.stats),
        ally=ally or "an ally",
        name=pc or act.seat or act.actor.name,
    )
    _carry_on(act, row, roller)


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
        act.campaign.suspense += aftermath.gives_suspense(record)
        row.stage = Stage.LOCKED


def _report(act: Act, row: Roll) -> None:
    """Tell a group montage how this PC's part of it stands."""
    if group := act.find(Roll, row.group_id):
        for member in group.typed(Montage).members:
            if member.character == row.character_id:
                member.outcome = row.typed(rolls.Roll).outcome


def _carry_on(act: Act, row: Roll, roller: Roller, *, lapsing: bool = False) -> None:
    """Roll the task pool, once the dice are final and any critical bonus is chosen."""
    record = row.typed(rolls.Roll)
    due = record.locked and record.outcome.succeeds and "pool" not in record.taken
    pool = act.find(Pool, row.pool_id)
    if pool and due and (lapsing or not aftermath.bonuses_left(record)) and pool.can_be_aimed_at:
        record.taken.append("pool")
        roll_after_action(act, pool, row, record.greater_effects)


def _roller(act: Act, row: Roll, faces: Sequence[int] = ()) -> Roller:
    return acting(act, act.find(Character, row.character_id), act.throw(faces))


def lock(act: Act, row: Roll) -> None:
    if row.stage == Stage.OPEN:
        roller = _roller(act, row)
        _lock(act, row, roller)
        follow(act, row, "{who} kept the roll.")
        _carry_on(act, row, roller)


def lapse(act: Act, row: Roll) -> None:
    roller = _roller(act, row)
    _lock(act, row, roller)
    aftermath.lapse(roller, row.typed(rolls.Roll))
    if row.pool_id:
        follow(act, row, UNSAID)
        _carry_on(act, row, roller, lapsing=True)


@action(game=GRIMWILD)
def take_offer(act: Act, roll: int, key: str) -> None:
    row = own_roll(act, roll, "roll")
    roller, record = _roller(act, row), row.typed(rolls.Roll)
    _lock(act, row, roller)
    offer = aftermath.take(roller, record, key)
    if key == "extra":
        asked = record.request
        call_for(
            act,
            act.find(Character, row.character_id),
            "Extra Attack",
            cause=row.seq,
            stat=asked.stat or next(iter(record.stats), ""),
            difficulty=asked.difficulty if asked.difficulty < 3 else 0,
            stakes=asked.stakes,
            attack=True,
            pool=row.pool_id,
        )
    points = key in ("momentum", "point", "tension")
    follow(
        act,
        row,
        "{name} chose: {offer}.",
        kind=Log.MOMENTUM if points else Log.ROLL,
        offer=offer.label.model_dump(),
        quiet=not points,
    )
    _carry_on(act, row, roller)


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
    _carry_on(act, row, roller)


@action(game=GRIMWILD)
def assist(
    act: Act,
    character: int,
    to: int,
    text: Sentence = "",
    how: Literal["assist", "buff", "setup"] = "assist",
    option: str = "",
    push_stat: Stat | None = None,
) -> None:
    """`how` is assist, buff (an assist from afar) or setup."""
    pc, leader = played_and_active(act, character), act.get(Character, to)
    helper, sheet = acting(act, pc), leader.typed(Sheet)
    if how == "setup":
        assisting.set_up(helper, sheet, text)
        wording = gettext_noop("{name} set up {leader}. {text}")
    else:
        lent = assisting.assist(
            helper, sheet, text, option=option, through_buff=how == "buff", push_stat=push_stat
        )
        wording = (
            gettext_noop("{name} assists {leader}, and shares the risk. {text}")
            if lent.at_risk
            else gettext_noop("{name} assists {leader} without risk. {text}")
        )
    act.log(Log.ROLL, wording, about=pc, leader=leader, text=text)


@action(GMS, GRIMWILD)
def call_roll(
    act: Act, /, character: int, stat: Stat | None, kind: Kind = Kind.ACTION, **values: object
) -> None:
    pc = played(act, character)
    pool = act.get(Pool, int(str(values["pool"]))) if values.get("pool") else None
    if pool and pool.hidden:
        raise Refusal("Reveal that pool before you ask a player to aim at it.")
    if kind.rolls_a_stat and stat is None:
        raise Refusal("Choose a stat to roll.")
    with checking_input():
        Request.model_validate(
            {key: each for key, each in values.items() if each and key != "pool"}
        )
    difficulty = f"+{values['difficulty']}t" if values.get("difficulty") else ""
    stakes = f"{values['stakes']} stakes" if values.get("stakes") else ""
    what = f"{stat.label} {kind}" if stat and kind.rolls_a_stat else f"{kind.title()} roll"
    label = ", ".join(filter(None, [what, difficulty, stakes, str(values.get("note") or "")]))
    call_for(act, pc, label, None, stat=stat, kind=kind, **values)
    act.log(Log.ROLL, "{who} asks {name} for a roll: {label}.", about=pc, label=label)
