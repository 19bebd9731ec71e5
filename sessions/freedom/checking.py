"""A Check, from the throw to the option that closes it."""

from collections.abc import Sequence
from typing import Annotated, Any

from django.utils.translation import gettext_noop
from pydantic import Field

from campaigns.acting import GMS, Act, action
from campaigns.actions.momentum import players, purse_at, purse_of
from campaigns.games import FREEDOM
from campaigns.models import Kind, Seat
from campaigns.refusals import Forbidden, checking_input
from campaigns.table import Table
from characters.freedom.actions import settings_of
from characters.models import Character
from characters.party import played, played_and_active, shown
from rules.freedom import checks, degrees, stress, threats
from rules.freedom.checks import Check, Declaration, Roller, Several
from rules.freedom.degrees import MAX_DC
from rules.freedom.sheet import Ability, Sheet
from rules.freedom.story import Story
from rules.refusal import Refusal
from sessions.freedom import targets
from sessions.models import Roll, Stage, Threat
from sessions.rolls.actions import (
    announce,
    answer_call,
    ask_for,
    call_for,
    follow,
    make_way,
    own_roll,
    place,
)


def acting(act: Act, maker: Character | Threat, faces: Sequence[int] = ()) -> Roller:
    return _roller(maker, purse_of(act, maker.about()[1]), act.throw(faces))


def looking(table: Table, maker: Character | Threat) -> Roller:
    return _roller(maker, purse_at(table, maker.about()[1]))


def _roller(maker: Character | Threat, purse: Any, *dice: Any) -> Roller:
    sheet = maker.typed(Sheet) if isinstance(maker, Character) else maker.typed(threats.Threat)
    return Roller(sheet, purse, maker.campaign, settings_of(maker.campaign), *dice)


def maker_at(table: Table, row: Roll) -> Character | Threat:
    return table.adopt([row.threat])[0] if row.threat else shown(table, row.character_id or 0)


def maker_of(act: Act, row: Roll) -> Character | Threat:
    maker = act.find(Threat, row.threat_id) or act.find(Character, row.character_id)
    assert maker is not None
    return maker


def check_roller(act: Act, row: Roll) -> None:
    if not row.is_played_by(act.viewer):
        raise Forbidden("Only the roller or a GM can do that.")
    if isinstance(maker := maker_of(act, row), Character) and not act.viewer.is_gm:
        stress.check_able(maker.typed(Sheet))


def own_check(act: Act, roll: int) -> Roll:
    row = own_roll(act, roll, "check")
    check_roller(act, row)
    return row


@action(game=FREEDOM)
def check_ability(
    act: Act,
    character: int,
    ability: Ability,
    advantages: Several = 0,
    disadvantages: Several = 0,
    target_threat: int | None = None,
) -> None:
    """A Skill Check against the announced DC, or an Attack on a Threat against its own."""
    pc, dc = played_and_active(act, character), act.campaign.typed(Story).dc
    declared = Declaration(
        ability=ability, dc=dc, advantages=advantages, disadvantages=disadvantages
    )
    if target_threat:
        foe = act.get(Threat, target_threat)
        declared.kind, declared.dc = degrees.Kind.ATTACK, foe.typed(threats.Threat).dc
    _check(act, pc, declared, target_threat=target_threat)


@action(game=FREEDOM)
def make_check(act: Act, /, character: int, declared: Declaration, **more: Any) -> None:
    _check(act, played_and_active(act, character), declared, **more)


@action(GMS, FREEDOM)
def threat_check(act: Act, /, threat: int, declared: Declaration, **more: Any) -> None:
    _check(act, act.get(Threat, threat), declared, **more)


def _check(
    act: Act,
    maker: Character | Threat,
    declared: Declaration,
    faces: Sequence[int] = (),
    target_character: int | None = None,
    target_threat: int | None = None,
    secret: bool = False,
    call: int | None = None,
) -> None:
    pc, threat = (maker, None) if isinstance(maker, Character) else (None, maker)
    make_way(act, pc, call)
    answered = answer_call(act, call, pc)
    declared.called = answered is not None
    if first := targets.first_attack(answered):
        if targets.lost_target(first, targets.target_of(act, first)):
            raise Refusal("The Target of that Extra Attack is gone. Take the point instead.")
        # An Extra Attack keeps its Target, whatever the tray says.
        declared.extra, declared.kind = True, degrees.Kind.ATTACK
        declared.target = first.typed(Check).declared.target
        target_character, target_threat = first.target_character_id, first.target_threat_id
    victim = act.get(Character, target_character) if target_character else None
    foe = act.get(Threat, target_threat) if target_threat else None
    declared.target = targets.public_name(victim or foe) or declared.target
    roller = acting(act, maker, faces)
    record = checks.roll(roller, declared)
    row = place(
        act,
        "check",
        record,
        pc,
        stage=Stage.OPEN,
        threat=threat,
        target_character=victim,
        target_threat=foe,
        real_dice=bool(faces),
        hidden=secret,
        odds=_odds_key(record),
        first_result=record.degree,
    )
    _lock_if_final(act, row, roller)
    wording = (
        gettext_noop("{name} made an Extra Attack")
        if declared.extra
        else gettext_noop("{name} rolled {what}")
    )
    kind = declared.kind.title()
    what = (
        f"{declared.ability.title()} ({kind} Check)" if declared.ability else f"their {kind} Check"
    )
    announce(
        act,
        row,
        wording,
        subject=threat,
        cause=answered.cause if answered else None,
        name=maker,
        what=what,
    )


