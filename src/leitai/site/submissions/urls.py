"""Submissions' routes."""

from django.urls import path

from leitai.site.pages.middleware import body_limits
from leitai.site.submissions import oversight, views

urlpatterns = [
    path("problems/<str:slug>/submit/", views.submit, name="submit"),
    path("problems/<str:slug>/submissions/", views.problem_submissions, name="problem-submissions"),
    path("problems/<str:slug>/rejudge/", oversight.rejudge_problem, name="problem-rejudge"),
    path("submissions/", views.submission_list, name="submissions"),
    path("submissions/<int:pk>/", views.submission_page, name="submission"),
    path("submissions/<int:pk>/file/", views.submission_file, name="submission-file"),
    path("submissions/<int:pk>/cancel/", views.cancel, name="submission-cancel"),
    path("submissions/<int:pk>/void/", oversight.void, name="submission-void"),
    path("rejudges/<int:pk>/", oversight.rejudge_page, name="rejudge"),
    path("faults/<int:pk>/clear/", oversight.clear_fault, name="fault-clear"),
]

body_limits.update({"submit": views.upload_limit_mb, "api:submit": views.upload_limit_mb})
