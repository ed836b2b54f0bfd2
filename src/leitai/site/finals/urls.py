"""The finals' routes."""

from django.urls import path

from leitai.site.finals import desk, views
from leitai.site.pages.middleware import body_limits

urlpatterns = [
    path("contests/<str:slug>/finals/", views.finals_page, name="finals"),
    path("contests/<str:slug>/finals/hand-in/", views.hand_in, name="finals-hand-in"),
    path("contests/<str:slug>/finals/files/<int:pk>/<str:kind>/", views.material, name="finals-material"),
    path("contests/<str:slug>/finals/review/", views.review_table, name="finals-review"),
    path("contests/<str:slug>/finals/review/<int:pk>/", views.review_candidate, name="finals-candidate"),
    path("contests/<str:slug>/manage/finals/", desk.desk, name="finals-desk"),
    path("contests/<str:slug>/manage/finals/act/", desk.act, name="finals-act"),
]

body_limits["finals-hand-in"] = views.upload_limit_mb
