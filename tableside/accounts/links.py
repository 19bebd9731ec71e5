"""Pages that a link opens. Only a POST uses a link up, so a chat program's preview can't."""

from allauth.core import ratelimit
from django.contrib.auth import login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.acting import Actor
from campaigns.actions import people
from campaigns.models import Campaign, Seat
from campaigns.refusals import sentence
from campaigns.web.access import number_in
from rules.refusal import Refusal
from tableside.accounts.devices import devices_of
from tableside.accounts.double_taps import once
from tableside.accounts.forms import Credentials, Join
from tableside.models import DeviceCode, Link, User
from tableside.porting.files import squash


def sign_in(request: HttpRequest, user: User) -> None:
    if request.user != user:
        login(request, user, "django.contrib.auth.backends.ModelBackend")


def _visitor(request: HttpRequest, name: str) -> User:
    return request.user if isinstance(request.user, User) else User.new_guest(name)


def _too_many(request: HttpRequest) -> HttpResponse | None:
    refused: HttpResponse | None = ratelimit.consume_or_429(request, action="open_link")
    return refused


@never_cache
@once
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
@once
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign, seats = _invited_to(token)
    if _sits_in(request, seats):
        return redirect("table", campaign.pk)
    form = Join(request.POST or None, initial={"name": getattr(request.user, "name", "")})
    form.fields["name"].widget.attrs["autofocus"] = True
    if form.is_valid():
        name, spectator = form.cleaned_data["name"], form.cleaned_data["spectator"]
        alike = [seat for seat in seats if _plainly(seat.name) == _plainly(name)]
        if alike and not form.cleaned_data["namesake"]:
            context = {"form": form, "joining": campaign, "seats": alike}
            return render(request, "tableside/is_this_you.html", context)
        if refused := _too_many(request):
            return refused
        try:
            with transaction.atomic():
                user = _visitor(request, name)
                people.join(
                    Actor.operator("The invite link", campaign.pk),
                    token,
                    name,
                    user.pk,
                    spectator,
                )
        except Refusal as refusal:
            form.add_error(None, sentence(refusal))
        else:
            sign_in(request, user)
            return redirect("table", campaign.pk)
    return render(request, "tableside/join.html", {"form": form, "joining": campaign})


def _invited_to(token: str) -> tuple[Campaign, list[Seat]]:
    campaign = get_object_or_404(Campaign.all_open(), invite_token=token)
    return campaign, list(Seat.of(campaign))


def _sits_in(request: HttpRequest, seats: list[Seat]) -> bool:
    return any(seat.user_id and seat.user_id == request.user.pk for seat in seats)


def _plainly(name: str) -> str:
    return squash(name) or name.casefold()


@never_cache
@once
@require_http_methods(["GET", "HEAD", "POST"])
def come_back(request: HttpRequest, token: str) -> HttpResponse:
    """Pick one's old seat, and wait here for a GM to agree."""
    campaign, seats = _invited_to(token)
    if _sits_in(request, seats):
        return redirect("table", campaign.pk)
    picked = next((seat for seat in seats if seat.pk == number_in(request.POST, "seat")), None)
    if picked:
        if refused := _too_many(request):
            return refused
        try:
            with transaction.atomic():
                user = _visitor(request, picked.name)
                invite = Actor.operator("The invite link", campaign.pk)
                people.ask_for_seat(invite, token, picked.pk, user.pk)
        except Refusal as refusal:
            raise Http404 from refusal
        sign_in(request, user)
        return redirect(f"{request.path}?asked=1")
    asked = [seat for seat in seats if seat.is_asked_for and seat.asker_id == request.user.pk]
    if asked:
        return render(request, "tableside/asking.html", {"joining": campaign, "asked": asked[0]})
    context = {"joining": campaign, "seats": seats, "turned_away": "asked" in request.GET}
    return render(request, "tableside/is_this_you.html", context)


@never_cache
@once
def device(request: HttpRequest, token: str) -> HttpResponse:
    codes = DeviceCode.opened_by(token)
    code = get_object_or_404(codes)
    if code.session_id not in [each.key for each in devices_of(code.user)]:
        raise Http404
    if request.method != "POST":
        return render(request, "tableside/device.html", {"owner": code.user})
    if request.user != code.user and not codes.delete()[0]:
        raise Http404
    sign_in(request, code.user)
    return redirect("campaigns")


@never_cache
@once
def claim(request: HttpRequest, token: str) -> HttpResponse:
    seat = get_object_or_404(
        Seat, claim_token=token, removed=False, campaign__deleted_at=None, campaign__published=True
    )
    if seat.has_password:
        raise Http404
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
