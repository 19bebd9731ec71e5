"""What a host wants to know, and the two things that they would otherwise need a shell for."""

from dataclasses import dataclass
from datetime import timedelta
from importlib import metadata
from sqlite3 import Error as SQLiteError
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.core.mail import EmailMessage
from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from campaigns.models import Campaign, Seat
from campaigns.web.access import is_only_here, share_url
from sessions.models import GameSession
from tableside import backups, mail

CAMPAIGNS_SHOWN = 20
OLD_BACKUP = timedelta(days=7)


@dataclass(frozen=True)
class Glance:
    campaign: Campaign
    gms: list[Seat]
    players: list[Seat]
    waiting: int  # seats that nobody has taken
    last: GameSession | None
    next: GameSession | None

    @classmethod
    def at(cls, campaign: Campaign) -> "Glance":
        seats = list(Seat.of(campaign))
        played = GameSession.played(campaign)
        return cls(
            campaign,
            gms=[seat for seat in seats if seat.is_gm],
            players=[seat for seat in seats if seat.is_player],
            waiting=sum(seat.user_id is None for seat in seats),
            last=played.select_related("campaign").last(),
            next=next((each for each in GameSession.coming(campaign) if each.is_next), None),
        )


class TestMail(forms.Form):
    to = forms.EmailField(label=gettext_lazy("Send it to"))


def is_administrator(request: HttpRequest) -> bool:
    return bool(getattr(request.user, "is_superuser", False))


def check_administrator(request: HttpRequest) -> None:
    if not is_administrator(request):
        raise PermissionDenied


def overview(request: HttpRequest) -> dict[str, Any]:
    running = Campaign.all_open().filter(archived=False)
    address, backed_up = share_url(request, "/"), backups.last_made()
    return {
        "glances": [Glance.at(each) for each in running.order_by("-pk")[:CAMPAIGNS_SHOWN]],
        "not_shown": max(running.count() - CAMPAIGNS_SHOWN, 0),
        "address": address,
        "only_here": is_only_here(address),
        "backed_up": backed_up,
        "backup_is_old": backed_up and timezone.now() - backed_up > OLD_BACKUP,
        "backs_up_daily": connection.vendor == "sqlite",
        "has_mail": mail.is_set_up(),
        "last_mail": mail.last_attempt(),
        "version": metadata.version("tableside"),
    }


@require_POST
def download_backup(request: HttpRequest) -> HttpResponseBase:
    check_administrator(request)
    try:
        file = backups.keep("downloaded", most=1).open("rb")
    except (OSError, SQLiteError) as error:
        messages.error(request, _("No backup was made: %(problem)s") % {"problem": error})
        return redirect("admin:index")
    name = f"tableside-{timezone.localtime():%Y-%m-%d-%H%M}.backup"
    # Compressing it on the way would need room for a second copy, or hold a thread for the reader.
    headers = {"Content-Encoding": "identity"}
    return FileResponse(file, as_attachment=True, filename=name, headers=headers)


def send_test_mail(panel: AdminSite, request: HttpRequest) -> HttpResponse:
    check_administrator(request)
    form = TestMail(request.POST or None, initial={"to": getattr(request.user, "email", "")})
    if form.is_valid():
        to = form.cleaned_data["to"]
        body = _("Mail from %(address)s works.") % {"address": share_url(request, "/")}
        try:
            mail.send(EmailMessage(_("[Tableside] A test"), body, to=[to]))
        except mail.NotSent as problem:
            form.add_error(None, _("Nothing was sent. %(problem)s") % {"problem": problem})
        else:
            taken = _("The mail server took a message for %(to)s. Check that it arrives.")
            messages.success(request, taken % {"to": to})
            return redirect("admin:index")
    context = {"title": _("Send a test mail"), "form": form}
    return render(request, "admin/test_mail.html", panel.each_context(request) | context)
