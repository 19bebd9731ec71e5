"""Grimwild's part in a scene: its pools, and what a scene's end gives back."""

from django.utils.translation import gettext_lazy as _

from campaigns.acting import Act
from campaigns.models import Campaign
from campaigns.refusals import checking_input
from characters.party import whole_party
from rules.grimwild.challenges import Prepared, bring_in, starts_with_dice, written_arrival
from rules.grimwild.foes import FOES
from rules.grimwild.resets import Break
from sessions.grimwild.party import pause
from sessions.grimwild.pools import new_pool
from sessions.models import Pool, Prep
from sessions.scenes.records import Member
from sessions.scenes.staging import Staging


def _is_pool(text: str) -> bool:
    return starts_with_dice(text) and bool(written_arrival(text))


def _enter(act: Act, member: Member) -> list[Pool]:
    prep = act.find(Prep, member.prep)
    if prep and prep.removed:
        return []
    with checking_input("a line"):
        parts = (
            bring_in(prep.name, prep.typed(Prepared)) if prep else [written_arrival(member.text)]
        )
    for each in parts:
        each.challenge.prep = member.prep
    return [
        new_pool(
            act,
            each.name,
            each.kind,
            each.dice,
            each.challenge,
            suspense=each.suspense,
            hidden=True,
        )
        for each in parts
    ]


def _on_stage(campaign: Campaign) -> list[Pool]:
    return [pool for pool in Pool.of(campaign) if not pool.type.between_sessions]


def _end(act: Act) -> None:
    for pc in whole_party(act):
        pause(act, pc, Break.SCENE)


STAGING = Staging(
    hint=_("6d Locked gate · 8d | Troll · 4d Tide, timer"),
    stock={name: (Prep.Kind.MONSTER.value, foe) for name, foe in FOES.items()},
    prepare_route="prepare",
    shows_typed=True,
    is_foe=_is_pool,
    enter=_enter,
    on_stage=_on_stage,
    end=_end,
)
