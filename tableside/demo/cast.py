import random
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns.acting import Actor
from campaigns.actions import people
from campaigns.actions.campaign import start_campaign
from campaigns.actions.editing import add_item, edit_field
from campaigns.actions.pictures import set_picture
from campaigns.games import Game
from campaigns.models import Campaign, Logged, Seat
from rules.dice import RandomDice, TypedDice
from sessions.models import Answer, GameSession, Scene
from sessions.scenes import preparing
from sessions.schedule import actions as schedule
from sessions.story import actions as story
from tableside.demo.paintings import Painting, painted
from tableside.models import User

OPERATOR = "The demo"
GM = "Morgan"
PLAYERS = ("Ada", "Ben", "Cleo", "Dev")


def _user(name: str) -> User:
    username = f"demo-{name.lower()}"
    found = User.objects.filter(username=username).first()
    return found or User.objects.create_user(username, first_name=name)


class Cast:
    """The demo's people, with a clock that moves on a little with each thing they do."""

    def __init__(self, game: Game) -> None:
        self.game, self.dice = game, RandomDice(random.Random(game.edition))
        self.weeks_ago(0)

    def gather(self, name: str, **settings: Any) -> None:
        self.campaign = start_campaign(
            Actor.operator(OPERATOR, at=self.clock),
            name,
            self.game.edition,
            (GM, _user(GM).pk),
            time_zone=timezone.get_default_timezone_name(),
            **settings,
        )
        for player in PLAYERS:
            people.join(
                Actor.operator(OPERATOR, self.campaign.pk, at=self.clock),
                self.campaign.invite_token,
                player,
                _user(player).pk,
            )
        self.seats = {seat.name: seat.pk for seat in Seat.of(self.campaign)}

    def weeks_ago(self, weeks: int) -> None:
        self.clock = timezone.now() - timedelta(weeks=weeks, minutes=50)

    def __call__(self, name: str = GM, *faces: int) -> Actor:
        """Someone about to act. With `faces`, that is how their dice will fall."""
        self.clock += timedelta(seconds=40)
        actor = Actor(self.campaign.pk, self.seats[name], dice=self.dice, at=self.clock)
        return replace(actor, dice=TypedDice(faces)) if faces else actor

    def newest(self, model: type[Logged]) -> int:
        return int(model.of(self.campaign).latest("pk").pk)

    def write(
        self, name: str, model: type[Logged] | type[Campaign], row: int, **values: Any
    ) -> None:
        """Set fields, with `__` between the steps of a path. A list adds its items."""
        for key, value in values.items():
            at = (self(name), model.label(), row, tuple(key.split("__")))
            if isinstance(value, list):
                for item in value:
                    add_item(*at, **item)
            else:
                edit_field(*at, str(value))

    def paint(self, model: type[Logged] | type[Campaign], row: int, painting: Painting) -> None:
        set_picture(self(), model.label(), row, painted(painting))

    def scene(
        self,
        session: int | None,
        painting: Painting,
        title: str,
        words: str,
        notes: str,
        *cast: str,
    ) -> int:
        preparing.write_scene(self(), title, session)
        scene = self.newest(Scene)
        self.write(GM, Scene, scene, read_aloud=words, notes=notes)
        self.paint(Scene, scene, painting)
        for member in cast:
            preparing.cast(self(), scene, member)
        return scene

    def next_game(self, title: str, place: str) -> int:
        evening = timezone.localtime(self.clock + timedelta(weeks=1)).replace(
            hour=19, minute=30, second=0, microsecond=0
        )
        schedule.plan_session(self(), title, evening, place=place, every=1)
        session: int = GameSession.coming(self.campaign)[0].pk
        for player, says in zip(PLAYERS[1:], ("in", "in", "maybe"), strict=True):
            schedule.answer(self(player), session, Answer.Is(says))
        return session

    def write_up(self, text: str) -> None:
        session = GameSession.played(self.campaign).latest("number")
        self.write(GM, GameSession, session.pk, write_up=f"{text}\n\n{session.write_up}")
        story.publish(self(), session.pk, True)

    def done(self) -> Campaign:
        self.campaign.refresh_from_db()
        return self.campaign
