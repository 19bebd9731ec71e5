from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.web import fields
from campaigns.zones import YEARS
from characters.models import Nomination
from characters.party import everyone, party
from characters.xp.actions import counts_xp, names
from sessions.cycle.actions import MAX_SESSION
from sessions.cycle.fragments import session_in_progress
from sessions.games import session_rules
from sessions.ledger.attending import Attendee, attendees
from sessions.models import Attendance, GameSession, Scene, Stage
from sessions.rolls.cards import own_buttons, unfinished_rolls
from sessions.schedule.due import cannot_come, session_due


def _check_year(when: date) -> None:
    if when.year not in YEARS:
        raise forms.ValidationError(_("Check the year."))


class Who(Tray):
    present = fields.many(_("Present"), coerce=int)

    def prepare(self) -> None:
        # Someone who died while the tray was open is passed over, rather than refused.
        pcs = everyone(self.table) if self.is_bound else party(self.table)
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
    field_order = ("planned",)
    planned = fields.one(
        _("Which session is this?"), coerce=int, widget=fields.Chips({"class": "reopens"})
    )
    name = fields.Text(_("Title"))
    number = forms.IntegerField(
        label=_("Session number"), min_value=1, max_value=MAX_SESSION, required=False
    )

    def prepare(self) -> None:
        coming = GameSession.coming(self.campaign)
        self.due = session_due(self.campaign, self.campaign.day_of())
        self.offer(
            "planned",
            [
                *((each.pk, each.dated_name) for each in (coming if self.sent else coming[:3])),
                (0, _("An extra one")),
            ],
        )
        if not self.due and coming and Scene.placed(self.campaign.pk, coming[0].pk).exists():
            self.due = coming[0]  # its scenes are on the GM's screen
        if picked := self.visit.request.GET.get("planned"):
            self.due = next((each for each in coming if str(each.pk) == picked), None)
        self.initial["planned"] = self.due.pk if self.due else 0
        is_tonights = (
            self.due and self.due in coming[:1] and self.due.day in (None, self.campaign.day_of())
        )
        # From a stale tab, it is for the action to say that a session is under way.
        is_stale = self.sent and self.campaign.session_open
        if is_stale or (not (self.sent or picked) and (is_tonights or not coming)):
            self.drop("planned")
        super().prepare()
        self.initial["number"] = self.campaign.session_number + 1
        self.title = _("Session %(number)s") % self.initial
        self.intro = session_rules(self.campaign.game).reminder_at_start(self.campaign)
        if self.due:
            self.initial["name"] = self.due.title or self.due.secret_title

    def absent(self) -> set[int]:
        if self.due is None:
            return set()
        out = cannot_come(self.due)
        said_so = {pc.pk for pc in party(self.table) if pc.seat_id in out}
        return said_so | self.marked_absent(session=self.due)

    def arguments(self) -> dict[str, Any]:
        return {"title": self.cleaned_data.pop("name"), **self.cleaned_data}


class Attend(Who):
    title = _("Who is here?")
    edits = ("present",)

    def prepare(self) -> None:
        self.session = self.table.get(GameSession, self.route["session"], self.viewer)
        if self.session.stage == GameSession.State.ENDED:
            self.look_back(attendees(self.table, self.session))
        else:
            super().prepare()

    def look_back(self, marked: list[Attendee]) -> None:
        self.title = _("Who came?")
        self.offer("present", ((each.character.pk, each.character.name) for each in marked))
        self.initial["present"] = [each.character.pk for each in marked if each.came]
        losses, gains = (
            ", ".join(
                f"{each.character.name} {abs(each.change)}"
                for each in marked
                if each.change and each.came == came
            )
            for came in (True, False)
        )
        told = (
            losses and _("Unticking takes back XP: %(pcs)s. Bonuses stay.") % {"pcs": losses},
            gains and _("Ticking gives XP: %(pcs)s.") % {"pcs": gains},
        )
        self.intro = " ".join(filter(None, told))

    def absent(self) -> set[int]:
        return self.marked_absent(session=self.session)


