"""Where someone is signed in. A device is one of Django's sessions."""

from datetime import datetime
from typing import Any, NamedTuple

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from campaigns.live import wakeups
from tableside.models import User
from tableside.models.link import digest_of

# What browsers call themselves, and what people do. Many also claim to be those after them.
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}
BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}


class Device(NamedTuple):
    key: str
    name: str
    since: datetime | None

    @property
    def handle(self) -> str:
        """Names it in a page, where its key would sign a reader in."""
        return digest_of(self.key)[:16]

    def sign_out(self) -> None:
        Session.objects.filter(pk=self.key).delete()
        wakeups.wake(wakeups.SIGN_INS)

    def follow_password(self, user: User) -> None:
        """Stay signed in, though a new password ends every sign-in."""
        session = SessionStore(self.key)
        if session.keys():
            session[HASH_SESSION_KEY] = user.get_session_auth_hash()
            session.save()


def note_device(request: HttpRequest, **kwargs: Any) -> None:
    agent = request.META.get("HTTP_USER_AGENT", "")
    names = (
        next((name for word, name in known.items() if word in agent), "")
        for known in (SYSTEMS, BROWSERS)
    )
    request.session["device"] = ", ".join(filter(None, names))
    request.session["since"] = timezone.now().isoformat()


def devices_of(user: User) -> list[Device]:
    """Sessions have no column for their user, so this reads them all."""
    own, found = (str(user.pk), user.get_session_auth_hash()), []
    standing = Session.objects.filter(expire_date__gt=timezone.now()).order_by("expire_date")
    for session in standing.iterator():
        kept = session.get_decoded()
        if (kept.get(SESSION_KEY), kept.get(HASH_SESSION_KEY)) == own:
            since = datetime.fromisoformat(kept["since"]) if "since" in kept else None
            found.append(Device(session.pk, kept.get("device", ""), since))
    return found
