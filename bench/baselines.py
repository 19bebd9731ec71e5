"""The product's routes, and beside them the least that a signed-in view can do."""

from collections.abc import Sequence

from django.contrib.auth.decorators import login_required
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaigns.live import wakeups
from campaigns.live.snapshot import Snapshot
from campaigns.live.updates import Update, Watcher
from campaigns.news import Commit
from tableside import urls
from tableside.live import hub

_pushes: dict[int, int] = {}


@login_required
def bare_page(request: HttpRequest) -> HttpResponse:
    return HttpResponse("<!DOCTYPE html><title>Bare</title>")


@login_required
def bare_push(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    """Insert one row, and push a fixed string through the hub."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("INSERT INTO bench_row VALUES (%s)", [number])
        _pushes[campaign_id] = number
        wakeups.wake(campaign_id, number)
    return HttpResponse(status=204)


class _OrBare(Snapshot):
    def updates(self, watchers: Sequence[Watcher], commits: Sequence[Commit] = ()) -> list[Update]:
        if watchers[0].screen != "bare":
            return super().updates(watchers, commits)
        number = _pushes.get(self.campaign_id, 0)
        return [Update(number, '"pushed"' * (watcher.after < number)) for watcher in watchers]


hub.Snapshot = _OrBare  # type: ignore[attr-defined]
urlpatterns = [
    path("bare/", bare_page),
    path("bare/<int:campaign_id>/<int:number>", bare_push),
    *urls.urlpatterns,
]
