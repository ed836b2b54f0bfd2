"""Every app's routes, and the API."""

from importlib.util import find_spec

from django.conf import settings
from django.urls import include, path

from leitai.site.api import api

urlpatterns = [
    path("api/v1/", api.urls),
    *(path("", include(f"{app}.urls")) for app in settings.SITE_APPS if find_spec(f"{app}.urls")),
]

handler400 = "leitai.site.pages.errors.bad_request"
handler403 = "leitai.site.pages.errors.forbidden"
handler404 = "leitai.site.pages.errors.not_found"
handler500 = "leitai.site.pages.errors.server_error"
