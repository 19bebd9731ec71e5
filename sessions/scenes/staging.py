"""What a scene asks of its game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from django_stubs_ext import StrOrPromise

from campaigns.acting import Act
from campaigns.models import Campaign
from characters.models import Character
from rules.schema import Document
from sessions.models import Pool, Scene, Threat
from sessions.scenes.records import Member

Foe = Pool | Threat


@dataclass(frozen=True)
class Staging:
    hint: StrOrPromise = ""  # how a foe is typed in one line
    types: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()  # that a foe may have
    # The foes that come with the game, by name, each with its kind of `Prep`.
    stock: Mapping[str, tuple[str, Document]] = field(default_factory=dict)
    prepare_route: str = ""  # of the tray that prepares something
    # Whether a line is written as a foe. One that is meant to be, and is wrong, is refused.
    is_foe: Callable[[str], bool] = lambda text: False
    shows_typed: bool = False  # whether one typed in mid-scene is public at once
    # Add a member's foes, hidden. The caller logs them.
    enter: Callable[[Act, Member], Sequence[Foe]] = lambda act, member: ()
    # What a scene's end puts away.
    on_stage: Callable[[Campaign], Sequence[Foe]] = lambda campaign: ()
    begin: Callable[[Act, Scene], None] = lambda act, scene: None
    join: Callable[[Act, Foe], None] = lambda act, foe: None
    arrive: Callable[[Act, Character], None] = lambda act, character: None  # late, to a session
    end: Callable[[Act], None] = lambda act: None
