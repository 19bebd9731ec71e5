"""Grimwild's part in a scene: its pools, and what a scene's end gives back."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from campaigns.acting import Act
from campaigns.models import Campaign
from campaigns.refusals import checking_input
from characters.party import whole_party
from rules.grimwild.books import Book
from rules.grimwild.challenges import Prepared, bring_in, starts_with_dice, written_arrival
from rules.grimwild.foes import foes_of
from rules.grimwild.resets import Break
from sessions.grimwild.party import give_break
from sessions.grimwild.pools import new_pool
from sessions.models import Pool, Prep
from sessions.scenes.records import Member
from sessions.scenes.staging import Staging


def _enter(book: Book, act: Act, member: Member) -> list[Pool]:
    prep = act.find(Prep, member.prep)
    if prep and prep.removed:
        return []
    with checking_input("a line"):
        parts = (
            bring_in(prep.name, prep.typed(Prepared), book)
            if prep
            else [written_arrival(member.text, book)]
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
        give_break(act, pc, Break.SCENE)


def staging(book: Book) -> Staging:
    return Staging(
        hint=_("4d+4d Siege · 8d | Troll · 2d Tide, timer")
        if book.linked_pools
        else _("6d Locked gate · 8d | Troll · 4d Tide, timer"),
        roles=book.roles,
        stock={name: (Prep.Kind.MONSTER.value, foe) for name, foe in foes_of(book).items()},
        prepare_route="prepare",
        shows_typed=True,
        is_foe=lambda text: starts_with_dice(text) and bool(written_arrival(text, book)),
        enter=partial(_enter, book),
        on_stage=_on_stage,
        end=_end,
    )
