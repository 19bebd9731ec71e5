from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone

from campaigns.models.campaign import new_token
from tableside.models.link import digest_of

LASTS = timedelta(minutes=10)


class DeviceCode(models.Model):
    """Signs one more device in. It goes with the sign-in that showed it. Only its hash is kept."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Code for a device of {self.user}"

    @classmethod
    def issue(cls, user_id: int, session_key: str | None) -> str:
        token = new_token()
        fresh = {"digest": digest_of(token), "user_id": user_id, "made_at": timezone.now()}
        cls.objects.update_or_create(session_id=session_key, defaults=fresh)
        return token

    @classmethod
    def opened_by(cls, token: str) -> "models.QuerySet[DeviceCode]":
        return cls.objects.filter(
            digest=digest_of(token), made_at__gt=timezone.now() - LASTS, user__is_active=True
        )
