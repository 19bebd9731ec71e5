"""A campaign's download, and its import on a page that is sent bit by bit to show progress."""

import logging
from collections.abc import Callable, Iterator
from functools import wraps

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from campaigns.refusals import sentence, unsaved
from campaigns.web.access import Visit, attachment, seated
from rules.refusal import Refusal
from tableside.accounts.forms import Plain
from tableside.accounts.views import starter
from tableside.models import User
from tableside.porting.campaign.exporting import export
from tableside.porting.campaign.importing import import_campaign

log = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponseBase]

PAGE = "tableside/import_campaign.html"
PROGRESS_GOES_HERE = "<!-- progress -->"


class Upload(Plain):
    file = forms.FileField(label=_("Campaign file"), widget=forms.FileInput({"accept": ".zip"}))


def _for_starters(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        starter(request)
        return view(request)

    return guarded


# Checking the CSRF token stores the upload, so that waits until we know who sends it.
@csrf_exempt
@login_required
@_for_starters
@csrf_protect
def import_page(request: HttpRequest) -> HttpResponseBase:
    user, form = (
        starter(request),
        Upload(*((request.POST, request.FILES) if request.method == "POST" else ())),
    )
    if not form.is_valid():
        return render(request, PAGE, {"form": form})
    top, bottom = render_to_string(PAGE, {}, request).split(PROGRESS_GOES_HERE)
    # Compressing or buffering it would hold the progress back.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(
        _report(form.cleaned_data["file"], user, top, bottom), headers=headers
    )


def _report(file: "UploadedFile[bytes]", user: User, top: str, bottom: str) -> Iterator[str]:
    parts = _parts(file, user, top, bottom)
    try:
        # `yield from` would stop the import when the page is closed.
        for part in parts:  # noqa: UP028
            yield part
    finally:
        for _unsent in parts:
            pass


def _parts(file: "UploadedFile[bytes]", user: User, top: str, bottom: str) -> Iterator[str]:
    yield top
    steps, shown = import_campaign(file, (user.name, user.pk), file.name or ""), -1
    try:
        while True:
            if (percent := int(100 * next(steps))) > shown:
                yield render_to_string(f"{PAGE}#progress", {"percent": (shown := percent)})
    except StopIteration as done:
        yield render_to_string(f"{PAGE}#end", {"imported": done.value})
    except Refusal as refusal:
        yield render_to_string(f"{PAGE}#end", {"problem": sentence(refusal)})
    except (OperationalError, InterfaceError) as failure:
        log.error("The database failed in an import: %s", failure)
        yield render_to_string(f"{PAGE}#end", {"problem": unsaved(failure)})
    yield bottom


@seated
def export_campaign(visit: Visit) -> HttpResponseBase:
    visit.require_gm()
    headers = attachment(visit.campaign.name, ".tableside.zip") | {"Content-Encoding": "identity"}
    return StreamingHttpResponse(export(visit.campaign.pk), "application/zip", headers=headers)
