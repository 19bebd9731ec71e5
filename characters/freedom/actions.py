"""What happens to a Freedom Fantasies Character away from a Check."""

from typing import Annotated, Any

from django.db.models import Q
from django.utils.translation import gettext_noop
from pydantic import Field

from campaigns.acting import GMS, Act, action
from campaigns.actions.momentum import purse_of
from campaigns.arguments import FilledName
from campaigns.games import FREEDOM
from campaigns.log.sentences import clause
from campaigns.models import Campaign, Change, Entry, Kind
from characters.models import Award, Character
from characters.party import played
from characters.xp.actions import grant
from rules.freedom import paying, resting, stress
from rules.freedom.parts import Amount, Resource, Tag
from rules.freedom.settings import Settings
from rules.freedom.sheet import Ability, Sheet
from rules.freedom.story import Story
from rules.refusal import Refusal
from rules.schema import find


def settings_of(campaign: Campaign) -> Settings:
    return campaign.typed(Story).options


def own_sheet(act: Act, character: int) -> tuple[Character, Sheet]:
    pc = played(act, character)
    return pc, pc.typed(Sheet)


def hurt(act: Act, pc: Character, amount: int, cause: int | None = None) -> Entry:
    sheet = pc.typed(Sheet)
    before = sheet.damage
    overflow = stress.take_damage(sheet, amount, settings_of(act.campaign))
    taken = sheet.damage - before
    if overflow and taken:
        wording = gettext_noop("{name} took {amount} Damage, and {stress} Stress. {hit}")
    elif overflow:
        wording = gettext_noop("{name} took {stress} Stress. {hit}")
    else:
        wording = gettext_noop("{name} took {amount} Damage.")
    # Where not all of it fitted, a mistyped amount couldn't otherwise be seen.
    hit = clause("The hit was for {amount}.", amount=amount) if amount != taken + overflow else ""
    facts: dict[str, Any] = {"amount": taken, "stress": overflow, "hit": hit}
    return act.log(Kind.SHEET, wording, about=pc, cause=cause, **facts)


@action(game=FREEDOM)
def take_damage(act: Act, character: int, amount: Amount, heals: bool = False) -> None:
    pc, sheet = own_sheet(act, character)
    if heals:
        before = sheet.damage
        stress.heal(sheet, amount)
        act.log(
            Kind.SHEET, "{name} healed {amount} Damage.", about=pc, amount=before - sheet.damage
        )
    else:
        hurt(act, pc, amount)


@action(game=FREEDOM)
def take_stress(act: Act, character: int) -> None:
    pc, sheet = own_sheet(act, character)
    if sheet.unplaced_stress >= sheet.room_for_stress:
        raise Refusal("{name} has no room for more Stress.", name=pc.name)
    stress.take(sheet, 1)
    act.log(Kind.SHEET, "{name} took 1 Stress.", about=pc)


@action(game=FREEDOM)
def place_stress(act: Act, character: int, ability: Ability) -> None:
    pc, sheet = own_sheet(act, character)
    stress.place(sheet, ability)
    if sheet.overcome:
        act.make_final()  # only the GM can bring them back
    wording = (
        gettext_noop("{name} put Stress on {ability}, and is Overcome.")
        if sheet.overcome
        else gettext_noop("{name} put Stress on {ability}.")
    )
    act.log(Kind.SHEET, wording, about=pc, cause=_source_of_stress(pc), ability=ability.title())


@action(game=FREEDOM)
def place_all_stress(act: Act, character: int) -> None:
    """With enough to fill every Ability, there is nothing to choose."""
    pc, sheet = own_sheet(act, character)
    if not 0 < sheet.room_for_stress <= sheet.unplaced_stress:
        raise Refusal("{name} can still choose where each point of Stress goes.", name=pc.name)
    for ability in Ability:
        while sheet.abilities[ability].bonus:
            stress.place(sheet, ability)
    act.make_final()
    cause = _source_of_stress(pc)
    act.log(Kind.SHEET, "{name} took all that Stress, and is Overcome.", about=pc, cause=cause)


