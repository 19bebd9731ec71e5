"""One worker's turn at a webhook: claim it, choose one request, and store the answer.

The claim is a time in the webhook's row, so no lock is held while Discord answers, and the claim
of a worker that died runs out.
"""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256

from django.db import DatabaseError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.acting import Actor, turn_to_write
from campaigns.models import Campaign
from campaigns.table import Table
from sessions.discord import actions
from sessions.discord.api import Address, Answer, Outcome, Request
from sessions.discord.following import follow_log
from sessions.discord.messages import text_of
from sessions.models import Post, Trouble, Webhook

log = logging.getLogger(__name__)

Stage = Post.Stage

CLAIM = timedelta(seconds=45)  # longer than a request can take
LONGEST_RETRY = 300  # seconds
MAX_THREAD_NAME = 100

_AGAIN = (Outcome.LIMITED, Outcome.NOT_SAVED, Outcome.NEEDS_THREAD)
_TROUBLES = {
    Outcome.GONE: Trouble.GONE,
    Outcome.NO_THREAD: Trouble.NO_THREAD,
    Outcome.REFUSED: Trouble.REFUSED,
    Outcome.NOT_SAVED: Trouble.UNREACHABLE,
    Outcome.UNKNOWN: Trouble.UNANSWERED,
}


@dataclass(frozen=True)
class Turn:
    webhook: Webhook
    claimed_until: datetime
    post: Post
    request: Request


def waiting() -> QuerySet[Webhook]:
    """Those that may have something to send, and may send it now."""
    due = Exists(Post.objects.filter(webhook=OuterRef("pk"), due=True))
    return (
        Webhook.objects.filter(Q(cursor__lt=F("campaign__seq")) | due, campaign__deleted_at=None)
        .filter(wait_until__lte=timezone.now())
        .exclude(trouble=Trouble.GONE)
        .order_by("wait_until")
    )


def begin(webhook: Webhook) -> Turn | None:
    """None if another worker was first, or there is nothing to send."""
    until, row = timezone.now() + CLAIM, Webhook.objects.filter(pk=webhook.pk)
    with turn_to_write(), transaction.atomic():
        if not row.filter(wait_until=webhook.wait_until).update(wait_until=until):
            return None
        webhook.refresh_from_db()
        campaign = Campaign.objects.get(pk=webhook.campaign_id)
        follow_log(webhook, campaign)
    due = webhook.posts.filter(due=True)
    # Edits go first, since one may be taking back a secret.
    while post := due.filter(stage=Stage.POSTED).first() or due.first():
        if request := _request(webhook, Table(campaign), post):
            # Stored before it leaves: if this worker dies, nobody knows what Discord has.
            stage = Stage.POSTED if post.message_id else Stage.POSTING
            with turn_to_write():
                is_ours = due.filter(pk=post.pk, stage=post.stage).update(stage=stage, digest="")
            return Turn(webhook, until, post, request) if is_ours else None
    with turn_to_write():
        row.filter(wait_until=until).update(wait_until=timezone.now())
    return None


def _request(webhook: Webhook, table: Table, post: Post) -> Request | None:
    """What brings Discord up to date. A post that needs nothing stops being due."""
    if post.stage == Stage.POSTING:
        _report(webhook, Trouble.UNANSWERED)
    is_wanted = post.stage == Stage.POSTED or (post.stage == Stage.NEW and webhook.wants(post))
    text = _drawn(table, post) if is_wanted else ""
    if text and _digest(text) != post.digest:
        starts_thread = webhook.is_forum and not webhook.thread_id
        name = table.campaign.name[:MAX_THREAD_NAME] if starts_thread else ""
        return Request(Address(webhook.address, webhook.thread_id), text, post.message_id, name)
    row = Post.objects.filter(pk=post.pk, stage=post.stage)
    with turn_to_write():
        if post.stage == Stage.NEW:
            row.delete()
        else:
            row.update(due=False, stage=Stage.POSTED if post.message_id else Stage.LOST)
    return None


