"""How the site says no: as JSON to the API, as a message above the form, or as a page."""

import errno
from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import DisallowedHost, PermissionDenied
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from leitai.errors import LeitaiError
from leitai.site.refusal import RefusalError

# These say that the page itself is out of reach, so there is no form to go back to.
DEAD_ENDS = (HTTPStatus.NOT_FOUND, HTTPStatus.INTERNAL_SERVER_ERROR)


def explain(error: Exception) -> RefusalError | None:
    """What to tell the user about an exception, unless it is a bug."""
    match error:
        case RefusalError():
            return error
        case LeitaiError():
            return RefusalError(error)
        case Http404():
            return RefusalError(_("There is nothing here, or it is not open to you."), HTTPStatus.NOT_FOUND)
        case PermissionDenied():
            return RefusalError(_("Your role does not allow this."), HTTPStatus.FORBIDDEN)
        case (
            OSError(errno=errno.ENOSPC | errno.EDQUOT) | OperationalError(args=("database or disk is full",))
        ):
            reason = _(
                "The site's disk is full, so nothing was saved. Tell an organiser, and try again later."
            )
            return RefusalError(reason, HTTPStatus.INSUFFICIENT_STORAGE)
    return None


def refuse(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": reason}, status=status, json_dumps_params={"ensure_ascii": False})
    if request.method == "POST" and status not in DEAD_ENDS and _referrer(request):
        messages.error(request, reason)
        return back(request)
    return render(request, "pages/refusal.html", {"reason": reason, "status": int(status)}, status=status)


def unauthorised(request: HttpRequest) -> HttpResponse:
    reason = _("The token is missing, wrong or revoked. Make one under Settings, API tokens.")
    response = refuse(request, reason, HTTPStatus.UNAUTHORIZED)
    response["WWW-Authenticate"] = "Bearer"
    return response


def back(request: HttpRequest) -> HttpResponse:
    """To the page whose form was just sent."""
    return HttpResponseRedirect(_referrer(request) or "/")


def _referrer(request: HttpRequest) -> str:
    url = request.headers.get("Referer", "")
    return url if url_has_allowed_host_and_scheme(url, request.get_host()) else ""


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, str(explain(Http404())), HTTPStatus.NOT_FOUND)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, str(explain(PermissionDenied())), HTTPStatus.FORBIDDEN)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = _("The form has expired, or cookies are off. Go back, reload the page, and send it again.")
    return render(request, "pages/refusal.html", {"reason": text, "status": 403}, status=HTTPStatus.FORBIDDEN)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        text = _("The site does not answer to this name. Its organiser can set LEITAI_PUBLIC_URL to it.")
    else:
        text = _("The request is malformed or too large.")
    return _bare(request, text, HTTPStatus.BAD_REQUEST)


def server_error(request: HttpRequest) -> HttpResponse:
    text = _("The site failed, through no fault of yours. Try again, and tell an organiser if it goes on.")
    return _bare(request, text, HTTPStatus.INTERNAL_SERVER_ERROR)


def _bare(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    """Without the frame, which needs the database and a sound request."""
    if request.path.startswith("/api/"):
        return refuse(request, reason, status)
    return HttpResponse(render_to_string("pages/failure.html", {"reason": reason}), status=status)
