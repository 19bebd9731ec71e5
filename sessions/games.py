"""All that this layer needs of a game: its cards, its screens, and its part in a session."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from campaigns.acting import Act
from campaigns.games import Game
from campaigns.live.screens import Screens
from campaigns.models import Campaign
from campaigns.table import Table
from campaigns.viewers import Viewer
from characters.models import Character
from rules.notation import FreeRoll
from sessions.models import Call, Roll
from sessions.rolls.offers import Button, Card
from sessions.scenes.staging import Staging

EVERY_GAMES_CARDS = {"free": Card(FreeRoll, "sessions/cards/free.html")}


class Question(Protocol):
    """Something that the GM asks at a session's end, for XP."""

    id: str
    text: str
    xp: int


class Mark(NamedTuple):
    """What waits on a person. A new key chimes, and the label goes in their tab's title."""

    key: str
    label: str


@dataclass(frozen=True)
class SessionRules:
    urls: str  # the module of its routes
    cards: Mapping[str, Card]  # by the label that a roll stores
    screens: Screens
    # The chance of each result, from what a roll stored as its `odds`.
    chances: Callable[[str], Mapping[Any, Fraction]]
    roll_route: str
    topics: tuple[str, ...]  # of the rules reference
    staging: Staging = field(default_factory=Staging)
    has_recap: bool = False
    has_suspense: bool = False
    opens_with_suspense: bool = False  # or else the recap pays it
    top_level: Callable[[Campaign], int | None] = lambda campaign: None
    start: Callable[[Act, Character], None] = lambda act, character: None
    end: Callable[[Act, Character], None] = lambda act, character: None
    # Pays a recap that is still open at the end, and says so as a fact for the log.
    finish_recap: Callable[[Act], object] = lambda act: ""
    score_route: str = ""  # of the one-tap roll of a stat or Ability
    # The attributes of the button by which the viewer helps with a friend's called roll, if any.
    assist_call: Callable[[Table, Viewer, Call], str] = lambda table, viewer, call: ""
    # What is offered in place of a called roll that can no longer be made.
    instead_of_call: Callable[[Table, Call], Button | None] = lambda table, call: None
    # What a called roll gives back when it is dismissed.
    dismiss_call: Callable[[Act, Call], None] = lambda act, call: None
    # The boxes of the level that a PC is working toward, in a game that has them.
    xp_row: Callable[[Character], object] = lambda character: None
    # Session zero's step for the party as a whole, in a game that has one.
    party_is_set: Callable[[Campaign], bool] | None = None
    earns_xp: Callable[[Character], bool] = lambda character: True
    # The reason for which an optional rule gives a PC 1 more XP as a session ends, if it does.
    extra_xp: Callable[[Character], str] = lambda character: ""
    # Pays what a session's start gives the GM, and says so as a fact for the log.
    open_session: Callable[[Act], object] = lambda act: ""
    # What the GM may have forgotten, said as a session starts and as it ends.
    reminder_at_start: Callable[[Campaign], str] = lambda campaign: ""
    reminder_at_end: Callable[[Campaign], str] = lambda campaign: ""
    questions: Callable[[Campaign], Sequence[Question]] = lambda campaign: ()
    # The XP at which a character has reached a level, in a game whose levels follow from XP.
    xp_at: Callable[[Campaign, int], int] = lambda campaign, level: 0
    # What a PC's player has to answer, other than a called roll.
    waits_on: Callable[[Table, Viewer, Character], Iterable[Mark]] = lambda table, viewer, pc: ()


def session_rules(game: Game) -> SessionRules:
    rules: SessionRules = game.record("sessions")
    return rules


def staging_of(campaign: Campaign) -> Staging:
    return session_rules(campaign.game).staging


def card_of(roll: Roll) -> Card:
    return session_rules(roll.campaign.game).cards[roll.card]
