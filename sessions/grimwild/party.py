"""What happens to the whole party at once: breaks, montages, carousing and tokens."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.games import GRIMWILD
from campaigns.log.sentences import clause, clauses
from campaigns.models import Kind
from characters.grimwild.sheets import own_sheet, settings_of
from characters.grimwild.story import pay_spark
from characters.models import Award, Character
from characters.party import whole_party
from characters.xp.actions import grant, names
from rules.grimwild.means import gain_wealth
from rules.grimwild.party import Party, pay_for_carousing
from rules.grimwild.resets import Break, take_break
from rules.grimwild.sheet import INITIATIVE_TOKENS, Sheet
from rules.refusal import Refusal
from rules.schema import Sentence, find
from sessions.grimwild.pools import throw_pool
from sessions.models import Pool, Stage
from sessions.rolls.actions import announce, call_for, place
from sessions.rolls.records import Member, Montage
from sessions.scenes.running import finish


def give_break(act: Act, pc: Character, length: Break) -> None:
    take_break(pc.typed(Sheet), pc.level, length, settings_of(act.campaign), act.actor.dice)


@action(GMS, GRIMWILD)
def end_scene(act: Act) -> None:
    finish(act)


@action(GMS, GRIMWILD)
def rest(act: Act) -> None:
    for pc in whole_party(act):
        give_break(act, pc, Break.REST)
    act.log(Kind.SESSION, "The party rests. Marks and harm clear.")


@action(GMS, GRIMWILD)
def downtime(act: Act, ended: Sequence[str] = (), goal: int | None = None) -> None:
    """`ended` names conditions as "character:id". `goal` is a faction pool to empty."""
    for pc in whole_party(act):
        give_break(act, pc, Break.DOWNTIME)
        sheet = pc.typed(Sheet)
        sheet.conditions = [each for each in sheet.conditions if f"{pc.pk}:{each.id}" not in ended]
    cause = act.log(Kind.SESSION, "Downtime. Everyone recovers, and the world moves on.").seq
    _roll_the_world(act, cause)
    if goal and (pool := act.get(Pool, goal)).dice and not pool.is_orphaned:
        pool.dice, pool.challenge.phases = 0, ""
        act.log(Kind.PLAY, "The goal {name} is met.", subject=pool, cause=cause, name=pool.title)


@action(GMS, GRIMWILD)
def roll_factions(act: Act) -> None:
    if not _roll_the_world(act, act.log(Kind.PLAY, "The world moves on.").seq):
        raise Refusal("No faction goal or campaign pool has dice left to roll.")


def _roll_the_world(act: Act, cause: int) -> int:
    standing = Pool.of(act.campaign).filter(dice__gt=0, lost=False).exclude(faction__removed=True)
    pools = [pool for pool in act.all(standing) if pool.type.between_sessions]
    for pool in pools:
        throw_pool(act, pool, cause=cause)
    return len(pools)


@action(game=GRIMWILD)
def group_montage(act: Act, characters: Sequence[int], text: Sentence = "") -> None:
    _montage(
        act,
        [act.get(Character, pk) for pk in characters],
        gettext_noop("{who} began a group montage. {text}"),
        text=text,
    )


@action(game=GRIMWILD)
def carouse(act: Act, treasure: str) -> None:
    shared, party = act.campaign.typed(Party), whole_party(act)
    spent = find(shared.treasure, treasure)
    pay_for_carousing(shared, spent)
    _montage(
        act,
        party,
        gettext_noop("The party caroused, and {treasure} is gone. {spark}"),
        treasure=spent.name or "a minor treasure",
        spark=_pay_for_revels(act, party),
    )


def _pay_for_revels(act: Act, party: list[Character]) -> object:
    """Spark, and what the flavour adds."""
    settings, spark = settings_of(act.campaign), pay_spark(party)
    if settings.rules.wealth:
        for pc in party:
            gain_wealth(pc.typed(Sheet))
        return clauses(spark, clause("Everyone’s Wealth grows by 2d, to 8d at most."))
    if settings.rules.xp_for_carousing and settings.counts_xp:
        number = act.campaign.session_number or None
        for pc in party:
            grant(act, pc, 1, Award.Kind.BONUS, gettext_noop("Carousing"), number)
        return clauses(spark, clause("1 XP for {came}.", came=names(party)))
    return spark


def _montage(act: Act, party: list[Character], wording: str, **facts: Any) -> None:
    if not party:
        raise Refusal("A montage needs at least one PC.")
    group = place(
        act,
        "montage",
        Montage(members=[Member(character=pc.pk, name=pc.name) for pc in party]),
        stage=Stage.LOCKED,
    )
    group.seat = None
    for pc in party:
        call_for(act, pc, "Group montage", cause=group.seq, kind="montage", group=group.pk)
    announce(act, group, wording, **facts)


@action(game=GRIMWILD)
def spend_token(act: Act, character: int) -> None:
    pc, sheet = own_sheet(act, character)
    if not sheet.tokens:
        raise Refusal("{name} has no token left until everyone is out.", name=pc.name)
    sheet.tokens -= 1
    sheets = [each.typed(Sheet) for each in whole_party(act)]
    all_out = not any(each.tokens for each in sheets if not each.dropped)
    for each in sheets if all_out else ():
        each.tokens = INITIATIVE_TOKENS
    wording = (
        gettext_noop("{name} spent the last token, and all refill.")
        if all_out
        else gettext_noop("{name} spent a token.")
    )
    act.log(Kind.SHEET, wording, about=pc)
