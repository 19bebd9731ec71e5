from django.contrib.sessions.models import Session
from django.db import models


class Submission(models.Model):
    """A form that was just sent, and what came of it, so that a second tap gets the same."""

    digest = models.CharField(max_length=64, unique=True)
    browser = models.CharField(max_length=64)  # a hash of the CSRF cookie that came with it
    session = models.ForeignKey(Session, models.CASCADE, null=True, related_name="+")
    led_to = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Form sent at {self.at}"
