from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.sites.shortcuts import get_current_site
from django.http import HttpRequest

from campaigns.web.access import share_url
from tableside import mail
from tableside.models import Site, User


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """With an invite, people join as guests and can set a password afterwards."""
        return Site.current().sign_up == Site.SignUp.ANYONE

    def validate_unique_email(self, email: str) -> str:
        User().check_email_is_free(email)
        return email

    def get_reset_password_from_key_url(self, key: str) -> str:
        """At the address that works for everyone, whichever one the request came by."""
        return share_url(self.request, urlsplit(super().get_reset_password_from_key_url(key)).path)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = get_current_site(self.request)
        usual = {"request": self.request, "email": email, "current_site": site}
        mail.send(self.render_mail(template_prefix, email, usual | context))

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
