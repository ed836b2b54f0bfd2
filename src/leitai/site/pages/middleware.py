"""Around every request: the security headers, the limit on its size, and refusals turned into answers."""

from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from leitai.site.accounts.tokens import Bearer
from leitai.site.pages.errors import explain, refuse, unauthorised
from leitai.site.pages.models import site_options

MB = 2**20
FORM_LIMIT_MB = 10.0
ENVELOPE_BYTES = 64 * 1024  # what a multipart body adds to its file
MOST_DRAINED_BYTES = 64 * MB

Handler = Callable[[HttpRequest], HttpResponse]

# By name, the routes that take more than FORM_LIMIT_MB. Each gets the request and the route's blanks.
body_limits: dict[str, Callable[[HttpRequest, dict[str, str]], float]] = {}


def security_headers(respond: Handler) -> Handler:
    # Signing in with OIDC is a form whose answer redirects to the provider, and onward as the provider likes.
    providers = [urlsplit(one["settings"]["server_url"]).scheme for one in settings.IDENTITY_PROVIDERS]
    policy = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; frame-ancestors 'none'; form-action 'self'"
    )
    account_policy = " ".join([policy, *(f"{scheme}:" for scheme in providers)])

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        on_account_page = request.path.startswith("/accounts/")
        response.headers.setdefault("Content-Security-Policy", account_policy if on_account_page else policy)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


class Refusals:
    """It comes before the CSRF check, which would read a body of any size."""

    def __init__(self, respond: Handler) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        timezone.activate(site_options().time_zone)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refuse(
                request, _("The address holds a character that no address may."), HTTPStatus.BAD_REQUEST
            )
        response = self.respond(request)
        if 0 < _length(request) <= MOST_DRAINED_BYTES:
            # A client that is still sending may lose an early answer, and see only a broken connection.
            with suppress(OSError):
                while request.read(MB):
                    pass
        return response

    def process_view(
        self, request: HttpRequest, view: object, args: object, blanks: dict[str, Any]
    ) -> HttpResponse | None:
        if _length(request) <= ENVELOPE_BYTES:
            return None
        rule = body_limits.get(request.resolver_match.view_name) if request.resolver_match else None
        limit = rule(request, blanks) if rule else FORM_LIMIT_MB
        if _length(request) <= limit * MB + ENVELOPE_BYTES:
            return None
        if request.path.startswith("/api/") and not Bearer()(request):
            return unauthorised(request)
        reason = _("The upload is %(size).1f MB, and the limit here is %(limit)g MB. Make it smaller.")
        sizes = {"size": _length(request) / MB, "limit": limit}
        return refuse(request, reason % sizes, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = explain(error)
        return refuse(request, str(refusal), refusal.status) if refusal else None


def _length(request: HttpRequest) -> int:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    return int(length) if length.isdecimal() else 0
