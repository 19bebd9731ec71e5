"""Long work writes in short turns into a campaign that nobody can reach.

One brief action then shows all of it. Until then it can be erased, and nobody has seen it.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, InterfaceError, OperationalError, models, transaction
from django.utils import timezone

from campaigns.acting import turn_to_write
from campaigns.erasing import erase
from campaigns.models import Campaign, Job
from campaigns.refusals import sentence, unsaved
from rules.limits import MAX_NAME
from rules.refusal import Refusal

log = logging.getLogger(__name__)

ROWS_A_TURN = 100
NEWS_KEPT = timedelta(days=30)


class Work:
    """One run of a job. As a context, it clears up after a failure and notes the cause."""

    def __init__(self, user_id: int | None, name: str = "") -> None:
        """With a `name`, even a refusal before it has begun is noted, under that name."""
        self.job = Job(user_id=user_id, name=name[:MAX_NAME])
        self._into: int | None = None

    def __enter__(self) -> "Work":
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if not self._into:
            if self.job.name and isinstance(error, Refusal):
                self.job.failed, self.job.problem = True, sentence(error)
                with turn_to_write():
                    self.job.save()
            return
        try:
            with turn_to_write():
                if error:
                    self._running().update(failed=True, problem=_cause(error))
                else:
                    self._running().delete()  # a retry that found its work done already
            if Campaign.objects.filter(pk=self._into, published=False).exists():
                erase(self._into)
        except (DatabaseError, InterfaceError) as failure:
            log.warning("An import’s remains will be cleared away later: %s", failure)

    def begin(self, into: Campaign) -> None:
        into.published = False
        with turn_to_write(), transaction.atomic():
            into.save()
            self.job.into, self.job.name = into, into.name
            self.job.save()
        self._into = into.pk

    def reach(self, share: float) -> None:
        """Say how far along it is, from 0 to 1. The next turn stores that."""
        self.job.percent = int(100 * share)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """One short transaction."""
        with turn_to_write(), transaction.atomic():
            if not self._running().update(percent=self.job.percent, heard_at=timezone.now()):
                raise _given_up()
            yield

    def insert(self, rows: Sequence[models.Model]) -> None:
        """Store these rows, which are of one model."""
        for at in range(0, len(rows), ROWS_A_TURN):
            with self.turn():
                type(rows[0])._default_manager.bulk_create(rows[at : at + ROWS_A_TURN])

    def finish(self) -> None:
        """Call this in the action that shows the work."""
        if not self._running().delete()[0]:
            raise _given_up()

    def _running(self) -> models.QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, failed=False)


def _given_up() -> Refusal:
    return Refusal("That import stood still for too long, so nothing was imported. Try it again.")


def _cause(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return sentence(error)
    return unsaved(error) if isinstance(error, OperationalError | InterfaceError) else ""


def news_for(user_id: int) -> list[Job]:
    """This person's imports. One that failed is told of once."""
    jobs = list(Job.objects.filter(user=user_id).order_by("pk"))
    if told := [job.pk for job in jobs if job.failed]:
        with turn_to_write():
            Job.objects.filter(pk__in=told).delete()
    return jobs


def clear_away() -> None:
    """Erase what was left by work that was killed, or had no room to clear up after itself."""
    if Job.silent().exists():
        with turn_to_write():
            Job.silent().update(failed=True)
    in_use = Job.objects.filter(failed=False, into__isnull=False).values("into")
    left = Campaign.objects.filter(published=False).exclude(pk__in=in_use)
    for pk in list(left.values_list("pk", flat=True)):
        erase(pk)
    if (untold := Job.objects.filter(heard_at__lt=timezone.now() - NEWS_KEPT)).exists():
        with turn_to_write():
            untold.delete()
