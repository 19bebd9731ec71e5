"""Apps, middleware, templates, static files, language and mail."""

from pathlib import Path

import django_stubs_ext

from tableside.settings.environment import DATA_DIR, as_typed, env

# Lets annotations such as ModelAdmin[Campaign] run.
django_stubs_ext.monkeypatch()

# The wheel holds templates/ and static/ inside the package; a checkout, beside it.
_package = Path(__file__).resolve().parent.parent
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent

DEBUG = env.bool("TABLESIDE_DEBUG", default=False)
ROOT_URLCONF = "tableside.urls"

INSTALLED_APPS = [
    "tableside",
    "sessions",
    "characters",
    "campaigns",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials.apps.SimpleAppConfig",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "tableside.middleware.RequestIds",
    "tableside.database_failures.DatabaseFailures",
    "tableside.full_disk.FullDisk",
    "tableside.mail.MailFailures",
    "tableside.wrong_address.WrongAddress",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "tableside.middleware.Sessions",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

_LOADERS = ["tableside.loaders.Unindented", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "template_partials.loader.Loader",
                    [("django.template.loaders.cached.Loader", _LOADERS)],
                )
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "campaigns.templatetags.controls",
                "campaigns.templatetags.drawing",
                "campaigns.templatetags.fields",
                "campaigns.templatetags.fragments",
                "sessions.templatetags.prose",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Room for a paste of 5 MB, which is then refused or read by its own form.
DATA_UPLOAD_MAX_MEMORY_SIZE = 6 * 1024 * 1024
# A campaign's log has no limit, so the size of its file can have no fixed one.
IMPORT_GB = env.int("TABLESIDE_IMPORT_GB", default=4)

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "tableside.static_files.StaticFiles"},
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
# With one language, no page should spend time looking for translations.
USE_I18N = len(LANGUAGES) > 1
LOCALE_PATHS = [_package / "locale"]
TIME_ZONE = as_typed("TABLESIDE_TIME_ZONE", "UTC").strip()

# Without a mail server, mail is printed where the server was started, and counts as not sent.
vars().update(env.email_url_config(as_typed("EMAIL_URL", "consolemail://").strip()))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = as_typed("TABLESIDE_MAIL_FROM", "Tableside <tableside@localhost>")
