"""Settings come from the environment; docs/hosting.md lists the variables."""

from typing import Any

import django_stubs_ext
import environ

from tabletop import assets, paths

django_stubs_ext.monkeypatch()
env = environ.Env()

DATA_DIR = paths.data_dir()
SECRET_KEY = paths.secret_key(DATA_DIR)
DEBUG = env.bool("TABLETOP_DEBUG", False)
OPEN_SIGNUP = env.bool("TABLETOP_OPEN_SIGNUP", False)
PUBLIC_URL = env.str("TABLETOP_PUBLIC_URL", "").rstrip("/")
LAN_URL = env.str("TABLETOP_LAN_URL", "")  # set by `serve --lan`

# A home server is reached by whatever name its friends use. No link is ever mailed or cached, so a
# forged Host misleads only its sender.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "daphne",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "import_export",
    "rules",
    "tabletop.accounts",
    "tabletop.campaigns",
    "characters",
    "encounters",
    "encounters.maps",
    "tabletop.table",
    "tabletop.table.evening",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "tabletop.headers.ContentSecurityPolicy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "tabletop.urls"
ASGI_APPLICATION = "tabletop.asgi.application"

# The product's pages use Jinja, which renders a push several times faster. The admin needs Django's engine.
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [paths.RESOURCES / "templates"],
        "OPTIONS": {"environment": "tabletop.jinja.environment"},
    },
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.RESOURCES / "templates" / "django"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "tabletop.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
        },
        "TEST": {"NAME": DATA_DIR / "test.sqlite3"},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# A player's seat lives in the session. Cookies ignore ports, so the names carry the product's.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_COOKIE_NAME = "tabletop_session"
CSRF_COOKIE_NAME = "tabletop_csrf"
CSRF_FAILURE_VIEW = "tabletop.errors.stale_form"
SECURE_REFERRER_POLICY = "same-origin"

MEDIA_ROOT = DATA_DIR / "uploads"
STATICFILES_DIRS = [paths.RESOURCES / "static"]
STATIC_URL = f"/static/{assets.VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / assets.VERSION

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
