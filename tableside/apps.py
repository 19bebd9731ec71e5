from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.core.management import call_command
from django.db.models.signals import post_migrate, post_save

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


class TablesideConfig(AppConfig):
    name = "tableside"
    verbose_name = "People"

    def ready(self) -> None:
        post_migrate.connect(create_cache_table, sender=self)
        user_logged_out.connect(end_session_now)
        post_save.connect(recheck_sign_ins, sender=self.get_model("User"))
