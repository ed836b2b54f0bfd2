"""Who is asking, and what their role lets them do."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from leitai.site.accounts.models import User

Viewer = User | AnonymousUser
Blanks = ParamSpec("Blanks")


class UserRequest(HttpRequest):
    """What a view receives behind one of the decorators below, or behind an API token."""

    user: User


UserView = Callable[Concatenate[UserRequest, Blanks], HttpResponseBase]
View = Callable[..., HttpResponseBase]


def is_organiser(viewer: Viewer) -> bool:
    return viewer.is_authenticated and viewer.is_organiser


def signed_in(view: UserView[Blanks]) -> View:
    return _guarded(view, lambda user: True)


def authors_only(view: UserView[Blanks]) -> View:
    return _guarded(view, lambda user: user.is_author)


def organisers_only(view: UserView[Blanks]) -> View:
    return _guarded(view, lambda user: user.is_organiser)


def _guarded(view: View, allows: Callable[[User], bool]) -> View:
    @wraps(view)
    def guard(request: HttpRequest, **blanks: object) -> HttpResponseBase:
        if not request.user.is_authenticated:
            # Coming back by GET to an address that takes only POST would be a dead end.
            return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
        if not allows(request.user):
            raise PermissionDenied
        return view(request, **blanks)

    return guard
