"""The routes that belong to no one subject."""

from django.urls import path

from leitai.site.pages import organising, views

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("help/", views.help_page, name="help"),
    path("help/images/<str:name>", views.help_picture, name="help-picture"),
    path("help/<slug:name>/", views.help_page, name="help-page"),
    path("language/<slug:code>/", views.choose_language, name="language"),
    path("preview/", views.preview, name="preview"),
    path("manage/", organising.overview, name="manage"),
    path("manage/options/", organising.options, name="manage-options"),
    path("manage/log/", organising.log, name="manage-log"),
]
