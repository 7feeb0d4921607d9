"""Reads the site's settings from the environment. A bad one stops the start with its name, never with its value."""

import os
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address

SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _url(name: str, schemes: set[str], example: str, *, needs_host: bool = True) -> SplitResult | None:
    if not _text(name):
        return None
    try:
        url = urlsplit(_text(name))
        if url.scheme in schemes and url.port != 0 and (url.hostname or not needs_host) and " " not in url.netloc:
            return url
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} should look like {example}")


def log_in_providers() -> dict[str, dict[str, Any]]:
    """Returns allauth's settings for each provider that has a client id and a secret."""
    providers = {}
    for provider in ("discord", "google"):
        names = f"WEREWOLF_{provider.upper()}_CLIENT_ID", f"WEREWOLF_{provider.upper()}_CLIENT_SECRET"
        client_id, secret = map(_text, names)
        if client_id and secret:
            providers[provider] = {"APP": {"client_id": client_id, "secret": secret}}
        elif client_id or secret:
            raise ImproperlyConfigured(f"{names[0]} and {names[1]} should both be set, or neither")
    return providers


def whole_number(name: str, *, default: int) -> int:
    if not _text(name):
        return default
    if not _text(name).isdecimal():
        raise ImproperlyConfigured(f"{name} should be a whole number, such as {default}")
    return int(_text(name))


def switch(name: str) -> bool:
    value = _text(name).lower()
    if value not in ("", "false", "no", "off", "0", "true", "yes", "on", "1"):
        raise ImproperlyConfigured(f"{name} should be true or false")
    return value in ("true", "yes", "on", "1")


def data_folder() -> Path:
    return Path(_text("WEREWOLF_DATA_DIR") or "data").expanduser().resolve()


def secret_key() -> str:
    key = _text("WEREWOLF_SECRET_KEY")
    if 0 < len(key) < 50:
        raise ImproperlyConfigured("WEREWOLF_SECRET_KEY should be at least 50 characters; unset it to have one made")
    return key


def site_address() -> SplitResult | None:
    url = _url("WEREWOLF_SITE_URL", {"http", "https"}, "https://wolves.example.org")
    if url and (url.path.strip("/") or url.query or url.fragment or url.username):
        raise ImproperlyConfigured("WEREWOLF_SITE_URL should end after the domain, as https://wolves.example.org does")
    if not url:
        return None
    # Written as a browser writes it in `Origin`.
    return url._replace(path="", netloc=url.netloc.lower().removesuffix(":443" if url.scheme == "https" else ":80"))


def host_of(url: SplitResult) -> str:
    return f"[{url.hostname}]" if url.netloc.startswith("[") else str(url.hostname)


def database(folder: Path) -> dict[str, Any]:
    example = "postgres://user:password@host:5432/database"
    url = _url("DATABASE_URL", {"postgres", "postgresql", "sqlite"}, example, needs_host=False)
    if url and not url.path.strip("/"):
        raise ImproperlyConfigured(f"DATABASE_URL should name a database, as {example} does")
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "werewolf.sqlite3"}
    if url:
        config = environ.Env.db_url_config(_text("DATABASE_URL"))
    if url and url.scheme != "sqlite":
        # The threshold reaches only the statements of `forum.sql`; Django's own cursor never prepares one.
        options: dict[str, Any] = {"connect_timeout": 5, "prepare_threshold": 2}
    else:
        # Some builds of SQLite would otherwise acknowledge a commit that a power cut can still undo.
        durable = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        options = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": durable}
    return config | {"OPTIONS": options | config.get("OPTIONS", {}), "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def redis_url() -> str:
    url = _url("REDIS_URL", {"redis", "rediss"}, "redis://host:6379/0")
    if url and not (url.path.strip("/") or "0").isdecimal():
        raise ImproperlyConfigured("REDIS_URL should end in a database number, as redis://host:6379/0 does")
    return url.geturl() if url else ""


def channel_layer(redis: str) -> dict[str, Any]:
    if not redis:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    # The layer waits five seconds for a message, which redis-py's default would take for a dead server.
    host = {"address": redis, "socket_timeout": 15, "socket_connect_timeout": 2}
    return {"BACKEND": "channels_redis.core.RedisChannelLayer", "CONFIG": {"hosts": [host]}}


def smtp_server() -> dict[str, Any] | None:
    """The arguments of Django's SMTP backend."""
    url = _url("WEREWOLF_SMTP_URL", set(SMTP_PORTS), "smtp+tls://user:password@mail.example.org:587")
    if not url:
        return None
    if not site_address():
        raise ImproperlyConfigured("WEREWOLF_SITE_URL is not set, and the links in the site's mail need it")
    return {
        "host": url.hostname,
        "port": url.port or SMTP_PORTS[url.scheme],
        "username": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "use_tls": url.scheme == "smtp+tls",
        "use_ssl": url.scheme == "smtps",
        "timeout": 20,
    }


def mail_sender(site: SplitResult | None) -> str:
    sender = _text("WEREWOLF_MAIL_FROM") or f"werewolf@{host_of(site) if site else 'localhost'}"
    if _text("WEREWOLF_MAIL_FROM"):
        try:
            # Parsed as it will be at sending.
            is_usable = all(parseaddr(sanitize_address(sender, "utf-8"))[1].partition("@"))
        except (ValueError, AttributeError):
            is_usable = False
        if not is_usable:
            example = 'Wolves <wolves@example.org>, with a name such as "Wolves: forum" in quotation marks'
            raise ImproperlyConfigured(f"WEREWOLF_MAIL_FROM should look like {example}")
    return sender
