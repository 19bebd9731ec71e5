"""The product's settings, in a throwaway data folder and without the slow parts."""

import atexit
import os
import shutil
import tempfile

import hypothesis

os.environ["TABLESIDE_DATA"] = tempfile.mkdtemp(prefix="tableside-test-")
atexit.register(shutil.rmtree, os.environ["TABLESIDE_DATA"], ignore_errors=True)

from tableside.settings import *

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

ALLOWED_HOSTS.append("table.test")
ACTIONS_PER_SECOND = 100_000

STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

_database = DATABASES["default"]
if "sqlite" in _database["ENGINE"]:
    # A file, because the threads of a real server cannot share a database in memory.
    _database["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    _database["TEST"] = {"NAME": f"test_tableside_{os.getpid()}"}

hypothesis.settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, database=None
)
hypothesis.settings.load_profile("quick")

USE_I18N = True  # for the tests of translation
