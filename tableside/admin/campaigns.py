import hashlib
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.actions import campaign as lifecycle
from campaigns.actions import people
from campaigns.games import GAMES, suggested_edition
from campaigns.models import Campaign, Role, Seat
from campaigns.refusals import sentence
from campaigns.web.access import is_only_here, share_url
from rules.refusal import Refusal
from sessions.settings.actions import configure
from tableside.admin.bulk import acting, for_each
from tableside.admin.seats import SeatInline
from tableside.admin.setup import SETTINGS, CampaignForm, options_of
from tableside.admin.site import panel

HOUR = 3600


class SentTwice(Exception):
    """This very page has been saved already. It holds the campaign's id."""


def link_to(request: HttpRequest, route: str, argument: object) -> str:
    return share_url(request, reverse(route, args=[argument]))


@admin.register(Campaign, site=panel)
class CampaignAdmin(admin.ModelAdmin[Campaign]):
    form = CampaignForm
    inlines = (SeatInline,)
    change_form_template = "admin/campaign_form.html"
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

    def get_urls(self) -> list[Any]:
        links = self.admin_site.admin_view(self.links_view)
        return [
            path("<path:object_id>/links/", links, name="campaigns_campaign_links"),
            *super().get_urls(),
        ]

    def get_fieldsets(self, request: HttpRequest, obj: Campaign | None = None) -> Any:
        first = ["name", "edition", "invite_link", "invite"] if obj else ["name", "edition"]
        options = options_of([obj.game] if obj else GAMES.values())
        return [
            (None, {"fields": first}),
            (_("Add players") if obj else _("Players"), {"fields": ["players"]}),
            (_("Options"), {"fields": options}),
        ]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"edition": suggested_edition(), **super().get_changeform_initial_data(request)}

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, *args, **kwargs)  # a class for this request alone
        form.refused = getattr(request, "refused", "")
        return form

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
        return ("invite_link", "edition") if obj else ()

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        campaign: Any = super().get_object(request, *args, **kwargs)
        if campaign:
            token = campaign.invite_token
            campaign.invite_url = token and link_to(request, "join", token)
        return campaign

    def has_delete_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        return False

    @admin.display(description=_("people"), ordering="seated")
    def people(self, campaign: Campaign) -> int:
        return getattr(campaign, "seated", 0) or 0

    @admin.display(description=_("Invite link"))
    def invite_link(self, campaign: Any) -> str:
        url = campaign.invite_url
        return format_html('<a href="{0}">{0}</a>', url) if url else gettext("Off")

    def links_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if (campaign := self.get_object(request, unquote(object_id))) is None:
            raise Http404
        table = link_to(request, "table", campaign.pk)
        context = {
            "title": campaign.name,
            "campaign": campaign,
            "seats": [
                (seat, link_to(request, "claim", seat.claim_token) if seat.claim_token else table)
                for seat in Seat.of(campaign).select_related("user")
            ],
            "only_here": is_only_here(table),
        }
        return render(request, "admin/links.html", self.admin_site.each_context(request) | context)

    def changeform_view(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except SentTwice as saved:
            return redirect("admin:campaigns_campaign_links", saved.args[0])
        except Refusal as refusal:
            # All was rolled back. The second time round, the form fails and keeps what was typed.
            request.refused = sentence(refusal)
            return super().changeform_view(request, *args, **kwargs)

    def response_add(
        self, request: HttpRequest, obj: Campaign, post_url_continue: str | None = None
    ) -> HttpResponse:
        self.message_user(
            request, _("The campaign is ready. Share the links below."), messages.SUCCESS
        )
        return redirect("admin:campaigns_campaign_links", obj.pk)

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        # The cache is in the database, so this is part of the page's transaction.
        page = "saved:" + hashlib.sha256(request.POST.urlencode().encode()).hexdigest()
        if form.cleaned_data["page_key"] and not cache.add(page, obj.pk, HOUR):
            raise SentTwice(cache.get(page))
        settings = form.settings(only_changed=change)
        if not change:
            obj.pk = lifecycle.start_campaign(acting(request), edition=obj.edition, **settings).pk
            cache.set(page, obj.pk, HOUR)
        elif settings:
            configure(acting(request, obj), **settings)
        if form.cleaned_data["invite"]:
            people.set_invite(acting(request, obj), on=form.cleaned_data["invite"] == "new")

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        actor = acting(request, form.instance)
        for seats in formsets:
            seats.new_objects, seats.changed_objects, seats.deleted_objects = [], [], []
            seats.apply(actor)
        for player in form.cleaned_data["players"]:
            seated = Seat.of(form.instance).filter(user__isnull=False, user=player.user_id)
            if seat := seated.first():
                raise Refusal("{name} has a seat here already.", name=seat.name)
            people.add_seat(actor, player.name, Role.PLAYER, player.user_id)

    @admin.action(description=_("Copy the setup into new campaigns"), permissions=["add"])
    def copy_setup(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        """Settings and people carry over. Characters and history don't."""

        def copy(old: Campaign) -> None:
            settings: dict[str, Any] = {name: getattr(old, name) for name in SETTINGS} | {
                "name": f"{old.name[:110]} (copy)"
            }
            new = lifecycle.start_campaign(
                acting(request),
                edition=old.edition,
                options=old.shared.options.model_dump(),
                time_zone=old.time_zone,
                **settings,
            )
            for seat in Seat.of(old):
                people.add_seat(acting(request, new), seat.name, Role(seat.role), seat.user_id)

        for_each(request, campaigns, copy, gettext("Copied the setup of: %(names)s."))

    @admin.action(description=_("Archive"), permissions=["change"])
    def archive(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        def archive(campaign: Campaign) -> None:
            if campaign.archived:
                raise Refusal("It is archived already.")
            lifecycle.archive(acting(request, campaign), on=True)

        for_each(request, campaigns, archive, gettext("Archived: %(names)s."))

    @admin.action(description=_("Reopen"), permissions=["change"])
    def reopen(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        def reopen(campaign: Campaign) -> None:
            if not campaign.archived:
                raise Refusal("It isn’t archived.")
            lifecycle.archive(acting(request, campaign), on=False)

        for_each(request, campaigns, reopen, gettext("Reopened: %(names)s."))

    @admin.action(description=_("Delete (reversible for 30 days)"), permissions=["change"])
    def delete_for_now(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        def delete(campaign: Campaign) -> None:
            if campaign.deleted_at:
                raise Refusal("It is deleted already.")
            lifecycle.delete_campaign(acting(request, campaign))

        done = gettext("Deleted: %(names)s. “Bring back” reverses that for 30 days.")
        for_each(request, campaigns, delete, done)

    @admin.action(description=_("Bring back"), permissions=["change"])
    def bring_back(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        def restore(campaign: Campaign) -> None:
            if not campaign.deleted_at:
                raise Refusal("It isn’t deleted.")
            lifecycle.restore_campaign(acting(request, campaign))

        for_each(request, campaigns, restore, gettext("Brought back: %(names)s."))
