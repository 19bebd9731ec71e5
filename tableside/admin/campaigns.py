from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from campaigns.acting import Actor
from campaigns.actions import campaign as lifecycle
from campaigns.actions import people
from campaigns.forms.options import chosen_options, option_fields
from campaigns.games import GAMES
from campaigns.models import Campaign, Role, Seat
from campaigns.refusals import sentence
from campaigns.web.access import share_url
from rules import momentum
from rules.refusal import Refusal
from sessions.settings.actions import configure
from tableside.models import User

SETTINGS = ("name", "momentum_on", "slow_pace", "starting_level")
OPTIONS = {game: option_fields(game) for game in GAMES.values()}
SHARED_OPTIONS = list(momentum.Settings.model_fields)


def acting(request: HttpRequest, campaign: Campaign | None = None) -> Actor:
    name = f"Administrator {request.user.get_username()}"
    return Actor.operator(name, campaign.pk if campaign else 0)


def copyable_link(request: HttpRequest, route: str, token: str) -> str:
    url = share_url(request, reverse(route, args=[token]))
    return format_html('<a href="{0}">{0}</a>', url)


class CampaignForm(forms.ModelForm[Campaign]):
    invite = forms.ChoiceField(
        label=_("Change the invite link"),
        required=False,
        choices=[
            ("", _("Leave it as it is")),
            ("new", _("Make a new one")),
            ("off", _("Turn it off")),
        ],
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial.update(self.instance.shared.options.model_dump(mode="json"))

    def clean_starting_level(self) -> int:
        level: int = self.cleaned_data["starting_level"]
        most = GAMES[self.cleaned_data.get("edition", self.instance.edition)].top_starting_level
        if not 1 <= level <= most:
            raise forms.ValidationError(
                _("The starting level is from 1 to %(most)s.") % {"most": most}
            )
        return level


for _fields in OPTIONS.values():
    CampaignForm.declared_fields.update(_fields)


class SeatForm(forms.ModelForm[Seat]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "name" in self.fields:
            self.fields["name"].required = False

    def clean(self) -> None:
        super().clean()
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
            widget = getattr(field.widget, "widget", field.widget)  # the admin wraps a relation's
            widget.attrs["aria-label"] = field.label

    def clean(self) -> None:
        super().clean()
        kept = [
            form.cleaned_data
            for form in self.forms
            if getattr(form, "cleaned_data", None) and not form.cleaned_data.get("DELETE")
        ]
        if self.has_changed() and not any(seat.get("role") == Role.GM for seat in kept):
            raise forms.ValidationError(_("A campaign needs a GM."))


class SeatInline(admin.TabularInline[Seat, Campaign]):
    model = Seat
    form = SeatForm
    formset = Seats
    fields = ("name", "role", "user", "link")
    readonly_fields = ("link",)
    verbose_name_plural = _("GMs and players. Someone without a user gets a one-time link.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        self.request = request
        return super().get_queryset(request).filter(removed=False)

    def get_extra(self, request: HttpRequest, obj: Campaign | None = None, **kwargs: Any) -> int:
        return 1 if obj else 5

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """Guests of other tables would only crowd the list."""
        here = request.resolver_match.kwargs.get("object_id", "") if request.resolver_match else ""
        seated = Q(seats__campaign_id=here) if here.isdecimal() else Q(pk=None)
        users = (
            User.objects.filter(~Q(password__startswith="!") | seated)
            .distinct()
            .order_by("username")
        )
        return super().formfield_for_foreignkey(db_field, request, queryset=users, **kwargs)

    @admin.display(description=_("Sign-in link"))
    def link(self, seat: Seat) -> str:
        return copyable_link(self.request, "claim", seat.claim_token) if seat.claim_token else "—"


@admin.register(Campaign)
class CampaignAdmin(admin.ModelAdmin[Campaign]):
    form = CampaignForm
    inlines = (SeatInline,)
    list_display = (
        "name",
        "edition",
        "momentum_on",
        "people",
        "session_number",
        "archived",
        "deleted_at",
        "created_at",
    )
    list_filter = (
        "edition",
        "momentum_on",
        "slow_pace",
        "archived",
        ("deleted_at", admin.EmptyFieldListFilter),
    )
    search_fields = ("name",)
    ordering = ("-pk",)
    actions = ("copy_setup", "archive", "reopen", "delete_for_now", "bring_back")
    fieldsets: ClassVar[Any] = (
        (
            None,
            {
                "fields": (
                    "name",
                    "edition",
                    "momentum_on",
                    "slow_pace",
                    "starting_level",
                    "invite_link",
                    "invite",
                )
            },
        ),
        (_("Optional rules: Momentum"), {"fields": SHARED_OPTIONS, "classes": ("collapse",)}),
        *(
            (
                f"Optional rules: {game.name}",
                {
                    "fields": [name for name in fields if name not in SHARED_OPTIONS],
                    "classes": ("collapse",),
                },
            )
            for game, fields in OPTIONS.items()
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        seats = (
            Seat.objects.filter(campaign=OuterRef("pk"), removed=False)
            .values("campaign")
            .annotate(count=Count("pk"))
        )
        return (
            super()
            .get_queryset(request)
            .filter(published=True)
            .annotate(seated=Subquery(seats.values("count")))
        )

    def get_readonly_fields(
        self, request: HttpRequest, obj: Campaign | None = None
    ) -> tuple[str, ...]:
        self.request = request
        return ("invite_link", "edition") if obj else ("invite_link",)

    def has_delete_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        return False

    @admin.display(description=_("people"), ordering="seated")
    def people(self, campaign: Campaign) -> int:
        return getattr(campaign, "seated", 0) or 0

    @admin.display(description=_("Invite link"))
    def invite_link(self, campaign: Campaign) -> str:
        if not campaign.pk:
            return str(_("Shown here once you save."))
        return (
            copyable_link(self.request, "join", campaign.invite_token)
            if campaign.invite_token
            else str(_("Off"))
        )

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            self.message_user(request, sentence(refusal), messages.ERROR)
            return HttpResponseRedirect(request.get_full_path())

    def response_add(
        self, request: HttpRequest, obj: Campaign, post_url_continue: str | None = None
    ) -> HttpResponse:
        """Stay on the campaign, where its links now show."""
        self.message_user(
            request, _("The campaign is ready. Share the links below."), messages.SUCCESS
        )
        return HttpResponseRedirect(reverse("admin:campaigns_campaign_change", args=[obj.pk]))

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        settings = {name: form.cleaned_data[name] for name in SETTINGS}
        settings["options"] = chosen_options(obj.game, form.cleaned_data)
        if change:
            configure(acting(request, obj), **settings)
        else:
            obj.pk = lifecycle.start_campaign(acting(request), edition=obj.edition, **settings).pk
        if form.cleaned_data["invite"]:
            people.set_invite(acting(request, obj), on=form.cleaned_data["invite"] == "new")

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        actor = acting(request, form.instance)
        formset.new_objects, formset.changed_objects, formset.deleted_objects = [], [], []
        # New GMs come first, so that an old one is never the last when they step down.
        rows = [row for row in formset.forms if row.has_changed()]
        for row in sorted(
            rows, key=lambda row: row in formset.deleted_forms or row.instance.role != Role.GM
        ):
            seat = row.instance
            if row in formset.deleted_forms:
                if seat.pk:
                    people.remove_seat(actor, seat.pk)
            elif seat.pk is None:
                people.add_seat(actor, seat.name, Role(seat.role), seat.user_id)
            else:
                people.change_role(actor, seat.pk, Role(seat.role))
                if {"name", "user"} & set(row.changed_data):
                    people.reassign_seat(actor, seat.pk, seat.name, seat.user_id)

    @admin.action(description=_("Copy the setup into new campaigns"), permissions=["add"])
    def copy_setup(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        """Settings and people carry over. Characters and history don't."""
        for old in campaigns:
            settings: dict[str, Any] = {name: getattr(old, name) for name in SETTINGS} | {
                "name": f"{old.name[:110]} (copy)"
            }
            new = lifecycle.start_campaign(
                acting(request),
                edition=old.edition,
                options=old.shared.options.model_dump(),
                **settings,
            )
            for seat in Seat.of(old):
                people.add_seat(acting(request, new), seat.name, Role(seat.role), seat.user_id)

    @admin.action(description=_("Archive"), permissions=["change"])
    def archive(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        for campaign in campaigns.filter(archived=False):
            lifecycle.archive(acting(request, campaign), on=True)

    @admin.action(description=_("Reopen"), permissions=["change"])
    def reopen(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        for campaign in campaigns.filter(archived=True):
            lifecycle.archive(acting(request, campaign), on=False)

    @admin.action(description=_("Delete (reversible for 30 days)"), permissions=["change"])
    def delete_for_now(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        for campaign in campaigns.filter(deleted_at=None):
            lifecycle.delete_campaign(acting(request, campaign))

    @admin.action(description=_("Bring back"), permissions=["change"])
    def bring_back(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        for campaign in campaigns:
            lifecycle.restore_campaign(acting(request, campaign))