def _drawn(table: Table, post: Post) -> str:
    try:
        return text_of(table, post)
    except DatabaseError:
        raise
    except Exception:
        # It is passed over, or it would hold up all that come after it.
        log.exception("A message for Discord can’t be drawn: %s", post)
        return ""


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def finish(turn: Turn, answer: Answer) -> None:
    webhook, now = turn.webhook, timezone.now()
    row = Webhook.objects.filter(pk=webhook.pk)
    answer = _as_it_bears_on(turn, answer)
    outcome = answer.outcome
    has_failed = outcome in _TROUBLES or (outcome is Outcome.LIMITED and not answer.wait)
    failures = webhook.failures + 1 if has_failed else 0
    retry = min(2**failures, LONGEST_RETRY) if outcome in _AGAIN and failures else min(failures, 5)
    until = now + timedelta(seconds=max(answer.wait, retry))
    with turn_to_write(), transaction.atomic():
        # An action takes the campaign's lock before a webhook's row, so this must too.
        if not Campaign.objects.select_for_update().filter(pk=webhook.campaign_id).first():
            return
        is_ours = row.filter(wait_until=turn.claimed_until).update(
            wait_until=until, failures=failures
        )
        _store(turn, answer, is_overtaken=not is_ours)
        if outcome is Outcome.SAVED:
            row.update(delivered_at=now, trouble="")
            if turn.request.thread_name:
                row.update(thread_id=answer.channel_id)
        elif outcome is Outcome.NEEDS_THREAD:
            row.update(is_forum=True)
        if trouble := _TROUBLES.get(outcome):
            _report(webhook, trouble)
        elif outcome is Outcome.SAVED and turn.post.about == Post.About.TEST:
            actions.note_test_arrived(_discord(webhook))
    _tell_sharers(webhook, answer, until)


def _tell_sharers(webhook: Webhook, answer: Answer, until: datetime) -> None:
    """Several campaigns may post through one webhook."""
    sharers = Webhook.objects.filter(address=webhook.address)
    if answer.outcome is Outcome.GONE:
        for other in sharers.exclude(trouble=Trouble.GONE):
            _report(other, Trouble.GONE)
    elif answer.wait:
        held = Webhook.objects.all() if answer.is_global else sharers
        with turn_to_write():
            held.filter(wait_until__lt=until).update(wait_until=until)


def _as_it_bears_on(turn: Turn, answer: Answer) -> Answer:
    if answer.outcome is Outcome.UNKNOWN and turn.post.message_id:
        return answer._replace(outcome=Outcome.NOT_SAVED)  # an edit can't double anything
    if answer.outcome is Outcome.NEEDS_THREAD and turn.webhook.is_forum:
        return answer._replace(outcome=Outcome.REFUSED)  # it was given one
    return answer


def _store(turn: Turn, answer: Answer, *, is_overtaken: bool) -> None:
    """If the claim ran out, another worker may have followed the log past a change to it."""
    post, row = turn.post, Post.objects.filter(pk=turn.post.pk)
    if answer.outcome is Outcome.SAVED:
        digest = "" if is_overtaken else _digest(turn.request.text)
        row.update(
            stage=Stage.POSTED, message_id=answer.message_id, digest=digest, due=is_overtaken
        )
    elif answer.outcome in _AGAIN:
        row.update(stage=post.stage, due=True)
    elif post.message_id and answer.outcome is not Outcome.DELETED:
        row.update(due=False)  # a later edit may yet be taken
    else:
        row.update(stage=Stage.LOST, due=False)


def _discord(webhook: Webhook) -> Actor:
    return Actor.operator("Discord", webhook.campaign_id)


def _report(webhook: Webhook, trouble: Trouble) -> None:
    actions.note_trouble(_discord(webhook), webhook.pk, trouble)
