from collections.abc import Sequence
from typing import Annotated

from django.utils.translation import gettext_noop
from pydantic import Field

from campaigns.acting import GMS, Act, action
from campaigns.arguments import FilledName
from campaigns.games import FREEDOM
from campaigns.models import Entry, Kind
from campaigns.refusals import checking_input
from characters.freedom.actions import hurt
from characters.models import Character
from rules import momentum
from rules.freedom import paying, threats
from rules.freedom.parts import Amount, Resource
from rules.refusal import Refusal
from rules.schema import find
from sessions.foes.actions import show_move
from sessions.models import Prep, Threat
from sessions.rolls.actions import standing
from sessions.scenes.casting import new_prep


@action(GMS, FREEDOM)
def add_threat(act: Act, /, name: FilledName, **record: object) -> None:
    threat = Threat(name=name, hidden=True)
    with checking_input():
        threat.record = threats.Threat.model_validate(record)
    act.add(threat).take_part()
    act.log(Kind.PLAY, "{who} prepared {name}.", about=threat, subject=threat)


@action(GMS, FREEDOM)
def prepare_threat(
    act: Act, /, name: FilledName, kind: threats.Nature = "character", **record: object
) -> None:
    """One to keep, and to bring in as often as it is wanted."""
    with checking_input():
        prepared = threats.PreparedThreat.model_validate({**record, "nature": kind})
    new_prep(act, Prep.Kind.THREAT, name, prepared)


@action(GMS, FREEDOM)
def use_ability(act: Act, threat: int, ability: str) -> None:
    user = act.get(Threat, threat)
    if user.is_finished:
        raise Refusal("{name} is defeated.", name=user.name)
    used = find(user.typed(threats.Threat).abilities, ability)
    momentum.spend(act.campaign, used.tension)
    wording = (
        gettext_noop("{name} uses an ability, for {tension} Tension")
        if used.tension
        else gettext_noop("{name} uses an ability")
    )
    show_move(act, user, used.name, wording, tension=used.tension)


@action(GMS, FREEDOM)
def deal_ability_damage(act: Act, roll: int, to: Sequence[int], amount: Amount) -> None:
    row = standing(act, roll, "move")
    if not to:
        raise Refusal("Choose who takes the Damage.")
    for pk in dict.fromkeys(to):
        hurt(act, act.get(Character, pk), amount, row.seq)


@action(GMS, FREEDOM)
def pay_resource(
    act: Act,
    threat: int,
    resource: Resource,
    amount: Annotated[Amount, Field(ge=1)],
    points: Amount = 0,
) -> None:
    payer = act.get(Threat, threat)
    paying.pay(payer.typed(threats.Threat).resources, resource, amount, act.campaign, points)
    price = paying.price(resource, amount, act.campaign, points)
    act.log(Kind.PLAY, "{name} paid {price}.", about=payer, subject=payer, price=price)


def hurt_threat(act: Act, threat: Threat, amount: int, cause: int) -> Entry:
    record = threat.typed(threats.Threat)
    before = record.damage
    record.take_damage(amount)
    taken = max(0, record.damage - before)
    wording = (
        gettext_noop("{name} took {amount} Damage, and is defeated.")
        if record.defeated
        else gettext_noop("{name} took {amount} Damage.")
    )
    return act.log(Kind.PLAY, wording, about=threat, subject=threat, cause=cause, amount=taken)
