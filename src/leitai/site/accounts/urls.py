"""Accounts' routes, allauth's among them."""

from django.urls import include, path

from leitai.site.accounts import organising, views

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("accounts/profile/", views.edit_profile, name="profile-edit"),
    path("accounts/tokens/", views.tokens, name="tokens"),
    path("invitations/<slug:code>/", views.invitation, name="invitation"),
    path("users/<str:name>/avatar", views.avatar, name="avatar"),
    path("manage/users/", organising.users, name="manage-users"),
    path("manage/users/<int:pk>/", organising.user, name="manage-user"),
    path("manage/invitations/", organising.invitations, name="manage-invitations"),
    path("manage/roster/", organising.roster, name="manage-roster"),
]
