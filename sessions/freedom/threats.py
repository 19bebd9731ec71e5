from typing import Annotated

from django.utils.translation import gettext_noop
from pydantic import Field

from campaigns.acting import GMS, Act, action
from campaigns.arguments import FilledName
from campaigns.games import FREEDOM
from campaigns.models import Entry, Kind
from campaigns.refusals import checking_input
from rules import momentum
from rules.freedom import paying, threats
from rules.freedom.parts import Amount, Resource
from rules.schema import find
from sessions.models import Threat


@action(GMS, FREEDOM)
def add_threat(act: Act, /, name: FilledName, **record: object) -> None:
    threat = Threat(name=name, hidden=True)
    with checking_input():
        threat.record = threats.Threat.model_validate(record)
    act.log(Kind.PLAY, "{who} prepared {name}.", about=act.add(threat), subject=threat)


@action(GMS, FREEDOM)
def use_ability(act: Act, threat: int, ability: str) -> None:
    user = act.get(Threat, threat)
    used = find(user.typed(threats.Threat).abilities, ability)
    momentum.spend(act.campaign, used.tension)
    wording = (
        gettext_noop("{name} used {ability}, for {tension} Tension.")
        if used.tension
        else gettext_noop("{name} used {ability}.")
    )
    act.log(Kind.PLAY, wording, about=user, subject=user, ability=used.name, tension=used.tension)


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
