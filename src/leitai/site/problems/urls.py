"""Problems' routes."""

from django.http import HttpRequest
from django.urls import path

from leitai.judge.authoring.maltium import DATA_LIMITS
from leitai.site.pages.middleware import FORM_LIMIT_MB, body_limits
from leitai.site.problems import authoring, views

urlpatterns = [
    path("problems/", views.problem_list, name="problems"),
    path("new-problem/", authoring.create, name="problem-create"),
    path("problems/<str:slug>/", views.problem_page, name="problem"),
    path("problems/<str:slug>/download/", views.problem_kit, name="problem-kit"),
    path("problems/<str:slug>/files/<path:name>", views.problem_file, name="problem-file"),
    path("problems/<str:slug>/edit/", authoring.edit, name="problem-edit"),
    path("problems/<str:slug>/edit/judging/", authoring.judging, name="problem-judging"),
    path("problems/<str:slug>/edit/files/", authoring.files, name="problem-files"),
    path("problems/<str:slug>/edit/publish/", authoring.publish, name="problem-publish"),
    path("problems/<str:slug>/edit/remove/", authoring.remove, name="problem-remove"),
]


def _data_limit_mb(request: HttpRequest, blanks: dict[str, str]) -> float:
    return (
        DATA_LIMITS.upload_mb if request.user.is_authenticated and request.user.is_author else FORM_LIMIT_MB
    )


body_limits.update({"problem-judging": _data_limit_mb, "problem-files": _data_limit_mb})
