import hashlib

from django.db import models

from campaigns.models import Seat
from campaigns.models.campaign import new_token


class Link(models.Model):
    """A link that `tableside serve` prints. The next start replaces it. Only its hash is kept."""

    digest = models.CharField(max_length=64, unique=True)
    # The demo seat that it signs in to. Without one, it creates the administrator.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Link to {self.seat or 'the first run'}"

    @classmethod
    def issue(cls, seat: Seat | None = None) -> str:
        token = new_token()
        cls.objects.create(digest=digest_of(token), seat=seat)
        return token

    @classmethod
    def opened_by(cls, token: str) -> "models.QuerySet[Link]":
        return cls.objects.filter(digest=digest_of(token))


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
