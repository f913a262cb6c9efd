"""Reading the settings that a host gives as URLs."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from rules.engine.refusal import Refusal

PATIENCE = 5  # seconds to wait for PostgreSQL or Redis


def public_origin(url: str) -> str:
    """The URL as a browser writes it in an Origin header."""
    if not url:
        return ""
    try:
        parts = urlsplit(url.strip().lower())
        usual = {"http": 80, "https": 443}[parts.scheme]
        if (
            parts.hostname
            and parts.port != 0
            and not (parts.path.strip("/") or parts.query or parts.username)
        ):
            return f"{parts.scheme}://{parts.netloc.removesuffix(f':{usual}').encode('idna').decode()}"
    except (KeyError, ValueError):
        pass
    raise Refusal(f"TABLETOP_PUBLIC_URL must look like https://table.example.org, with no path, not “{url}”.")


def sqlite(directory: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": directory / "tabletop.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA journal_size_limit=5000000;",
        },
        "TEST": {"NAME": directory / "test.sqlite3"},
    }


def postgresql(url: str, password_file: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise Refusal("DATABASE_URL must look like postgres://user:password@host/name. Unset it for SQLite.")
    database: dict[str, Any] = environ.Env.db_url_config(url)
    if password_file:
        try:
            database["PASSWORD"] = Path(password_file).read_text().strip()
        except OSError as error:
            raise Refusal(f"Cannot read DATABASE_PASSWORD_FILE, {password_file}: {error.strerror}.") from None
    defaults = {
        # The pool doubles its wait between attempts to reconnect, so it is told to start afresh instead.
        "pool": {"min_size": 1, "max_size": 20, "timeout": PATIENCE, "reconnect_timeout": PATIENCE},
        "connect_timeout": PATIENCE,
        # Without these, a query to a machine that has vanished waits for a quarter of an hour.
        "keepalives_idle": 10,
        "keepalives_interval": PATIENCE,
        "tcp_user_timeout": 30_000,
    }
    return database | {"CONN_HEALTH_CHECKS": True, "OPTIONS": defaults | database.get("OPTIONS", {})}


def redis_layer(url: str) -> dict[str, Any]:
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise Refusal("REDIS_URL must look like redis://host:6379. Unset it to run one server.")
    host = {"address": url, "socket_timeout": PATIENCE, "socket_connect_timeout": PATIENCE}
    return {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [host]}}
