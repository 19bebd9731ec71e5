"""What search and links look things up in. All of it is derived, by `sessions.index`."""

from django.db import models

from campaigns.models import Campaign, Entry


class Bookmark(models.Model):
    """The last entry that a campaign's index has taken in."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    rows_seq = models.PositiveBigIntegerField(null=True)
    log_seq = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"#{self.rows_seq}"


class OfRow(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    model = models.CharField(max_length=20)
    row = models.BigIntegerField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.model} {self.row}"


class Passage(OfRow):
    """The words that one audience can read of a row, or those of an entry.

    The database keeps a full-text index of `terms`. On SQLite that takes triggers, which a
    migration that alters this table must make again.
    """

    entry = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="+")
    audience = models.CharField(max_length=24, blank=True)
    rank = models.PositiveSmallIntegerField(default=0)
    terms = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "model", "row"], name="passage_by_row")]


class Name(OfRow):
    """What a link may call a row that one audience can see, and from when until when."""

    audience = models.CharField(max_length=24)
    key = models.CharField(max_length=200)
    words = models.TextField()  # for completion, while it is in use
    spelled = models.TextField()
    title = models.TextField()  # what the row is called now
    kind = models.CharField(max_length=12)
    rank = models.PositiveSmallIntegerField()
    since = models.PositiveBigIntegerField(default=0)
    until = models.PositiveBigIntegerField(null=True)
    known = models.BooleanField(default=True)  # whether the audience ever saw it by this name

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "model", "row"], name="name_by_row"),
            models.Index(fields=["campaign", "key"], name="name_by_key"),
        ]


class Mention(OfRow):
    """A link in one of a row's texts."""

    field = models.CharField(max_length=20)
    key = models.CharField(max_length=200)
    page_key = models.CharField(max_length=200)  # without a vault's folders and headings
    in_comment = models.BooleanField(default=False)
    excerpt = models.TextField()
    since = models.PositiveBigIntegerField()
    prepared = models.BooleanField()  # written where only the GMs could read it

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "model", "row"], name="mention_by_row"),
            models.Index(fields=["campaign", "key"], name="mention_by_key"),
            models.Index(fields=["campaign", "page_key"], name="mention_by_page_key"),
        ]
