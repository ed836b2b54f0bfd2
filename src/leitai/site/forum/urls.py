"""The forum's routes."""

from django.urls import path

from leitai.site.forum import views

urlpatterns = [
    path("discussions/", views.thread_list, name="discussions"),
    path("discussions/new/", views.new_thread, name="thread-new"),
    path("discussions/<int:pk>/", views.thread_page, name="thread"),
    path("discussions/<int:pk>/mark/", views.mark_thread, name="thread-mark"),
    path("discussions/posts/<int:pk>/edit/", views.edit_post, name="post-edit"),
    path("discussions/posts/<int:pk>/hide/", views.hide_post, name="post-hide"),
    path("problems/<str:slug>/discussion/", views.problem_threads, name="problem-discussion"),
]
