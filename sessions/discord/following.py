"""Following the log: which messages the entries past a webhook's cursor call for, or alter."""

from collections.abc import Iterator

from campaigns.models import Campaign, Change, Entry
from campaigns.viewers import DISPLAY
from sessions.discord.messages import when_of
from sessions.models import GameSession, Post, Webhook

About = Post.About

GIVES_XP = ("end_session", "record_session", "award_xp", "grant_nomination", "reach_milestone")
_OF_A_NIGHT = ("", "removed", "stage", "at", "on", "place", "title")


def follow_log(webhook: Webhook, campaign: Campaign) -> None:
    """Call it in a transaction, so that the cursor moves with what it found."""
    if webhook.cursor >= campaign.seq:
        return
    entries = list(campaign.entries.filter(revised__gt=webhook.cursor).defer("payload"))
    changes = list(
        Change.objects.filter(
            entry__in=campaign.entries.filter(seq__gt=webhook.cursor), model=GameSession.label()
        )
        .select_related("entry")
        .only("row", "path", "entry__seq", "entry__action")
    )
    for kinds, numbers in (
        ((About.BEAT, About.XP), {seq for each in entries for seq in (each.seq, each.beat) if seq}),
        ((About.WRITE_UP, About.NIGHT), {change.row for change in changes}),
    ):
        altered = webhook.posts.filter(about__in=kinds, number__in=numbers)
        altered.exclude(stage=Post.Stage.LOST).update(due=True)
    new = [*_of_entries(webhook, entries), *_of_sessions(webhook, campaign, changes)]
    wanted = sorted(filter(webhook.wants, new), key=lambda post: post.seq)
    Post.objects.bulk_create(wanted, ignore_conflicts=True)
    Webhook.objects.filter(pk=webhook.pk).update(cursor=campaign.seq)


def _of_entries(webhook: Webhook, entries: list[Entry]) -> Iterator[Post]:
    for entry in entries:
        is_told = DISPLAY.sees(entry) and not entry.quiet
        is_new = entry.seq > webhook.cursor
        if entry.action == "send_test" and is_new:
            about = About.TEST
        elif is_told and entry.has_card:
            about = About.BEAT
        elif is_told and entry.action in GIVES_XP and is_new:
            about = About.XP
        else:
            continue
        yield Post(webhook=webhook, about=about, number=entry.seq, seq=entry.seq)


def _of_sessions(webhook: Webhook, campaign: Campaign, changes: list[Change]) -> Iterator[Post]:
    for change in changes:
        if change.path == "published":
            yield Post(
                webhook=webhook, about=About.WRITE_UP, number=change.row, seq=change.entry.seq
            )
    # The night after this one is news when this one ends, rather than when it starts.
    plans = [
        change.entry.seq
        for change in changes
        if change.path in _OF_A_NIGHT and change.entry.action != "start_session"
    ]
    for night in GameSession.coming(campaign) if plans else ():
        if night.is_next and (when := when_of(night)):
            yield Post(
                webhook=webhook, about=About.NIGHT, number=night.pk, when=when, seq=max(plans)
            )
