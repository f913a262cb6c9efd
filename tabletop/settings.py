"""Settings come from the environment; docs/hosting.md lists the variables."""

import sys
from typing import Any

import django_stubs_ext
import environ

from tabletop import paths
from tabletop.server import environment, logs, static_files

django_stubs_ext.monkeypatch()
env = environ.Env()

DATA_DIR = paths.data_dir()
SECRET_KEY = paths.secret_key(DATA_DIR)
DEBUG = env.bool("TABLETOP_DEBUG", False)
OPEN_SIGNUP = env.bool("TABLETOP_OPEN_SIGNUP", False)
PUBLIC_URL = environment.public_origin(env.str("TABLETOP_PUBLIC_URL", ""))
LAN_URL = env.str("TABLETOP_LAN_URL", "")  # `serve --lan` finds one
ACCESS_LOG = env.bool("TABLETOP_ACCESS_LOG", False)
STORAGE_MB = env.int("TABLETOP_STORAGE_MB", 2500)  # of uploads, per campaign
DAILY_BACKUPS = max(0, env.int("TABLETOP_DAILY_BACKUPS", 5))  # how many an embedded site keeps
MESSAGES_PER_SECOND = max(1, env.int("TABLETOP_MESSAGES_PER_SECOND", 50))  # per seat
DATABASE_URL = env.str("DATABASE_URL", "")
REDIS_URL = env.str("REDIS_URL", "")

# A home server is reached by whatever name its friends use. No link is ever mailed or cached, so a
# forged Host misleads only its sender.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    *(["daphne"] if "runserver" in sys.argv else []),  # it would slow every other command's start
    "rules.admin_site.SiteConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "rules",
    # Each app's `ready` imports, by name, the modules that register its commands, panels and dialogs.
    "tabletop.accounts",
    "tabletop.campaigns",
    "tabletop.live",
    "tabletop.table",
    "tabletop.log",
    "tabletop.transfer",
    "tabletop.journal",
    "characters",
    "encounters",
    "encounters.maps",
]

MIDDLEWARE = [
    "tabletop.server.proxy.PublicScheme",
    "django.middleware.security.SecurityMiddleware",
    "tabletop.server.middleware.Delivery",
    "tabletop.server.middleware.ContentSecurityPolicy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tabletop.server.sign_in_limits.Throttle",
    "tabletop.server.middleware.DatabaseFault",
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
    "default": environment.postgresql(DATABASE_URL, env.str("DATABASE_PASSWORD_FILE", ""))
    if DATABASE_URL
    else environment.sqlite(DATA_DIR)
}
CHANNEL_LAYERS = {"default": environment.redis_layer(REDIS_URL)} if REDIS_URL else {}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
] + [{"NAME": "tabletop.campaigns.passwords.ShutOutOtherDevices"}]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# A player's seat lives in the session. Cookies ignore ports, so the names carry the product's.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_COOKIE_NAME = "tabletop_session"
CSRF_COOKIE_NAME = "tabletop_csrf"
CSRF_FAILURE_VIEW = "tabletop.server.errors.stale_form"
SECURE_REFERRER_POLICY = "same-origin"

SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SILENCED_SYSTEM_CHECKS = [
        "security.W008",  # PublicScheme makes the redirect to HTTPS, and spares LAN names
        "security.W005",  # a game server must not bind the rest of its owner's domain to HTTPS,
        "security.W021",  # nor ask browsers to build that in
    ]

# daphne hands a body over in memory, so writing it out again would only add a way to fail.
LARGEST_BODY = FILE_UPLOAD_MAX_MEMORY_SIZE = 25 * 2**20
MEDIA_ROOT = DATA_DIR / "uploads"
STATICFILES_DIRS = [paths.RESOURCES / "static"]
STATIC_URL = f"/static/{static_files.VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / static_files.VERSION

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "tabletop.server.logs.WithoutSecrets",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": [logs.not_too_often]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "tabletop": {"level": "INFO"},
        "channels_redis": {"level": "CRITICAL"},  # a traceback a second while Redis is away; we say it once
    },
}
