from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.web import fields
from rules.limits import MAX_SENTENCE
from sessions.games import staging_of
from sessions.models import Scene
from sessions.scenes.fragments import coming_sessions

SHELVED_OFFERED = 8  # the newest


class WriteScene(Tray):
    template = ""
    name = fields.Text(_("Title"), required=True)
    session = fields.hidden_id()


class Improvise(Tray):
    template = "sessions/scenes/improvise.html"
    title = _("A scene on the spot")
    submit = _("Start it")
    intro = _("Its title goes on every screen at once.")
    name = fields.Text(_("Title"), required=True, widget=forms.TextInput({"autofocus": True}))
    type = fields.one(_("Type"), empty="")

    def prepare(self) -> None:
        self.offer("type", fields.words(staging_of(self.campaign).types), or_drop=True)
        self.shelved = Scene.shelved(self.campaign.pk)[:SHELVED_OFFERED]


class Place(Tray):
    """What a drag or an arrow key sends."""

    template = ""
    scene = forms.IntegerField(min_value=1, max_value=10**15)
    session = fields.hidden_id()
    before = fields.hidden_id()


class MoveTo(Tray):
    submit = _("Move it")
    session = fields.one(_("To"), coerce=int)
    edits = ("session",)

    def prepare(self) -> None:
        scene = self.table.get(Scene, self.route["scene"], self.viewer)
        self.title, self.initial["session"] = scene.title, scene.session_id or ""
        nights = [(each.pk, each.dated_name) for each in coming_sessions(self.table)]
        self.offer("session", [*nights, ("", _("The shelf"))])


class Line(Tray):
    template = ""
    text = fields.Text(_("Text"), MAX_SENTENCE, required=True)


class AddLine(Line):
    hidden = fields.flag(_("Hidden"))


class Finish(Tray):
    title = _("End the scene")
    intro = _("What is finished is put away. So is whatever you leave ticked.")
    submit = _("End the scene")
    scene = fields.hidden_id()
    put_away = fields.many(_("Put away, unfinished"), coerce=int)

    def prepare(self) -> None:
        foes = staging_of(self.campaign).on_stage(self.campaign)
        asked = [foe for foe in foes if self.sent or not foe.is_finished]
        self.offer(
            "put_away",
            (
                (foe.pk, _("%(name)s (hidden)") % {"name": foe} if foe.hidden else foe.name)
                for foe in asked
            ),
            or_drop=True,
        )
        self.initial["put_away"] = [foe.pk for foe in asked if not foe.hidden]
