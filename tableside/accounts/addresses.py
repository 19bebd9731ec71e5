"""An account has one email address, `User.email`. allauth's own rows only follow it."""

from allauth.account.forms import AddEmailForm
from allauth.account.models import EmailAddress
from django.http import HttpRequest


class ChangeAddress(AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        self.user.check_email_is_free(email)
        return email

    def save(self, request: HttpRequest) -> EmailAddress:
        self.user.email = self.cleaned_data["email"]
        self.user.save(update_fields=["email"])
        rows = EmailAddress.objects.filter(user=self.user)
        return rows.first() or rows.create(user=self.user, email=self.user.email, primary=True)
