"""A campaign's people: a row for each seat, and new players one to a line."""

import re
from typing import Any, NamedTuple

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaigns.acting import Actor
from campaigns.actions import people
from campaigns.models import Campaign, Role, Seat
from campaigns.refusals import sentence
from campaigns.web import fields
from rules.limits import MAX_NAME
from rules.refusal import TooLong
from tableside.admin.forms import PageForm
from tableside.models import User


class Player(NamedTuple):
    name: str
    user_id: int | None


class Players(fields.Text):
    """Lines such as `Ada`, `@ben` and `Cleo @cleo`. A name alone never picks an account."""

    widget = forms.Textarea({"rows": 6})

    def clean(self, value: Any) -> list[Player]:
        lines = [" ".join(line.split()) for line in super().clean(value).splitlines()]
        lines = [line for line in lines if line]
        if len(lines) >= people.MAX_SEATS:
            full = _("That is %(count)s players, and a campaign has %(most)s seats with its GM.")
            raise forms.ValidationError(full % {"count": len(lines), "most": people.MAX_SEATS})
        players: list[Player] = []
        for player in map(self.read, lines):
            if any(player == each or player.user_id == (each.user_id or 0) for each in players):
                twice = _("%(name)s is here twice. If they are two people, tell their names apart.")
                raise forms.ValidationError(twice % {"name": player.name})
            players.append(player)
        return players

    def read(self, line: str) -> Player:
        name, user = line, None
        if named := re.fullmatch(r"(?:(.*) )?@(\S+)", line):
            accounts = User.objects.filter(is_active=True, username__iexact=named[2])
            user = accounts.filter(username=named[2]).first() or accounts.first()
            if user is None:
                unknown = _("No account is called %(name)s. Without the @, they get a link.")
                raise forms.ValidationError(unknown % {"name": named[2]})
            name = named[1] or user.name
        if len(name) > MAX_NAME:
            raise forms.ValidationError(sentence(TooLong(f"{name[:20]}…", len(name), MAX_NAME)))
        return Player(name, user.pk if user else None)


class SeatForm(PageForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "name" in self.fields:
            self.fields["name"].required = False

    def clean(self) -> None:
        super().clean()
        if self.instance.removed and self.has_changed():
            gone = _("%(name)s has left since this page was opened. Add them on a new line.")
            raise forms.ValidationError(gone % {"name": self.instance.name})
        if self.cleaned_data.get("name") or "name" in self.errors:
            return
        if user := self.cleaned_data.get("user"):
            self.cleaned_data["name"] = user.name
        else:
            self.add_error("name", _("Type a name, or choose a user."))


class Seats(forms.BaseInlineFormSet[Seat, Campaign, Any]):
    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        if index == 0 and not form.instance.pk:
            form.initial["role"] = Role.GM
        for field in form.fields.values():  # a column's heading is no label to a screen reader
            field.widget.attrs["aria-label"] = field.label

    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        stored = Seat.of(self.instance) if self.instance.pk else []
        roles: dict[object, str] = {seat.pk: seat.role for seat in stored}
        for row in self.changed_rows():
            roles[row.instance.pk or row.prefix] = "" if self.removes(row) else row.instance.role
        if Role.GM not in roles.values():
            raise forms.ValidationError(
                _("A campaign needs a GM. Type their name, or choose their account.")
            )

    def changed_rows(self) -> list[Any]:
        return [row for row in self.forms if row.has_changed() and not row.instance.removed]

    def removes(self, row: Any) -> bool:
        return bool(row.cleaned_data.get("DELETE"))

    def apply(self, actor: Actor) -> None:
        # New GMs come first, so that an old one is never the last when they step down.
        for row in sorted(
            self.changed_rows(), key=lambda row: self.removes(row) or not row.instance.is_gm
        ):
            seat = row.instance
            if self.removes(row):
                if seat.pk:
                    people.remove_seat(actor, seat.pk)
            elif seat.pk is None:
                people.add_seat(actor, seat.name, Role(seat.role), seat.user_id)
            else:
                if "role" in row.changed_data:
                    people.change_role(actor, seat.pk, Role(seat.role))
                if {"name", "user"} & set(row.changed_data):
                    people.reassign_seat(actor, seat.pk, seat.name, seat.user_id)


class SeatInline(admin.TabularInline[Seat, Campaign]):
    model = Seat
    form = SeatForm
    formset = Seats
    fields = ("name", "role", "user")
    extra = 1
    verbose_name_plural = _("Seats")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        """A page that comes back may hold a seat that has gone since, and is no new one."""
        seats = super().get_queryset(request)
        return seats if request.method == "POST" else seats.filter(removed=False)

    def get_formset(self, request: HttpRequest, obj: Campaign | None = None, **kwargs: Any) -> Any:
        if obj is None:
            self.verbose_name_plural = _("The GM: type a name, or choose an account")
        return super().get_formset(request, obj, **kwargs)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "user":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        # Guests of other tables would only crowd the list.
        here = request.resolver_match.kwargs.get("object_id", "") if request.resolver_match else ""
        seated = Q(seats__campaign_id=here) if here.isdecimal() else Q(pk=None)
        users = User.objects.filter(~Q(password__startswith="!") | seated)
        return db_field.formfield(
            queryset=users.distinct().order_by("username"),
            label=_("Account"),
            empty_label=_("None: they get a link"),
        )
