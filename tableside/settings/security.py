"""The secret, the public address and all that follows from it, and the content policy."""

from hashlib import sha256
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from tableside.data_folder import secret_key
from tableside.settings.environment import DATA_DIR, env

SECRET_KEY = env.str("TABLESIDE_SECRET_KEY", default="") or secret_key(DATA_DIR)
# Browsers share a host's cookies among all its ports, so each installation names its own.
SESSION_COOKIE_NAME = f"tableside_{sha256(f'cookie:{SECRET_KEY}'.encode()).hexdigest()[:8]}"

PUBLIC_URL = env.str("TABLESIDE_URL", default="").rstrip("/")
# Where links for other people's devices start. When empty, the request's own host serves.
SHARE_URL = PUBLIC_URL or env.str("TABLESIDE_LAN_URL", default="")

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("TABLESIDE_HOSTS", default=[])]

_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL:
    if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
        raise ImproperlyConfigured(
            "TABLESIDE_URL must be an address without a path, such as https://play.example.org."
        )
    ALLOWED_HOSTS.append(f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

if _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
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
