"""The GM's moves, and answering the prompts that rolls give."""

from typing import Literal

from django.utils.translation import gettext_noop

from campaigns.acting import GMS, UNSAID, Act, action
from campaigns.games import GRIMWILD
from campaigns.models import Kind
from campaigns.refusals import Missing
from characters.grimwild.sheets import settings_of
from characters.grimwild.story import pay_spark
from characters.models import Character
from characters.party import whole_party
from rules import momentum
from rules.grimwild import wards
from rules.grimwild.challenges import Challenge, PoolKind, read_linked, starts_with_dice
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Harm, Stakes, Stat
from rules.refusal import Refusal
from rules.schema import Sentence, find
from sessions.foes.actions import show_move
from sessions.games import card_of
from sessions.grimwild.pools import new_pool, spend_suspense, throw_pool
from sessions.grimwild.prompts import HALF_MOVE, WHOLE_MOVE, half_moves_left, prompts_move
from sessions.grimwild.stakes import is_disaster, stakes_of
from sessions.models import Pool, Roll
from sessions.rolls.actions import follow, standing, turn_spotlight


@action(GMS, GRIMWILD)
def make_move(
    act: Act,
    move: str,
    character: int | None = None,
    text: Sentence = "",
    prompted: bool = False,
    pool: int | None = None,
    hit: Stat | Harm | Literal["vex"] | None = None,
) -> None:
    """An impact move costs suspense, the GM's or a `pool`'s own, unless it was `prompted`."""
    book = settings_of(act.campaign).book
    if move not in book.moves.by_key:
        raise Missing
    made, pc = book.moves.by_key[move], act.get(Character, character) if character else None
    if pc is None and (made.needs_pc or hit):
        raise Refusal("Choose the PC that this move is for.")
    if made.suspense < 0 and not prompted:
        _pay_for_move(act, pool)
    act.campaign.suspense += max(0, made.suspense)
    turn_spotlight(act, pc)
    sparked = whole_party(act) if made.sparks == "party" else [pc] if pc and made.sparks else []
    wording = (
        gettext_noop("{who} made the move {move}, on {name}. {text} {spark}")
        if pc
        else gettext_noop("{who} made the move {move}. {text} {spark}")
    )
    entry = act.log(
        Kind.PLAY, wording, about=pc, move=made.name, text=text, spark=pay_spark(sparked)
    )
    if pc and hit:
        dealt = str(wards.strike(pc.typed(Sheet), hit)) or "vexed"
        act.log(Kind.SHEET, "{name}: {damage}.", about=pc, cause=entry.seq, damage=dealt)


def _pay_for_move(act: Act, pool: int | None) -> None:
    if not pool:
        spend_suspense(act)
        return
    if not settings_of(act.campaign).book.bonus_suspense_buys_any_move:
        raise Refusal("In this edition, a challenge’s suspense buys only its own moves.")
    challenge = _still_open(act, pool)
    if not challenge.suspense:
        raise Refusal("{name} has no suspense of its own left.", name=challenge.name)
    challenge.suspense -= 1


def _answer(act: Act, roll: int, half_moves: int = WHOLE_MOVE) -> Roll:
    row = standing(act, roll, act.get(Roll, roll).card)
    if not half_moves_left(row):
        raise Refusal("That roll has been answered already, or calls for no answer.")
    if half_moves_left(row) < half_moves:
        raise Refusal("Half of that move is made, so only a mark or vex is left of it.")
    card_of(row).lock(act, row)
    row.half_moves += half_moves
    return row


@action(GMS, GRIMWILD)
def bank_suspense(act: Act, roll: int) -> None:
    row = act.get(Roll, roll)
    if not prompts_move(row, act.find(Pool, row.pool_id)):
        raise Refusal("That roll prompts no impact move to pass up.")
    _answer(act, roll)
    act.campaign.suspense += 1
    follow(
        act,
        row,
        "{who} passed up an impact move, and banked 1 suspense.",
        kind=Kind.PLAY,
        about=None,
        quiet=False,
    )


