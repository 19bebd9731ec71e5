from django.db import models
from django.utils.translation import gettext_lazy as _

from tableside.models.user import User


class Site(models.Model):
    """This installation's own rules. There is one row."""

    class SignUp(models.TextChoices):
        INVITED = "invited", _("Only people with an invite link")
        ANYONE = "anyone", _("Anyone")

    class Starters(models.TextChoices):
        INVITED = "invited", _("Administrators, and users whom they allow")
        ACCOUNTS = "accounts", _("Anyone with a password")

    sign_up = models.CharField(
        _("who may sign up"), max_length=10, choices=SignUp, default=SignUp.INVITED
    )
    starters = models.CharField(
        _("who may start campaigns"), max_length=10, choices=Starters, default=Starters.INVITED
    )

    class Meta:
        verbose_name = verbose_name_plural = _("sign-up rules")

    def __str__(self) -> str:
        return str(_("Who may sign up and start campaigns"))

    @classmethod
    def current(cls) -> "Site":
        return cls.objects.first() or cls(pk=1)

    def lets_start(self, user: User) -> bool:
        open_to_them = self.starters == self.Starters.ACCOUNTS and not user.is_guest
        return user.is_superuser or user.may_start_campaigns or open_to_them
