"""A person's own pages: their campaigns and their account."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.views import LogoutView
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.acting import Actor
from campaigns.actions import people
from campaigns.actions.campaign import restore_campaign, start_campaign
from campaigns.jobs import news_for
from campaigns.models import Role, Seat
from campaigns.models.campaign import KEPT_AFTER_DELETION
from campaigns.refusals import sentence
from campaigns.web.access import share_url
from rules.refusal import Refusal
from tableside.accounts.devices import devices_of
from tableside.accounts.double_taps import once
from tableside.accounts.erasing import erase
from tableside.accounts.forms import Credentials, NewCampaign
from tableside.demo import ensure_demo
from tableside.models import DeviceCode, Site, User


def user_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def starter(request: HttpRequest) -> User:
    if not Site.current().lets_start(user := user_of(request)):
        raise PermissionDenied(_("Ask an administrator to let you start campaigns."))
    return user


@login_required
def campaigns(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    seats = (
        user.seats.filter(removed=False, campaign__published=True)
        .select_related("campaign")
        .order_by("campaign__archived", "campaign_id")
    )
    since = timezone.now() - KEPT_AFTER_DELETION
    return render(
        request,
        "tableside/campaigns.html",
        {
            "seats": [seat for seat in seats if seat.campaign.is_open],
            "deleted": [
                (seat.campaign, at + KEPT_AFTER_DELETION)
                for seat in seats
                if seat.is_gm and (at := seat.campaign.deleted_at) and at > since
            ],
            "jobs": news_for(user.pk),
            "may_start": Site.current().lets_start(user),
        },
    )


@once
@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    user, form = starter(request), NewCampaign(request.POST or None)
    if form.is_valid():
        campaign = start_campaign(
            Actor.operator("The front page"), gm=(user.name, user.pk), **form.cleaned_data
        )
        return redirect("people", campaign.pk)
    return render(request, "tableside/new_campaign.html", {"form": form})


@require_POST
@login_required
def restore(request: HttpRequest, campaign_id: int) -> HttpResponse:
    recent = timezone.now() - KEPT_AFTER_DELETION
    seat = get_object_or_404(
        Seat,
        campaign_id=campaign_id,
        user=request.user,
        removed=False,
        role=Role.GM,
        campaign__deleted_at__gt=recent,
    )
    restore_campaign(Actor(campaign_id, seat.pk))
    return redirect("home", campaign_id)


@require_POST
@login_required
def open_demo(request: HttpRequest) -> HttpResponse:
    if not (user := user_of(request)).is_superuser:
        raise PermissionDenied
    demos = ensure_demo()
    for campaign in demos:
        if not campaign.archived and not Seat.of(campaign).filter(user=user).exists():
            people.add_seat(Actor.operator("The demo", campaign.pk), user.name, Role.GM, user.pk)
    return redirect("table", demos[0].pk)


def _standing(user: User) -> dict[str, Any]:
    """Where someone sits and is signed in, and the campaigns that have no other GM."""
    seats = user.seats.filter(removed=False, campaign__published=True, campaign__deleted_at=None)
    seats = seats.select_related("campaign").order_by("campaign_id")
    return {
        "seats": seats,
        "devices": devices_of(user),
        "run_alone": [seat.campaign.name for seat in seats if people.is_only_gm(seat)],
    }


@never_cache
@once
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = None
    if user.is_guest:
        form = Credentials(
            request.POST or None,
            instance=User.objects.get(pk=user.pk),
            initial={"username": ""},
            label_suffix="",
        )
        if form.is_valid():
            devices, user = devices_of(user), form.save()
            for device in devices:
                device.follow_password(user)
            update_session_auth_hash(request, user)
            if user.email:
                EmailAddress.objects.get_or_create(
                    user=user, email=user.email.lower(), defaults={"primary": True}
                )
            messages.success(request, _("You can now sign in on any device."))
            return redirect("campaigns")
    return render(request, "tableside/account.html", {"form": form, **_standing(user_of(request))})


@never_cache
@require_POST
@login_required
def add_device(request: HttpRequest) -> HttpResponse:
    token = DeviceCode.issue(user_of(request).pk, request.session.session_key)
    link = share_url(request, reverse("device", args=[token]))
    return render(request, "tableside/add_device.html", {"link": link})


@require_POST
@login_required
def sign_out_device(request: HttpRequest) -> HttpResponse:
    for device in devices_of(user_of(request)):
        is_another = device.key != request.session.session_key
        if is_another and device.handle == request.POST.get("device"):
            device.sign_out()
            messages.success(request, _("That device is signed out."))
    return redirect("account")


class SignOut(LogoutView):  # type: ignore[misc]
    template_name = "tableside/sign_out.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), **_standing(user_of(self.request))}


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    problem = ""
    if request.method == "POST":
        try:
            erase(user_of(request), "Their account")
        except Refusal as refusal:
            problem = sentence(refusal)
        else:
            logout(request)
            return redirect("account_login")
    return render(request, "tableside/delete_account.html", {"problem": problem})