def _source_of_stress(pc: Character) -> int | None:
    """The entry that dealt the next point to be placed, so that undoing it takes the point back."""
    changes = Change.objects.filter(
        model=pc.label(), row=pc.pk, path="unplaced_stress", entry__undone_by=None
    ).exclude(Q(entry__kind=Kind.UNDO) | Q(op=Change.Op.RELY))
    waiting: list[int] = []
    for change in changes.select_related("entry"):
        rise, cause = (change.after or 0) - (change.before or 0), change.entry.cause
        if rise > 0:
            waiting += [change.entry.seq] * rise
        elif cause in waiting:
            waiting.remove(cause)
        else:
            del waiting[:-rise]
    return next(iter(waiting), None)


@action(GMS, FREEDOM)
def shed_stress(act: Act, character: int, ability: Ability) -> None:
    pc, sheet = own_sheet(act, character)
    stress.shed(sheet, ability)
    act.log(Kind.SHEET, "{name} shed 1 Stress from {ability}.", about=pc, ability=ability.title())


@action(game=FREEDOM)
def add_condition(act: Act, character: int, name: FilledName) -> None:
    pc, sheet = own_sheet(act, character)
    sheet.check_new_condition(name)
    sheet.conditions += [Tag(name=name)]
    act.log(Kind.SHEET, "{name} is {condition}.", about=pc, condition=name)


@action(game=FREEDOM)
def pay_resource(
    act: Act,
    character: int,
    resource: Resource,
    amount: Annotated[Amount, Field(ge=1)],
    points: Amount = 0,
) -> None:
    pc, sheet = own_sheet(act, character)
    stress.check_able(sheet)
    purse = purse_of(act, pc.seat_id)
    paying.pay(sheet.resources, resource, amount, purse, points)
    act.log(
        Kind.SHEET,
        "{name} paid {price}.",
        about=pc,
        price=paying.price(resource, amount, purse, points),
    )


@action(game=FREEDOM)
def use_feature(
    act: Act, character: int, feature: str, amount: Amount | None = None, points: Amount = 0
) -> None:
    pc, sheet = own_sheet(act, character)
    used, purse = find(sheet.features, feature), purse_of(act, pc.seat_id)
    amount = used.cost if amount is None else amount
    paying.use_feature(sheet, used, amount, purse, points)
    wording = (
        gettext_noop("{name} used {feature} for {price}.")
        if amount
        else gettext_noop("{name} used {feature}.")
    )
    act.log(
        Kind.SHEET,
        wording,
        about=pc,
        feature=used.name,
        price=paying.price(used.paid_in, amount, purse, points),
    )


@action(game=FREEDOM)
def short_rest(act: Act, character: int) -> None:
    pc, sheet = own_sheet(act, character)
    resting.short_rest(sheet)
    act.log(Kind.SHEET, "{name} took a Short Rest.", about=pc)


@action(game=FREEDOM)
def buy_level(act: Act, character: int) -> None:
    pc, sheet = own_sheet(act, character)
    price = resting.buy_level(sheet, pc.xp, settings_of(act.campaign))
    grant(act, pc, -price, Award.Kind.SPENT, f"Level {sheet.level}")
    act.log(
        Kind.XP,
        "{name} spent {price} XP on Level {level}, which brings a Theme’s Benefit.",
        about=pc,
        price=price,
        level=sheet.level,
    )


@action(game=FREEDOM)
def spend_xp(
    act: Act, character: int, amount: Annotated[Amount, Field(ge=1)], reason: FilledName
) -> None:
    pc, _ = own_sheet(act, character)
    grant(act, pc, -amount, Award.Kind.SPENT, reason)
    act.log(Kind.XP, "{name} spent {amount} XP: {reason}", about=pc, amount=amount, reason=reason)
