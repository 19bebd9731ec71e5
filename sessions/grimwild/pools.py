"""The GM's pools: setting one up, rolling it, and what its card offers."""

from collections.abc import Sequence
from typing import Any, Literal

from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.arguments import DiceCount, FilledName
from campaigns.games import GRIMWILD
from campaigns.models import Kind
from campaigns.refusals import Forbidden, Missing, checking_input
from characters.grimwild.sheets import settings_of
from characters.models import Character
from rules.grimwild import pools, uses, wards
from rules.grimwild.books import Book
from rules.grimwild.challenges import (
    BONUS_SUSPENSE,
    Challenge,
    PoolKind,
    check_challenge,
    lines,
    read_linked,
    ritual,
)
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Stat
from rules.refusal import Refusal
from rules.reliance import rely_on
from rules.schema import Note, Sentence, remark
from sessions.models import Pool, Prep, Roll, Stage
from sessions.rolls.actions import announce, follow, lapse, own_roll, place, unfinished
from sessions.rolls.records import PoolCard

SMITE = ("talents", "oathsworn", "trackers", "smite")
PRESSED = gettext_noop("The GM spent suspense to remove a die.")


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
    book, owner = settings_of(act.campaign).book, act.get(Prep, faction) if faction else None
    written, phases = read_linked(text, book)
    kind = PoolKind.GOAL if owner else PoolKind.CHALLENGE if written.challenge else kind
    if kind is PoolKind.CHALLENGE:
        check_challenge(written.dice, phases, book)
    pool = new_pool(
        act,
        written.name,
        kind,
        written.dice,
        Challenge(own_secret=bool(owner) and hidden, phases=phases),
        suspense=BONUS_SUSPENSE * (kind is PoolKind.CHALLENGE),
        hidden=hidden or bool(owner and owner.hidden),
        faction=owner,
    )
    act.log(
        Kind.PLAY,
        "{who} set up {dice}d {name}.",
        subject=pool,
        name=pool.title,
        dice=pool.written_dice.removesuffix("d"),
    )


def ritual_sizes(book: Book) -> list[int]:
    return sorted({*book.pool_sizes, 6})


@action(GMS, GRIMWILD)
def begin_ritual(
    act: Act, name: FilledName, source: FilledName, anchors: Note, dice: Literal[2, 4, 6, 8]
) -> None:
    if dice not in ritual_sizes(settings_of(act.campaign).book):
        raise Refusal("A ritual of {dice}d is not in this edition.", dice=dice)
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
        gettext_noop("Greater effect ends a phase of {name}. The next has {dice}d.")
        if pool.next_phase()
        else gettext_noop("Greater effect: {name} is down to {dice}d.")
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
    book = settings_of(act.campaign).book
    if by and card.roll.nothing_dropped and not pools.can_be_pressed(card.roll, book):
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
    if pool.next_phase():
        card.goes_on = True
        card.remarks.append(remark("That phase is over. The next has {dice}d.", dice=pool.dice))
    elif pool.type.is_task:
        card.remarks.append(
            remark("The challenge is won.")
            if pool.type is PoolKind.CHALLENGE
            else remark("It is done.")
        )
    elif pool.typed(Challenge).restarts:
        pool.start_again()
        card.remarks.append(remark("It strikes, and starts again at {dice}d.", dice=pool.size))
    elif pool.challenge.timer_of:
        card.remarks.append(remark("Time has run out."))
    else:
        card.remarks.append(
            remark("The goal is met.") if pool.faction_id else remark("It happens.")
        )


def last_die_is_open(row: Roll, pool: Pool) -> bool:
    """Whether one more die can still be paid for."""
    card, book = row.typed(PoolCard), settings_of(row.campaign).book
    return pools.can_be_pressed(card.roll, book) and pool.dice == card.left and not card.taken


def gm_may_press(pool: Pool, book: Book) -> bool:
    """Where any pool can be pressed, a task pool is the player's alone."""
    return not (book.any_pool_can_be_pressed and pool.type.is_task)


def smite_left(sheet: Sheet) -> int:
    return next((tracker.value for path, _, tracker in sheet.all_trackers() if path == SMITE), 0)


def _check_offered(row: Roll, pool: Pool, key: str) -> None:
    if not row.is_current or pool.lost:
        raise Refusal("That roll is over, and offers nothing more.")
    if key == "secondary" and not row.typed(PoolCard).roll.nothing_dropped:
        raise Refusal("A die was dropped, so there is no secondary effect.")
    book = settings_of(row.campaign).book
    if key == "smite" and row.typed(PoolCard).goes_on:
        raise Refusal("That phase is over, and nothing carries over to the next.")
    if key != "smite" and not last_die_is_open(row, pool):
        if book.any_pool_can_be_pressed:
            raise Refusal("That choice is made, or the pool has lost a die.")
        raise Refusal("That last die is no longer in question.")
    if key == "suspense" and not gm_may_press(pool, book):
        raise Refusal("Suspense removes no die from a task pool. Its player may push or pivot.")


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
    any_die = settings_of(act.campaign).book.any_pool_can_be_pressed
    if key == "suspense":
        if not act.viewer.is_gm:
            raise Forbidden("Only a GM can do that.")
        spend_suspense(act)
        said = remark(PRESSED) if any_die else remark("The GM spent suspense on the last die.")
    elif pc is None or not pool.dice:
        raise Missing
    elif key == "secondary":
        said = remark(
            gettext_noop("{name} pivots, for a secondary effect.")
            if any_die
            else gettext_noop("{name} takes a secondary effect."),
            name=pc,
        )
    elif key == "smite":
        uses.use_tracker(pc.typed(Sheet), SMITE)
        said = remark("{name} smites off 1 more die.", name=pc)
    elif key == "push" and stat:
        said = remark(
            gettext_noop("{name} pushed to remove a die: {damage}.")
            if any_die
            else gettext_noop("{name} pushed for the last die: {damage}."),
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
