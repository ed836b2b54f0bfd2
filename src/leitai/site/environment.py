"""Turns the LEITAI_ variables that hold addresses into Django's settings."""

import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

import dj_database_url

from leitai.errors import LeitaiError

SQLITE_WAIT_SECONDS = 30
SQLITE_MAP_BYTES = 2**30
LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"]
SMTP_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
SMTP_WAIT_SECONDS = 15


def _address(variable: str) -> SplitResult:
    """A / ? or # in a password would end the host's name there."""
    with suppress(ValueError):
        url = urlsplit(os.environ.get(variable, ""))
        if url.port != 0 and (url.username or "@" not in url.path + url.fragment):
            return url
    raise LeitaiError(
        f"{variable} is not a valid address. In a password, write / as %2F, ? as %3F and # as %23."
    )


def database_url() -> str:
    return os.environ.get("LEITAI_DATABASE_URL", "")


def database(folder: Path) -> dict[str, Any]:
    url = database_url()
    if url.startswith(("postgres://", "postgresql://")):
        _address("LEITAI_DATABASE_URL")
        return dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    if url:
        raise LeitaiError("LEITAI_DATABASE_URL must start with postgresql://. Unset it to use SQLite.")
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "site.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction takes the write lock as it opens, so it waits its turn and never fails halfway.
            "transaction_mode": "IMMEDIATE",
            "timeout": SQLITE_WAIT_SECONDS,
            "init_command": f"PRAGMA journal_mode=WAL; PRAGMA mmap_size={SQLITE_MAP_BYTES}",
        },
    }


def storage(folder: Path) -> dict[str, Any]:
    url = _address("LEITAI_STORAGE_URL")
    if not url.geturl():
        return {"BACKEND": "leitai.site.storage.DurableFolder", "OPTIONS": {"location": folder / "files"}}
    if url.scheme != "s3" or not url.hostname:
        raise LeitaiError("LEITAI_STORAGE_URL must look like s3://KEY:SECRET@BUCKET?endpoint_url=ADDRESS.")
    import_module("storages")  # so that a missing extra stops the start, and not the first upload
    options = {"bucket_name": url.hostname, "location": url.path.strip("/"), **dict(parse_qsl(url.query))}
    if url.username:
        options |= {"access_key": unquote(url.username), "secret_key": unquote(url.password or "")}
    return {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}


def public_url() -> str:
    url = os.environ.get("LEITAI_PUBLIC_URL", "").rstrip("/")
    if url and (urlsplit(url).scheme not in ("http", "https") or urlsplit(url).path):
        raise LeitaiError("LEITAI_PUBLIC_URL must look like https://judge.example.org, with no path.")
    return url


def allowed_hosts() -> list[str]:
    """A site on loopback answers only to loopback's names, so that no web page can rebind a name to it."""
    if name := urlsplit(public_url()).hostname:
        return [name, f"[{name}]", *LOOPBACK_NAMES]
    return LOOPBACK_NAMES if os.environ.get("LEITAI_HOST", "localhost") in LOOPBACK_NAMES else ["*"]


def mail() -> dict[str, Any]:
    url = _address("LEITAI_MAIL_URL")
    if not url.geturl():
        return {}
    if url.scheme not in SMTP_PORTS or not url.hostname:
        raise LeitaiError("LEITAI_MAIL_URL must look like smtp://USER:PASSWORD@HOST:587?from=ADDRESS.")
    if not public_url():
        raise LeitaiError("Mail carries links to the site, so set LEITAI_PUBLIC_URL beside LEITAI_MAIL_URL.")
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or SMTP_PORTS[url.scheme],
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp",
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_TIMEOUT": SMTP_WAIT_SECONDS,
        "DEFAULT_FROM_EMAIL": dict(parse_qsl(url.query)).get("from", f"leitai@{allowed_hosts()[0]}"),
    }


def identity_providers() -> list[dict[str, Any]]:
    url = _address("LEITAI_OIDC_URL")
    if not url.geturl():
        return []
    if not (url.username and url.password):
        raise LeitaiError("LEITAI_OIDC_URL must look like https://CLIENT_ID:SECRET@ISSUER?name=Campus.")
    issuer = f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}"
    return [
        {
            "provider_id": "sso",
            "name": dict(parse_qsl(url.query)).get("name", url.hostname),
            "client_id": unquote(url.username),
            "secret": unquote(url.password),
            "settings": {"server_url": issuer, "oauth_pkce_enabled": True},
        }
    ]
