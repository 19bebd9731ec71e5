from datetime import UTC, date, datetime
from typing import Any

from django import forms
from django.utils.text import capfirst, format_lazy
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.web import fields
from campaigns.zones import zone_named
from rules.limits import MAX_SENTENCE
from rules.refusal import Refusal
from sessions.models import GameSession
from sessions.schedule.repeating import MAX_WEEKS

REPEATS = [
    (0, _("Doesn’t repeat")),
    (1, _("Every week")),
    *(
        (weeks, format_lazy(_("Every {weeks} weeks"), weeks=weeks))
        for weeks in range(2, MAX_WEEKS + 1)
    ),
]


def _when(at: datetime | None, on: date | None) -> list[str]:
    return [at.astimezone(UTC).isoformat(timespec="minutes") if at else str(on)]


class Plan(Tray):
    edits = ("name", "hide_title", "place")
    name = fields.Text(_("Title"))
    hide_title = fields.flag(_("Keep the title from the players until it starts"))
    on = forms.DateField(
        label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    time = forms.TimeField(
        label=_("Time"),
        help_text=_("In your time zone. Everyone sees it in their own."),
        required=False,
        widget=forms.TimeInput({"type": "time"}),
    )
    place = fields.Text(_("Place, or a call’s link"), MAX_SENTENCE)
    every = fields.one(_("Repeat"), REPEATS, int, widget=forms.Select)
    at = forms.DateTimeField(required=False, widget=forms.HiddenInput)  # the date and time as one
    zone = fields.browsers_zone()
    adopt_zone = fields.flag(_("Make my time zone the campaign’s"), initial=True)

    def prepare(self) -> None:
        self.title, self.session = _("Plan a session"), None
        self.initial["place"] = self.campaign.repeat_place
        if "session" in self.route:
            self.session = self.table.get(GameSession, self.route["session"], self.viewer)
            self._fill_in(self.session)
        if self.campaign.time_zone:
            self.drop("adopt_zone")

    def _fill_in(self, session: GameSession) -> None:
        self.title = capfirst(str(session))
        self.initial.update(name=session.title or session.secret_title, on=session.on)
        self.initial.update(place=session.place, hide_title=bool(session.secret_title))
        for name in ("on", "time") if session.at else ():
            self.fields[name].widget.attrs["data-moment"] = session.at and session.at.isoformat()
        if session.stage != GameSession.State.PLANNED:
            self.drop("every", "hide_title")
        elif session.repeats:
            following = _("This and later nights: %(repeat)s")
            choices = [
                (weeks, following % {"repeat": label.lower()}) for weeks, label in REPEATS[1:]
            ]
            self.offer(
                "every",
                [("", _("Change only this night")), *choices, (0, _("Make this the last night"))],
            )

    def stored(self) -> dict[str, list[str]]:
        """The browser fills the date and time in, for its own zone, so they count as one moment."""
        if self.session is None:
            return {}
        return super().stored() | {"when": _when(self.session.at, self.session.on)}

    def arguments(self) -> dict[str, Any]:
        asked = self.cleaned_data
        at: datetime | None = asked["at"]
        if asked["time"] and not asked["on"]:
            raise Refusal("Give it a date as well as a time.")
        if asked["time"]:
            at = datetime.combine(asked["on"], asked["time"], self.campaign.zone)
        if at and asked["zone"]:
            at = at.replace(tzinfo=zone_named(asked["zone"]))
        if self.session and self.shown.get("when") == _when(at, asked["on"]):
            at, asked["on"] = self.session.at, self.session.on
        # A night that stands alone leaves the repeat of the others as it is.
        in_series = self.session is not None and self.session.repeats
        return {
            "title": asked["name"],
            "hide_title": asked.get("hide_title", False),
            "at": at,
            "on": asked["on"],
            "place": asked["place"] if "place" in self.data else None,
            "every": asked.get("every") if in_series else asked.get("every") or None,
            "time_zone": asked["zone"] if asked.get("adopt_zone") else "",
        }


class Zone(Tray):
    title = _("The campaign’s time zone")
    intro = _("It decides which day a session was played on, and when a repeat’s clock changes.")
    zone = fields.Text(_("Time zone"), required=True, widget=forms.TextInput({"data-zone": True}))

    def prepare(self) -> None:
        now = _("It is %(zone)s now. Your browser’s is filled in.") % {"zone": self.campaign.zone}
        self.fields["zone"].help_text = now
