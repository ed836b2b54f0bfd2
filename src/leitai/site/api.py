"""The API: every app's `api.router`, behind one token check and one form of refusal."""

from http import HTTPStatus
from importlib.util import find_spec

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, ValidationError

from leitai.errors import LeitaiError
from leitai.site.accounts.tokens import Bearer
from leitai.site.pages.errors import explain, refuse, unauthorised

api = NinjaAPI(
    title="Leitai API",
    version="1",
    description="Send `Authorization: Bearer TOKEN`. A refusal is a 4xx whose `detail` gives the reason.",
    auth=Bearer(),
    urls_namespace="api",
    docs=Swagger(settings={"validatorUrl": None, "defaultModelsExpandDepth": -1}),
)
for app in settings.SITE_APPS:
    if find_spec(f"{app}.api"):
        api.add_router("", f"{app}.api.router")


def _answer(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    match error:
        case AuthenticationError():
            return unauthorised(request)
        case ValidationError():
            faults = "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors)
            return refuse(request, faults, HTTPStatus.UNPROCESSABLE_ENTITY)
        case Exception() if refusal := explain(error):
            return refuse(request, str(refusal), refusal.status)
    raise error


for kind in (
    AuthenticationError,
    ValidationError,
    Http404,
    PermissionDenied,
    LeitaiError,
    OSError,
    OperationalError,
):
    api.add_exception_handler(kind, _answer)
