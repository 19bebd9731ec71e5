"""Rolling pools: the GM's, and those on a sheet."""

from collections.abc import Sequence
from typing import Any, Literal

from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.arguments import DiceCount, FilledName
from campaigns.games import GRIMWILD
from campaigns.models import Kind
from campaigns.refusals import Forbidden, Missing, checking_input
from characters.grimwild.sheets import own_sheet
from characters.models import Character
from rules.grimwild import pools, uses, wards
from rules.grimwild.challenges import BONUS_SUSPENSE, Challenge, PoolKind, lines, read_pool, ritual
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Stat
from rules.grimwild.trackers import Tracked
from rules.refusal import Refusal
from rules.reliance import rely_on
from rules.schema import Note, Path, Sentence, find, remark
from sessions.models import Pool, Prep, Roll, Stage
from sessions.rolls.actions import announce, follow, lapse, own_roll, place, unfinished
from sessions.rolls.records import PoolCard

SMITE = ("talents", "oathsworn", "trackers", "smite")


def new_pool(
    act: Act,
    name: str,
    kind: PoolKind,
    dice: int,
    challenge: Challenge | None = None,
    **columns: Any,
) -> Pool:
    pool = Pool(name=name, kind=kind, dice=dice, size=dice, **columns)
    pool.record = challenge or Challenge()
    return act.add(pool)


def spend_suspense(act: Act) -> None:
    if act.campaign.suspense < 1:
        raise Refusal("That costs 1 suspense, and there is none left.")
    act.campaign.suspense -= 1


@action(GMS, GRIMWILD)
def add_pool(
    act: Act,
    text: Sentence,
    kind: PoolKind = PoolKind.TASK,
    hidden: bool = False,
    faction: int | None = None,
) -> None:
    written, owner = read_pool(text), act.get(Prep, faction) if faction else None
    kind = PoolKind.GOAL if owner else PoolKind.CHALLENGE if written.challenge else kind
    pool = new_pool(
        act,
        written.name,
        kind,
        written.dice,
        Challenge(own_secret=bool(owner) and hidden),
        suspense=BONUS_SUSPENSE * (kind is PoolKind.CHALLENGE),
        hidden=hidden or bool(owner and owner.hidden),
        faction=owner,
    )
    act.log(
        Kind.PLAY, "{who} set up {dice}d {name}.", subject=pool, name=pool.title, dice=pool.dice
    )


@action(GMS, GRIMWILD)
def begin_ritual(
    act: Act, name: FilledName, source: FilledName, anchors: Note, dice: Literal[4, 6, 8]
) -> None:
    with checking_input("anchors"):
        rites = ritual(source, lines(anchors))
    pool = new_pool(act, name, PoolKind.CHALLENGE, dice, rites, suspense=BONUS_SUSPENSE)
    act.log(
        Kind.PLAY,
        "The ritual {name} begins, drawing on {source}.",
        about=pool,
        subject=pool,
        source=source,
    )


@action(GMS, GRIMWILD)
def roll_pool(act: Act, pool: int, drop_first: DiceCount = 0, faces: Sequence[int] = ()) -> None:
    throw_pool(act, act.get(Pool, pool), drop_first=drop_first, faces=faces)


def roll_after_action(act: Act, pool: Pool, action_roll: Roll, drop_first: int) -> None:
    pc = act.find(Character, action_roll.character_id)
    throw_pool(act, pool, drop_first=drop_first, cause=action_roll.seq, by=pc)


def take_greater_effect(act: Act, pool: Pool, cause: int) -> None:
    """House rule: picked after the pool was rolled, it removes a die from the pool as it stands."""
    pool.dice -= 1
    wording = (
        gettext_noop("Greater effect: {name} is down to {dice}d.")
        if pool.dice
        else gettext_noop("Greater effect takes the last die of {name}.")
    )
    act.make_final()
    act.log(Kind.PLAY, wording, about=pool, subject=pool, cause=cause, dice=pool.dice)


def throw_pool(
    act: Act,
    pool: Pool,
    *,
    drop_first: int = 0,
    faces: Sequence[int] = (),
    cause: int | None = None,
    by: Character | None = None,
) -> None:
    """`by` is the PC whose action advanced it."""
    if pool.lost:
        pool.check_open()
    lapse(act, unfinished(act, card="pool", pool=pool))
    card = PoolCard(
        roll=pools.roll_pool(pool.dice, act.throw(faces), drop_first=drop_first),
    )
    rely_on(pool, "dice")
    rely_on(pool, "lost")
    pool.dice = card.roll.left
    if by and card.roll.nothing_dropped and not card.roll.last_die_survived:
        card.remarks.append(remark("Nothing dropped, so {name} gains a secondary effect.", name=by))
    _note_depletion(pool, card)
    by = None if pool.hidden else by
    row = place(act, "pool", card, by, pool=pool, stage=Stage.LOCKED, real_dice=bool(faces))
    if pool.hidden:
        row.seat = None
    announce(act, row, "{name} was rolled", subject=pool, cause=cause, name=pool.title)


