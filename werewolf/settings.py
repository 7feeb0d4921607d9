"""Everything that differs between sites comes from the environment; docs/running.md lists the names."""

from pathlib import Path

from csp.constants import NONE, SELF
from django.utils.functional import lazy

from werewolf.accounts.settings import *  # noqa: F403
from werewolf.operations import environment
from werewolf.operations.data_folder import stored_secret_key

DEBUG = False
_package = Path(__file__).resolve().parent
# Holds templates/, static/ and locale/: the package itself in a wheel, and the top level in a checkout.
BASE_DIR = _package if (_package / "templates").is_dir() else _package.parent
DATA_DIR = environment.data_folder()
# Lazy, so that importing the settings writes nothing.
SECRET_KEY = environment.secret_key() or lazy(stored_secret_key, str)(DATA_DIR)

_address = environment.site_address()
SITE_URL = _address.geturl() if _address else "http://127.0.0.1:8000"
# On a home network the site is reached under names that nobody can list beforehand.
ALLOWED_HOSTS = [environment.host_of(_address), "localhost", "127.0.0.1"] if _address else ["*"]

_https = SITE_URL.startswith("https:")
PROXY_COUNT = environment.whole_number("WEREWOLF_PROXIES", default=int(_https))
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXY_COUNT else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _https
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
# These two ask to force HTTPS on every subdomain, for good. That is for the domain's owner to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Over plain http a browser ignores this header and complains of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if _https else "http"

SOCIALACCOUNT_PROVIDERS = environment.log_in_providers()

INSTALLED_APPS = [
    "werewolf.operations",
    "werewolf.accounts",
    "werewolf.privacy",
    "werewolf.games",
    "werewolf.planning",
    "werewolf.desk",
    "werewolf.practice",
    "werewolf.archive",
    "werewolf.table",
    "werewolf.push",
    "werewolf.sharing",
    "werewolf.discord",
    "werewolf.demo",
    "moderation",
    "forum",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    *(f"werewolf.accounts.providers.apps.{provider.title()}LogIn" for provider in SOCIALACCOUNT_PROVIDERS),
    "django_htmx",
    "template_partials",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "forum.middleware.NoNewsMiddleware",
    *([] if PROXY_COUNT else ["django.middleware.gzip.GZipMiddleware"]),
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "werewolf.accounts.middleware.PreferencesMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "werewolf.accounts.joining.members_only.MembersOnlyMiddleware",
    "werewolf.operations.arrival.ArrivalMiddleware",
    "werewolf.operations.once.ActOnceMiddleware",
]

ROOT_URLCONF = "werewolf.urls"
FORM_RENDERER = "werewolf.forms.ThemeRenderer"
CSRF_FAILURE_VIEW = "werewolf.operations.failure.stale_form"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "werewolf.privacy.context.site",
            ],
        },
    }
]

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Rate limits and sessions live in the database, so that they hold across processes and while Redis is down.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "operations_cacheentry",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

REDIS_URL = environment.redis_url()
CHANNEL_LAYERS = {"default": environment.channel_layer(REDIS_URL)}
DEADLINE_CLOSER = "werewolf.games.deadlines.closer.close_due_phases"

EMAIL_BACKEND = "werewolf.operations.outbox.OutboxBackend"
SMTP_SERVER = environment.smtp_server()
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if environment.switch("WEREWOLF_VERIFY_EMAIL") else "none"
DEFAULT_FROM_EMAIL = environment.mail_sender(_address)

LANGUAGE_CODE = "en"
FORMAT_MODULE_PATH = "werewolf.formats"
LANGUAGES = [("en", "English"), ("nl", "Nederlands"), ("de", "Deutsch"), ("pl", "Polski")]
LOCALE_PATHS = [BASE_DIR / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "werewolf.operations.static_files.ManifestStorage"},
}

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
PICTURE_PATHS = ("/pictures/upload/", "/profile/avatar/", "/site-settings/looks/", "/banner/")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "werewolf.operations.logs.DiscreetFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Who opened which page at night would give the wolves away, so only failures are logged.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# The game comes first: a ban has to know whether a post is a vote, and under which alias.
FORUM_POLICIES = [
    "werewolf.games.policy.GamePolicy",
    "moderation.policy.ModerationPolicy",
    "werewolf.practice.policy.PracticePolicy",
    "werewolf.archive.profiles.ArchivePolicy",
]
MODERATION_SECRETS = "werewolf.games.conduct.secrets.GameSecrets"
