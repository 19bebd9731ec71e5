from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from rules.limits import MAX_NAME

# A job that has written nothing for so long was killed.
SILENCE = timedelta(minutes=2)


class Job(models.Model):
    """An import that is under way, or that failed and has yet to tell its person."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=MAX_NAME)  # of the campaign that it is for
    # The unpublished campaign that it writes into.
    into = models.OneToOneField(Campaign, models.SET_NULL, null=True, related_name="+")
    percent = models.PositiveSmallIntegerField(default=0)
    heard_at = models.DateTimeField(default=timezone.now)
    failed = models.BooleanField(default=False)
    problem = models.TextField(blank=True)  # empty if it was cut off, and couldn't say why

    def __str__(self) -> str:
        return self.name

    @classmethod
    def silent(cls) -> "models.QuerySet[Job]":
        return cls.objects.filter(failed=False, heard_at__lt=timezone.now() - SILENCE)