@action(GMS, GRIMWILD)
def answer_with_damage(
    act: Act,
    roll: int,
    to: int,
    hit: Stat | Harm | Literal["vex"],
    dire: bool = False,
    second: Harm | None = None,
) -> None:
    """`hit` is a stat to mark, a harm, or vex. High stakes deal a `second` harm."""
    is_low = isinstance(hit, Stat) and stakes_of(act.get(Roll, roll)) is Stakes.LOW
    row = _answer(act, roll, WHOLE_MOVE if is_low or isinstance(hit, Harm) else HALF_MOVE)
    pc = act.get(Character, to)
    sheet, disaster = pc.typed(Sheet), is_disaster(row)
    dealt = ", then ".join(
        str(wards.strike(sheet, each, dire=dire, disaster=disaster)) or "vexed"
        for each in filter(None, (hit, second))
    )
    act.log(Kind.SHEET, "{name}: {damage}.", about=pc, cause=row.seq, damage=dealt)


@action(GMS, GRIMWILD)
def answer_with_pool(act: Act, roll: int, pool: int) -> None:
    row = _answer(act, roll)
    follow(act, row, UNSAID)
    throw_pool(act, act.get(Pool, pool), cause=row.seq)


def _still_open(act: Act, pool: int) -> Pool:
    challenge = act.get(Pool, pool)
    challenge.check_open()
    return challenge


@action(GMS, GRIMWILD)
def use_move(act: Act, pool: int, move: str, prompted: bool = False) -> None:
    """A challenge's own move: paid in Tension if it has a price, else from its suspense first."""
    challenge = _still_open(act, pool)
    made = find(challenge.challenge.moves, move)
    if made.tension and act.campaign.momentum_on:
        momentum.spend(act.campaign, made.tension)
        wording = gettext_noop("{name} makes a move, for {tension} Tension")
    elif prompted:
        wording = gettext_noop("{name} makes a move")
    elif challenge.suspense:
        challenge.suspense -= 1
        wording = gettext_noop("{name} makes a move, for 1 of its own suspense")
    else:
        spend_suspense(act)
        wording = gettext_noop("{name} makes a move, for 1 suspense")
    show_move(act, challenge, made.text, wording, tension=made.tension)


def _timers(act: Act, challenge: Pool, state: str) -> list[Pool]:
    started = act.all(challenge.belongings())
    return [each for each in started if each.challenge.fail_state == state and not each.removed]


@action(GMS, GRIMWILD)
def reach_fail_state(act: Act, pool: int, state: str) -> None:
    challenge = _still_open(act, pool)
    challenge.lost, challenge.suspense = True, 0
    text = find(challenge.challenge.fail_states, state).text
    # Locking it in is the move that its timer prompted.
    ran_out = Roll.of(act.campaign).filter(card="pool", pool__in=_timers(act, challenge, state))
    for row in act.all(ran_out):
        row.half_moves += half_moves_left(row)
    act.log(
        Kind.PLAY,
        "{name} is lost: {text}. {move}.",
        move=settings_of(act.campaign).book.moves.locks.name,
        about=challenge,
        subject=challenge,
        text=text,
    )


@action(GMS, GRIMWILD)
def start_fail_timer(act: Act, pool: int, state: str) -> None:
    challenge = _still_open(act, pool)
    own = challenge.challenge
    text = find(own.fail_states, state).text
    if not starts_with_dice(text):
        raise Refusal("Write that fail state like a pool, such as “4d The roof falls in”.")
    written, phases = read_linked(text, settings_of(act.campaign).book)
    if _timers(act, challenge, state):
        raise Refusal("{name} has been started already.", name=written.name)
    timer = new_pool(
        act,
        written.name,
        PoolKind.TIMER,
        written.dice,
        Challenge(link=own.link, timer_of=challenge.pk, fail_state=state, phases=phases),
        hidden=challenge.hidden,
    )
    act.log(
        Kind.PLAY,
        "{who} set up {dice}d {name}.",
        about=timer,
        subject=timer,
        dice=timer.written_dice.removesuffix("d"),
    )
