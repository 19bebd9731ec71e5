"""SQLite in the data folder, or the PostgreSQL that DATABASE_URL names."""

from typing import Any
from urllib.parse import unquote

from django.core.exceptions import ImproperlyConfigured

from tableside.settings.environment import DATA_DIR, as_typed, env

REQUEST_THREADS = 6
HUB_THREADS = 2


def _database() -> dict[str, Any]:
    url = as_typed("DATABASE_URL").strip()
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "tableside.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # Writers queue at BEGIN; by default they fail when they upgrade a read.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://, or be unset.")
    database: dict[str, Any] = env.db_url_config(url)
    # A socket's folder stands in the URL percent-encoded, as libpq has it.
    database["HOST"] = unquote(database["HOST"])
    pool = {"min_size": 2, "max_size": REQUEST_THREADS + HUB_THREADS, "timeout": 10}
    database["OPTIONS"] = {"pool": pool, "connect_timeout": 5, **database.get("OPTIONS", {})}
    database["CONN_HEALTH_CHECKS"] = True
    return database


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# In the database, so that every worker counts towards the same rate limits.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "tableside_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
