from typing import Any

from allauth.account.signals import password_reset
from django.apps import AppConfig
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.core.management import call_command
from django.db.models.signals import post_migrate, post_save
from django.utils.translation import gettext as _

from campaigns.live import wakeups


def create_cache_table(using: str, **kwargs: Any) -> None:
    call_command("createcachetable", database=using, verbosity=0)


def end_session_now(request: Any, **kwargs: Any) -> None:
    # The signal comes before Django deletes the session, and the streams must find it gone.
    request.session.flush()
    wakeups.wake(wakeups.SIGN_INS)


def recheck_sign_ins(created: bool, update_fields: Any, **kwargs: Any) -> None:
    if not created and update_fields != {"last_login"}:
        wakeups.wake(wakeups.SIGN_INS)


def forget_old_addresses(instance: Any, created: bool, update_fields: Any, **kwargs: Any) -> None:
    if not created and (update_fields is None or "email" in update_fields):
        instance.emailaddress_set.exclude(email__iexact=instance.email).delete()


def say_username(request: Any, user: Any, **kwargs: Any) -> None:
    messages.info(request, _("Your username is %(name)s.") % {"name": user.username})


class TablesideConfig(AppConfig):
    name = "tableside"
    verbose_name = "People"

    def ready(self) -> None:
        from tableside.accounts.devices import note_device

        user_logged_in.connect(note_device)
        post_migrate.connect(create_cache_table, sender=self)
        password_reset.connect(say_username)
        post_save.connect(forget_old_addresses, sender=self.get_model("User"))
        user_logged_out.connect(end_session_now)
        post_save.connect(recheck_sign_ins, sender=self.get_model("User"))
