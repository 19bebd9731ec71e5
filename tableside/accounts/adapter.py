from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from tableside.models import Site


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """With an invite, people join as guests and can set a password afterwards."""
        return Site.current().sign_up == Site.SignUp.ANYONE

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: object,
        **kwargs: object,
    ) -> None:
        """Being signed in or out is plain from the page that follows."""
        if "logged_" not in (message_template or ""):
            super().add_message(request, level, message_template, *args, **kwargs)
