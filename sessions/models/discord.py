"""A campaign's Discord channel, and what was sent there. Backups hold both, and exports neither."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign


class Trouble(models.TextChoices):
    GONE = (
        "gone",
        _("Discord no longer knows the webhook, so it is switched off. Connect a new one."),
    )
    NO_THREAD = "no-thread", _("Discord doesn’t know that thread. Check the address’s thread_id.")
    REFUSED = "refused", _("Discord refused a message or an edit, which was left out.")
    UNREACHABLE = "unreachable", _("Discord can’t be reached. Messages wait until it can.")
    UNANSWERED = (
        "unanswered",
        _("Discord never answered a message. It may be missing there, and can’t be edited."),
    )


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    address = models.CharField(max_length=300)  # a secret: whoever has it can post there
    thread_id = models.CharField(max_length=20, blank=True)
    is_forum = models.BooleanField(default=False)  # so its first message starts the thread

    beats = models.BooleanField(default=True)
    write_ups = models.BooleanField(default=True)  # with XP
    dates = models.BooleanField(default=True)

    since = models.PositiveBigIntegerField()  # nothing up to this entry is posted
    cursor = models.PositiveBigIntegerField()  # the last entry that was looked at
    # Moved on by a rate limit, by a failure, and by the worker whose turn it is.
    wait_until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)  # in a row
    trouble = models.CharField(max_length=12, choices=Trouble, blank=True)
    delivered_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        """Enough to tell it from another, without its token."""
        return f"{self.address.rpartition('/')[0].removeprefix('https://')}/••••"

    @classmethod
    def at(cls, campaign: Campaign) -> "Webhook | None":
        return cls.objects.filter(campaign=campaign).first()

    @classmethod
    def skip_backlogs(cls, database: str) -> None:
        """For a restored backup: what it had yet to post has been posted since it was taken."""
        own = Campaign.objects.filter(pk=models.OuterRef("campaign_id"))
        cls.objects.using(database).update(since=models.Subquery(own.values("seq")))

    def wants(self, post: "Post") -> bool:
        picks = {
            Post.About.BEAT: self.beats,
            Post.About.XP: self.write_ups,
            Post.About.WRITE_UP: self.write_ups,
            Post.About.NIGHT: self.dates,
            Post.About.TEST: True,
        }
        return post.seq > self.since and picks[Post.About(post.about)]

    @property
    def is_gone(self) -> bool:
        return self.trouble == Trouble.GONE


class Post(models.Model):
    """One message. Its words are drawn when it is sent, so what is hidden meanwhile never goes."""

    class About(models.TextChoices):
        BEAT = "beat"
        XP = "xp"
        WRITE_UP = "write-up"
        NIGHT = "night"
        TEST = "test"

    class Stage(models.TextChoices):
        NEW = "new"
        POSTING = "posting"
        POSTED = "posted"
        LOST = "lost"  # unanswered, refused or deleted in Discord: never sent again

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts", db_index=False)
    about = models.CharField(max_length=8, choices=About)
    number = models.PositiveBigIntegerField()  # an entry's seq, or a session's id
    when = models.CharField(max_length=40, blank=True)  # of a night, which is posted anew if moved
    seq = models.PositiveBigIntegerField()  # the entry that called for it
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.NEW)
    due = models.BooleanField(default=True)  # it may differ from what Discord has
    message_id = models.CharField(max_length=20, blank=True)
    digest = models.CharField(max_length=64, blank=True)  # of what Discord is known to have

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["webhook", "about", "number", "when"], name="one_post")
        ]
        indexes = [models.Index(fields=["webhook"], condition=models.Q(due=True), name="posts_due")]

    def __str__(self) -> str:
        return f"{self.about} {self.number}"