def _odds_key(check: Check) -> str:
    """All that decided its chances, for the dice page."""
    declared, one_fails = check.declared, int(check.natural_one_fails)
    return f"{check.bonus} {declared.dc} {declared.advantage} {declared.kind} {one_fails}"


def _lock_if_final(act: Act, row: Roll, roller: Roller) -> None:
    funded = roller.purse.points or (
        not roller.is_gm and any(seat.momentum for seat in players(act))
    )
    if not (funded and checks.unused_aspects(roller, row.typed(Check))):
        _lock(row, roller)


def _lock(row: Roll, roller: Roller) -> None:
    checks.lock(roller, row.typed(Check))
    row.stage = Stage.LOCKED


def lock(act: Act, row: Roll) -> None:
    if row.stage == Stage.OPEN:
        _lock(row, acting(act, maker_of(act, row)))
        follow(act, row, "{who} kept the roll.")


def keep(act: Act, row: Roll) -> None:
    check_roller(act, row)
    lock(act, row)


def lapse(act: Act, row: Roll) -> None:
    checks.close(acting(act, maker_of(act, row)), row.typed(Check))


@action(game=FREEDOM)
def reroll(act: Act, roll: int, index: int, aspect: str, faces: Sequence[int] = ()) -> None:
    row = own_check(act, roll)
    roller = acting(act, maker_of(act, row), faces)
    used = checks.reroll(roller, row.typed(Check), index, aspect)
    row.real_dice |= bool(faces)
    _lock_if_final(act, row, roller)
    follow(
        act,
        row,
        "{name} spent {currency} on “{label}” to reroll a die.",
        currency=roller.purse.currency,
        label=used.label,
    )


@action(game=FREEDOM)
def pick_option(
    act: Act, roll: int, key: str, ability: Ability | None = None, seat: int | None = None
) -> None:
    row = own_check(act, roll)
    maker, record = maker_of(act, row), row.typed(Check)
    player = act.get(Seat, seat) if seat else None
    if key == "extra" and record.owes_damage:
        raise Refusal("Enter this hit’s Damage before the Extra Attack.")
    record.target_down = targets.lost_target(row, targets.target_of(act, row))
    offer = checks.pick(
        acting(act, maker),
        record,
        key,
        ability=ability,
        player=player if player and player.is_player else None,
    )
    row.stage = Stage.LOCKED
    if key == "extra":
        again = checks.extra_attack(record).model_dump(
            mode="json",
            include={"kind", "ability", "dc", "modifier", "advantages", "disadvantages"},
        )
        pc = maker if isinstance(maker, Character) else None
        label = " on ".join(filter(None, ["Extra Attack", record.declared.target]))
        call_for(act, pc, label, row.seq, threat=row.threat_id, secret=row.hidden, **again)
    points = key in ("momentum", "point", "tension", "gift")
    follow(
        act,
        row,
        "{name} chose: {offer}.",
        kind=Kind.MOMENTUM if points else Kind.ROLL,
        offer=offer.label.model_dump(),
    )


@action(GMS, FREEDOM)
def call_check(
    act: Act,
    /,
    character: int,
    kind: degrees.Kind,
    dc: Annotated[int, Field(ge=1, le=MAX_DC)],
    ability: Ability | None = None,
    **values: Any,
) -> None:
    pc = played(act, character)
    with checking_input():
        Declaration.model_validate(values)
    label = f"{(ability or '').title()} {kind.title()} Check, DC {dc}".strip()
    label = ", ".join(filter(None, [label, values.get("note")]))
    ask_for(act, pc, label, ability, dict(kind=kind, dc=dc, ability=ability, **values))
    act.log(Kind.ROLL, "{who} asks {name} for a roll: {label}.", about=pc, label=label, quiet=True)
