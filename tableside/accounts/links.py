"""Pages that a link opens. Only a POST uses a link up, so a chat program's preview can't."""

from allauth.core import ratelimit
from django.contrib.auth import login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from campaigns.acting import Actor
from campaigns.actions import people
from campaigns.models import Campaign, Seat
from campaigns.refusals import sentence
from rules.refusal import Refusal
from tableside.accounts.forms import Credentials, Join
from tableside.models import Link, User


def sign_in(request: HttpRequest, user: User) -> None:
    if request.user != user:
        login(request, user, "django.contrib.auth.backends.ModelBackend")


def _visitor(request: HttpRequest, name: str) -> User:
    return request.user if isinstance(request.user, User) else User.new_guest(name)


def _too_many(request: HttpRequest) -> HttpResponse | None:
    refused: HttpResponse | None = ratelimit.consume_or_429(request, action="open_link")
    return refused


@never_cache
def first_run(request: HttpRequest, token: str) -> HttpResponse:
    link = Link.opened_by(token).filter(seat=None)
    if not link.exists() or User.objects.filter(is_superuser=True).exists():
        raise Http404
    form = Credentials(
        request.POST or None, instance=User(is_staff=True, is_superuser=True), label_suffix=""
    )
    if not form.is_valid():
        return render(request, "tableside/first_run.html", {"form": form})
    with transaction.atomic():
        if not link.delete()[0]:
            raise Http404
        user = form.save()
    sign_in(request, user)
    return redirect("campaigns")


@never_cache
def demo_link(request: HttpRequest, token: str) -> HttpResponse:
    """It signs in at once, and so is not used up: it works until the server starts again."""
    seat = get_object_or_404(
        Link.opened_by(token), seat__user__is_active=True, seat__user__is_staff=False
    ).seat
    assert seat is not None
    assert seat.user is not None
    sign_in(request, seat.user)
    return redirect("table", seat.campaign_id)


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invite_token=token, deleted_at=None, published=True)
    if Seat.of(campaign).filter(user__isnull=False, user=request.user.pk).exists():
        return redirect("table", campaign.pk)
    form = Join(request.POST or None, initial={"name": getattr(request.user, "name", "")})
    form.fields["name"].widget.attrs["autofocus"] = True
    if form.is_valid():
        if refused := _too_many(request):
            return refused
        try:
            with transaction.atomic():
                user = _visitor(request, form.cleaned_data["name"])
                people.join(
                    Actor.operator("The invite link", campaign.pk),
                    token,
                    user_id=user.pk,
                    **form.cleaned_data,
                )
        except Refusal as refusal:
            form.add_error(None, sentence(refusal))
        else:
            sign_in(request, user)
            return redirect("table", campaign.pk)
    return render(request, "tableside/join.html", {"form": form, "joining": campaign})


@never_cache
def claim(request: HttpRequest, token: str) -> HttpResponse:
    seat = get_object_or_404(
        Seat, claim_token=token, removed=False, campaign__deleted_at=None, campaign__published=True
    )
    problem = ""
    if request.method == "POST":
        if refused := _too_many(request):
            return refused
        try:
            with transaction.atomic():
                user = _visitor(request, seat.name)
                people.claim_seat(
                    Actor.operator("A sign-in link", seat.campaign_id), token, user.pk
                )
        except Refusal as refusal:
            problem = sentence(refusal)
        else:
            sign_in(request, user)
            return redirect("table", seat.campaign_id)
    return render(request, "tableside/claim.html", {"claimed": seat, "problem": problem})
