"""The secret, the public address and all that follows from it, and the content policy."""

from hashlib import sha256
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from tableside.data_folder import secret_key
from tableside.settings.environment import DATA_DIR, as_typed

SECRET_KEY = as_typed("TABLESIDE_SECRET_KEY") or secret_key(DATA_DIR)
# Browsers share a host's cookies among all its ports, so each installation names its own.
SESSION_COOKIE_NAME = f"tableside_{sha256(f'cookie:{SECRET_KEY}'.encode()).hexdigest()[:8]}"

PUBLIC_URL = as_typed("TABLESIDE_URL").strip().rstrip("/")
# Where links for other people's devices start. When empty, the request's own host serves.
SHARE_URL = PUBLIC_URL or as_typed("TABLESIDE_LAN_URL").strip().rstrip("/")

ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *as_typed("TABLESIDE_HOSTS").replace(",", " ").split(),
]
CSRF_FAILURE_VIEW = "tableside.wrong_address.csrf_failure"

_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL:
    if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
        raise ImproperlyConfigured(
            "TABLESIDE_URL, or --url, must be an address without a path, "
            "such as https://play.example.org."
        )
    ALLOWED_HOSTS.append(f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

if _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^static/"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # No `preload`: that is for a domain's owner to ask, and takes months to take back.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
else:
    # Browsers ignore this header over plain HTTP, and log an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
