"""When an upload counts as received: the time that the site takes to get to it must not make it late."""

from collections.abc import Callable
from contextvars import ContextVar
from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

# Bounds what an entrant gains by opening a request in time and sending its file afterwards.
LONGEST_ALLOWANCE = timedelta(seconds=10)

Responder = Callable[[HttpRequest], HttpResponseBase]

_request_began: ContextVar[datetime | None] = ContextVar("request_began", default=None)


def note_arrival(respond: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        token = _request_began.set(timezone.now())
        try:
            return respond(request)
        finally:
            _request_began.reset(token)

    return middleware


def received_at() -> datetime:
    now = timezone.now()
    return max(_request_began.get() or now, now - LONGEST_ALLOWANCE)
