from collections.abc import Sequence

from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.live.updates import Watcher
from tableside.models import User


def signed_out(watchers: Sequence[Watcher]) -> set[str]:
    """The sessions that have ended, or whose account was disabled or given another password."""
    sessions = Session.objects.filter(
        pk__in={each.key for each in watchers}, expire_date__gt=timezone.now()
    )
    users = User.objects.filter(pk__in={each.user_id for each in watchers}, is_active=True)
    keys, passwords = (
        set(sessions.values_list("pk", flat=True)),
        dict(users.values_list("pk", "password")),
    )
    return {
        each.key
        for each in watchers
        if each.key not in keys or passwords.get(each.user_id or 0) != each.password
    }
