"""Prizes' routes."""

from django.urls import path

from leitai.site.prizes import views

urlpatterns = [
    path("contests/<str:slug>/winners/", views.winners, name="contest-winners"),
    path("contests/<str:slug>/manage/prizes/", views.desk, name="contest-prizes"),
    path("contests/<str:slug>/manage/prizes/act/", views.act, name="contest-prizes-act"),
    path("certificates/<str:code>/", views.certificate, name="certificate"),
]
