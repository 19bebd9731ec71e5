"""A page that stays open through an upgrade has scripts and styles that no longer fit."""

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest


def current() -> str:
    """It changes whenever a script or a style does."""
    return getattr(staticfiles_storage, "manifest_hash", "")


def are_outdated(request: HttpRequest) -> bool:
    if "assets" in request.GET:
        return request.GET["assets"] != current()
    # The first release's pages name none. Nor does a program, but it has no page to refer to.
    return "Referer" in request.headers