class Rewards(Who):
    topic = "xp"
    standout = fields.flag(_("Bonus XP for everyone present"))
    bonus = fields.many(_("Or only for"), coerce=int)
    reason = fields.Text(_("Reason for the bonus"), hint=_("A standout session"))

    def prepare(self) -> None:
        super().prepare()
        self.offer("bonus", self.party)
        if not counts_xp(self.campaign):
            for name in ("standout", "bonus", "reason"):
                self.drop(name)

    def arguments(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if not counts_xp(self.campaign):
            return {"present": chosen["present"]}
        bonus = chosen["present"] if chosen["standout"] else chosen["bonus"]
        return {"present": chosen["present"], "bonus": bonus, "reason": chosen["reason"]}


class End(Rewards):
    submit = _("End and award XP")
    field_order = ("present", "nominations")
    number = forms.IntegerField(required=False, widget=forms.HiddenInput)
    nominations = fields.many(_("Grant a nominated bonus"), coerce=int)

    def prepare(self) -> None:
        super().prepare()
        rules = session_rules(self.campaign.game)
        self.initial["number"] = self.campaign.session_number
        self.title = _("End session %(number)s") % self.initial
        self.intro = _("Everyone present takes 1 XP.")
        if not counts_xp(self.campaign):
            self.intro, self.submit = _("Levels come from milestones."), _("End the session")
        elif extras := [pc for pc in party(self.table) if rules.extra_xp(pc)]:
            self.intro = _("Everyone present takes 1 XP, and 1 more goes to %(names)s.") % {
                "names": names(extras)
            }
        elif unearned := [pc.name for pc in party(self.table) if not rules.earns_xp(pc)]:
            self.intro = _("No bond changed and no arc closed for %(names)s, so no XP.") % {
                "names": ", ".join(unearned)
            }
        if (session := session_in_progress(self.table)) and session.recap_open:
            unpaid = _("The recap is still open: its spark and suspense are paid too.")
            if rules.opens_with_suspense:
                unpaid = _("The recap is still open: its spark is paid too.")
            self.intro = f"{self.intro} {unpaid}"
        if choosing := self.still_choosing():
            lapsing = _("Choices still open on a roll will lapse: %(names)s.") % {"names": choosing}
            self.intro = f"{self.intro} {lapsing}"
        if any(roll.pool_id and roll.stage == Stage.OPEN for roll in unfinished_rolls(self.table)):
            rolled = _("An open roll is kept as it stands, so a success rolls its pool.")
            self.intro = f"{self.intro} {rolled}"
        self.intro = f"{self.intro} {rules.reminder_at_end(self.campaign)}".strip()
        self.questions = [question for question in rules.questions(self.campaign) if question.text]
        for question in self.questions:
            self.fields[f"question-{question.id}"] = fields.many(
                f"{question.text} ({question.xp} XP)", self.party, int
            )
        self.offer(
            "nominations", self.nominated() if counts_xp(self.campaign) else (), or_drop=True
        )

    def nominated(self) -> list[tuple[int, str]]:
        if self.is_bound:  # one may have been answered since the tray opened
            made = Nomination.objects.filter(campaign=self.campaign)
            return list(made.values_list("pk", "reason"))
        return [
            (each.pk, f"{each.character.name}: {each.reason} ({each.seat.name})")
            for each in Nomination.waiting(self.campaign)
        ]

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
        return super().arguments() | {
            "number": self.cleaned_data["number"],
            "answers": answers,
            "nominations": self.cleaned_data.get("nominations", ()),
        }


class Record(Rewards):
    title = _("A session played elsewhere")
    submit = _("Enter it")
    field_order = ("name", "at")
    name = fields.Text(_("Title"))
    at = forms.DateField(
        label=_("Date"),
        validators=[_check_year],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def prepare(self) -> None:
        super().prepare()
        self.initial["at"] = self.campaign.day_of()

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {
            "title": self.cleaned_data["name"],
            "at": None,
            "on": self.cleaned_data["at"],
        }
