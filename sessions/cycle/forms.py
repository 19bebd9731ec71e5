from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.web import fields
from characters.party import characters, party
from characters.xp.actions import names
from characters.xp.forms import at_noon
from sessions.cycle.actions import MAX_SESSION, YEARS
from sessions.cycle.fragments import session_in_progress
from sessions.games import session_rules
from sessions.models import Attendance, GameSession
from sessions.rolls.cards import own_buttons, unfinished_rolls


def _check_year(when: date) -> None:
    if when.year not in YEARS:
        raise forms.ValidationError(_("Check the year."))


class Plan(Tray):
    name = fields.Text(_("Title"))
    at = forms.DateTimeField(
        label=_("When"),
        help_text=_("In your time zone. Everyone sees it in their own."),
        required=False,
        validators=[_check_year],
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-zone": True}))

    def prepare(self) -> None:
        self.title = _("Plan a session")
        if "session" in self.route:
            session = self.table.get(GameSession, self.route["session"], self.viewer)
            self.title, self.initial["name"] = str(session), session.title
            if session.at:
                self.fields["at"].widget.attrs["data-moment"] = session.at.isoformat()

    def arguments(self) -> dict[str, Any]:
        at: datetime | None = self.cleaned_data["at"]
        if at and (zone := self.cleaned_data["zone"]) in available_timezones():
            at = at.replace(tzinfo=ZoneInfo(zone))
        return {"title": self.cleaned_data["name"], "at": at}


class Who(Tray):
    present = fields.many(_("Present"), coerce=int)

    def prepare(self) -> None:
        # Someone who died while the tray was open is passed over, rather than refused.
        pcs = characters(self.table) if self.is_bound else party(self.table)
        self.party = [(pc.pk, pc.name) for pc in pcs]
        self.offer("present", self.party)
        absent = self.absent()
        self.initial["present"] = [pk for pk, _name in self.party if pk not in absent]

    def absent(self) -> set[int]:
        return set()

    def marked_absent(self, **session: Any) -> set[int]:
        rows = Attendance.of(self.campaign).filter(present=False, **session)
        return set(rows.values_list("character_id", flat=True))


class Start(Who):
    submit = _("Start the session")
    tucked = ("number",)
    name = fields.Text(_("Title"))
    number = forms.IntegerField(
        label=_("Session number"), min_value=1, max_value=MAX_SESSION, required=False
    )

    def prepare(self) -> None:
        self.planned = GameSession.planned(self.campaign).first()
        super().prepare()
        self.initial["number"] = self.campaign.session_number + 1
        self.title = _("Session %(number)s") % self.initial
        self.intro = session_rules(self.campaign.game).reminder_at_start(self.campaign)
        self.initial["name"] = self.planned.title if self.planned else ""

    def absent(self) -> set[int]:
        return self.marked_absent(session=self.planned) if self.planned else set()

    def arguments(self) -> dict[str, Any]:
        return {"title": self.cleaned_data.pop("name"), **self.cleaned_data}


class Attend(Who):
    title = _("Who is here?")

    def absent(self) -> set[int]:
        return self.marked_absent(
            session=self.table.get(GameSession, self.route["session"], self.viewer)
        )


class Rewards(Who):
    topic = "xp"
    standout = fields.flag(_("Bonus XP for everyone present"))
    bonus = fields.many(_("Or only for"), coerce=int)
    reason = fields.Text(_("Reason for the bonus"), hint=_("A standout session"))

    def prepare(self) -> None:
        super().prepare()
        self.offer("bonus", self.party)

    def arguments(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        bonus = chosen["present"] if chosen["standout"] else chosen["bonus"]
        return {"present": chosen["present"], "bonus": bonus, "reason": chosen["reason"]}


class End(Rewards):
    submit = _("End and award XP")
    number = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        rules = session_rules(self.campaign.game)
        self.initial["number"] = self.campaign.session_number
        self.title = _("Close session %(number)s") % self.initial
        self.intro = _("Everyone present takes 1 XP.")
        if unearned := [pc.name for pc in party(self.table) if not rules.earns_xp(pc)]:
            self.intro = _("No bond changed and no arc closed for %(names)s, so no XP.") % {
                "names": ", ".join(unearned)
            }
        if (session := session_in_progress(self.table)) and session.recap_open:
            unpaid = _("The recap is still open: its spark and suspense are paid too.")
            self.intro = f"{self.intro} {unpaid}"
        if choosing := self.still_choosing():
            lapsing = _("Choices still open on a roll will lapse: %(names)s.") % {"names": choosing}
            self.intro = f"{self.intro} {lapsing}"
        self.intro = f"{self.intro} {rules.reminder_at_end(self.campaign)}".strip()
        self.questions = [question for question in rules.questions(self.campaign) if question.text]
        for question in self.questions:
            self.fields[f"question-{question.id}"] = fields.many(
                f"{question.text} ({question.xp} XP)", self.party, int
            )

    def still_choosing(self) -> str:
        rolls = unfinished_rolls(self.table)
        waiting = {
            roll.character_id for roll in rolls if own_buttons(self.table, self.viewer, roll)
        }
        return names([pc for pc in party(self.table) if pc.pk in waiting])

    def absent(self) -> set[int]:
        return self.marked_absent(session__stage=GameSession.State.OPEN, session__removed=False)

    def arguments(self) -> dict[str, Any]:
        answers = {each.id: self.cleaned_data[f"question-{each.id}"] for each in self.questions}
        return super().arguments() | {"number": self.cleaned_data["number"], "answers": answers}


class Record(Rewards):
    title = _("A session played elsewhere")
    submit = _("Enter it")
    field_order = ("name", "at")
    name = fields.Text(_("Title"))
    at = forms.DateField(
        label=_("Date"),
        initial=timezone.localdate,
        validators=[_check_year],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {
            "title": self.cleaned_data["name"],
            "at": at_noon(self.cleaned_data["at"]),
        }