def _note_depletion(pool: Pool, card: PoolCard) -> None:
    if pool.dice:
        return
    if pool.type.is_task:
        card.remarks.append(
            remark("The challenge is won.")
            if pool.type is PoolKind.CHALLENGE
            else remark("It is done.")
        )
    elif pool.typed(Challenge).restarts:
        pool.dice = pool.size
        card.remarks.append(remark("It strikes, and starts again at {dice}d.", dice=pool.size))
    elif pool.challenge.timer_of:
        card.remarks.append(remark("Time has run out."))
    else:
        card.remarks.append(
            remark("The goal is met.") if pool.faction_id else remark("It happens.")
        )


def last_die_is_open(row: Roll, pool: Pool) -> bool:
    card = row.typed(PoolCard)
    return card.roll.last_die_survived and pool.dice == 1 and not card.taken


def smite_left(sheet: Sheet) -> int:
    return next((tracker.value for path, _, tracker in sheet.all_trackers() if path == SMITE), 0)


def _check_offered(row: Roll, pool: Pool, key: str) -> None:
    if not row.is_current or pool.lost:
        raise Refusal("That roll is over, and offers nothing more.")
    if key == "secondary" and not row.typed(PoolCard).roll.nothing_dropped:
        raise Refusal("A die was dropped, so there is no secondary effect.")
    if key != "smite" and not last_die_is_open(row, pool):
        raise Refusal("That last die is no longer in question.")


@action(game=GRIMWILD)
def settle_pool(act: Act, roll: int, key: str, stat: Stat | None = None) -> None:
    """Take one of a pool card's offers: secondary, push, suspense or smite."""
    row = own_roll(act, roll, "pool")
    card, pool, pc = (
        row.typed(PoolCard),
        act.get(Pool, row.pool_id),
        act.find(Character, row.character_id),
    )
    _check_offered(row, pool, key)
    if key == "suspense":
        if not act.viewer.is_gm:
            raise Forbidden("Only a GM can do that.")
        spend_suspense(act)
        said = remark("The GM spent suspense on the last die.")
    elif pc is None or not pool.dice:
        raise Missing
    elif key == "secondary":
        said = remark("{name} takes a secondary effect.", name=pc)
    elif key == "smite":
        uses.use_tracker(pc.typed(Sheet), SMITE)
        said = remark("{name} smites off 1 more die.", name=pc)
    elif key == "push" and stat:
        said = remark(
            "{name} pushed for the last die: {damage}.",
            name=pc,
            damage=wards.strike(pc.typed(Sheet), stat, chosen=True),
        )
    else:
        raise Refusal("Choose a stat to mark.")
    card.taken.append(key)
    card.remarks.append(said)
    if key != "secondary":
        pool.dice -= 1
        _note_depletion(pool, card)
    act.make_final()
    follow(act, row, "{said}", said=said.model_dump())


@action(game=GRIMWILD)
def roll_tracker(
    act: Act, character: int, at: Path, drop_first: DiceCount = 0, faces: Sequence[int] = ()
) -> None:
    pc, sheet = own_sheet(act, character)
    if at[0] == "conditions":
        condition = find(sheet.conditions, at[-1])
        card = PoolCard(
            roll=pools.roll_pool(condition.pool or 0, act.throw(faces), drop_first=drop_first)
        )
        rely_on(condition, "pool")
        condition.pool, label = card.roll.left, condition.name
    else:
        card = PoolCard(roll=uses.roll_tracker(sheet, at, act.throw(faces), drop_first=drop_first))
        label = Tracked.title(*uses.find_tracker(sheet, at))
        if at[-1] == "wild-shape":
            card.remarks.append(
                remark("The change fails.") if card.roll.depleted else remark("The change takes.")
            )
        if uses.refill_if_spent(sheet, at, pc.level):
            card.remarks.append(remark("It ran out, and starts again."))
    announce(
        act, place(act, "pool", card, pc, real_dice=bool(faces)), "{name} rolled {pool}", pool=label
    )
