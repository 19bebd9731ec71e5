import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    """Someone who can sign in. A guest is a user without a password."""

    may_start_campaigns = models.BooleanField(_("may start campaigns"), default=False)

    def __str__(self) -> str:
        return f"{self.name} (guest {self.pk})" if self.is_guest else self.username

    @classmethod
    def new_guest(cls, name: str) -> "User":
        return cls.objects.create_user(f"guest-{secrets.token_hex(6)}", first_name=name)

    @property
    def name(self) -> str:
        return (self.first_name or self.username)[:120]

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()
