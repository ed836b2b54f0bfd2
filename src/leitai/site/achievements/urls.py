"""The routes of boards and profiles."""

from django.urls import path

from leitai.site.achievements import views

urlpatterns = [
    path("problems/<str:slug>/leaderboard/", views.leaderboard, name="problem-leaderboard"),
    path("ranking/", views.ranking, name="ranking"),
    path("users/<str:name>/", views.profile, name="profile"),
]
