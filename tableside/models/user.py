import secrets
from collections.abc import Collection
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    """Someone who can sign in. A guest is a user without a password."""

    may_start_campaigns = models.BooleanField(_("may start campaigns"), default=False)
    _password: str | None  # Django holds a new one here until it is saved

    def __str__(self) -> str:
        return f"{self.name} (guest {self.pk})" if self.is_guest else self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        has_new_password = self.pk and self._password is not None
        super().save(*args, **kwargs)
        if has_new_password:
            self.seats.update(claim_token="", asker=None)

    @classmethod
    def new_guest(cls, name: str) -> "User":
        return cls.objects.create_user(f"guest-{secrets.token_hex(6)}", first_name=name)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        # Django would normalise it only after checking its length, and it can grow.
        self.username = self.normalize_username(self.username)
        super().clean_fields(exclude)
        if "email" not in (exclude or ()):
            try:
                self.check_email_is_free(self.email)
            except ValidationError as error:
                raise ValidationError({"email": error}) from None

    def check_email_is_free(self, email: str) -> None:
        """Accounts that have long shared an address may keep it."""
        holders = User.objects.filter(email__iexact=email)
        if email and holders.exists() and not holders.filter(pk=self.pk).exists():
            raise ValidationError(_("Another account has that email address."))

    @property
    def name(self) -> str:
        return (self.first_name or self.username)[:120]

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()
