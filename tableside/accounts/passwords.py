"""The one-time link that sets a new password, whether it is mailed or handed over."""

from typing import Any

from allauth.account.forms import ResetPasswordForm, default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.account.views import PasswordResetView
from django.urls import reverse

from tableside import mail
from tableside.models import User


def reset_path(user: User) -> str:
    """It ends after three days, or once they set a password, sign in or change their email."""
    key = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), key])


class AskForReset(ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """allauth would also go by every address that an account once had."""
        email: str = self.cleaned_data["email"]
        self.users = list(User.objects.filter(email__iexact=email, is_active=True))
        return email


class ResetByMail(PasswordResetView):  # type: ignore[misc]
    def get_form_class(self) -> type[AskForReset]:
        return AskForReset

    def get_context_data(self, **more: Any) -> Any:
        return super().get_context_data(has_mail=mail.is_set_up(), **more)

    def form_valid(self, form: AskForReset) -> Any:
        try:
            return super().form_valid(form)
        except mail.NotSent:
            return self.render_to_response(self.get_context_data(form=form, not_sent=True))
