from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models import Documented, Pictured, Secret
from campaigns.viewers import Viewer
from rules.limits import MAX_NAME, MAX_NOTE
from rules.refusal import Refusal
from rules.schema import Path
from sessions.models.game_session import GameSession
from sessions.scenes.records import Staged

MAX_PREPARED = 5000  # scenes, notes and prepared things, each


class Scene(Secret, Documented, Pictured):
    """Hidden until it starts. Even then players know only its title and its picture."""

    stored_as = "scene"

    class State(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        PLAYED = "played"

    title = models.CharField(_("title"), max_length=MAX_NAME)
    read_aloud = models.CharField(_("words to read aloud"), max_length=MAX_NOTE, blank=True)
    notes = models.CharField(_("notes"), max_length=MAX_NOTE, blank=True)
    # Without a session it is on the shelf.
    session = models.ForeignKey(
        GameSession, models.CASCADE, null=True, blank=True, related_name="+"
    )
    position = models.IntegerField(default=0)
    stage = models.CharField(max_length=8, choices=State, default=State.WAITING)
    began_in = models.PositiveIntegerField(null=True, blank=True)  # the session's number

    editable = ("title", "read_aloud", "notes")
    prose = ("read_aloud", "notes")
    binding = ("stage",)
    schema = Staged

    class Meta:
        indexes = [models.Index(fields=["campaign", "stage"], name="scene_by_stage")]

    def __str__(self) -> str:
        return self.title

    @classmethod
    def placed(cls, campaign: int, session: int | None) -> "models.QuerySet[Scene]":
        return cls.of(campaign).filter(session=session).order_by("position", "pk")

    @classmethod
    def shelved(cls, campaign_id: int) -> "models.QuerySet[Scene]":
        """Those that wait for a night, from the shelf's end."""
        return cls.placed(campaign_id, None).filter(stage=cls.State.WAITING).reverse()

    @classmethod
    def played_in(cls, session: GameSession) -> "models.QuerySet[Scene]":
        """One that ran over from a night to the next is in both."""
        there = models.Q(session=session) | models.Q(began_in=session.number or 0)
        started = cls.of(session.campaign_id).exclude(stage=cls.State.WAITING)
        return started.filter(there).order_by("began_in", "position", "pk")

    @property
    def staged(self) -> Staged:
        return self.typed(Staged)

    @classmethod
    def check_room(cls, campaign: int, more: int = 1) -> None:
        if cls.of(campaign).count() + more > MAX_PREPARED:
            raise Refusal("A campaign holds at most {most} scenes.", most=f"{MAX_PREPARED:,}")

    def check_undone(self) -> None:
        if Scene.of(self.campaign).filter(stage=self.State.PLAYING).count() > 1:
            raise Refusal("Another scene has begun since. Undo that first.")

    def is_secret(self, path: Path) -> bool:
        return self.hidden or path[0] not in ("", "removed", "title", "stage")

    def may_edit(self, viewer: Viewer, path: Path) -> bool:
        # The cast's ids are only ever set by finding a name among this campaign's things.
        sets_an_id = path[0] == "cast" and path[2:] not in ((), ("stays_hidden",))
        return not sets_an_id and super().may_edit(viewer, path)
