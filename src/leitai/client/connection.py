"""Requests to a site, with every way they can fail turned into a sentence."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from leitai.errors import LeitaiError

TIMEOUT = httpx.Timeout(300, connect=15)


class UnreachableError(LeitaiError):
    """The site did not answer, or failed. The same request may work later."""


def route(*parts: object) -> str:
    """A path under the API, from parts that may hold any character."""
    return "/".join(quote(str(part), safe="") for part in parts)


class Connection:
    def __init__(self, url: str, token: str = "", language: str = "en") -> None:
        self.url, self.has_token = url.rstrip("/").removesuffix("/api/v1"), bool(token)
        headers = {"Accept-Language": language} | ({"Authorization": f"Bearer {token}"} if token else {})
        try:
            self._http = httpx.Client(base_url=f"{self.url}/api/v1/", headers=headers, timeout=TIMEOUT)
        except httpx.InvalidURL as error:
            raise LeitaiError(f"LEITAI_URL is not an address: {error}.") from None

    def close(self) -> None:
        self._http.close()

    @contextmanager
    def stream(self, method: str, path: str, **options: Any) -> Iterator[httpx.Response]:
        try:
            with self._http.stream(method, path, **options) as response:
                if not response.is_success:
                    raise self._failure(response)
                yield response
        except httpx.TransportError as error:
            raise UnreachableError(
                f"{self.url} cannot be reached: {str(error) or type(error).__name__}. Check LEITAI_URL."
            ) from None

    def call(self, method: str, path: str, **options: Any) -> Any:
        with self.stream(method, path, **options) as response:
            response.read()
        try:
            return response.json()
        except ValueError:
            raise LeitaiError(f"{self.url} is not a Leitai site. Check LEITAI_URL.") from None

    def get(self, *parts: object, **query: object) -> Any:
        return self.call("GET", route(*parts), params=query)

    def _failure(self, response: httpx.Response) -> LeitaiError:
        if response.has_redirect_location:
            # Following it would send an upload twice, or a token to whoever the redirect names.
            return LeitaiError(f"{self.url} redirects to {response.headers['Location']}. Correct LEITAI_URL.")
        if response.status_code == HTTPStatus.UNAUTHORIZED and not self.has_token:
            return LeitaiError(f"Set LEITAI_TOKEN to a token from {self.url}/accounts/tokens/")
        response.read()
        try:
            reason = "".join(filter(str.isprintable, str(response.json()["detail"])))
        except (ValueError, KeyError, TypeError):
            reason = f"{self.url} answered {response.status_code} {response.reason_phrase}. Check LEITAI_URL."
        if response.status_code == HTTPStatus.NOT_FOUND:
            reason = f"{response.url.path.removeprefix('/api/v1/')}: {reason}"
        return UnreachableError(reason) if response.is_server_error else LeitaiError(reason)


@contextmanager
def connect() -> Iterator[Connection]:
    """To the site that LEITAI_URL names, as whoever LEITAI_TOKEN belongs to."""
    url, token = (os.environ.get(name, "").strip() for name in ("LEITAI_URL", "LEITAI_TOKEN"))
    if not url.startswith(("http://", "https://")):
        raise LeitaiError("Set LEITAI_URL to the site's address, such as http://127.0.0.1:8000")
    if not (token.isascii() and token.isprintable()):
        raise LeitaiError("LEITAI_TOKEN holds characters that no token has. Copy it again.")
    chinese = (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("zh")
    connection = Connection(url, token, "zh-hans" if chinese else "en")
    try:
        yield connection
    finally:
        connection.close()
