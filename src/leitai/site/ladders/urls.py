"""Ladders' routes."""

from django.urls import include, path

from leitai.site.ladders.views import desk, tables, watching
from leitai.site.pages.middleware import body_limits

in_a_contest = [
    path("ladders/<int:pk>/", tables.standings_page, name="ladder"),
    path("ladders/<int:pk>/head-to-head/", tables.head_to_head, name="ladder-head-to-head"),
    path("ladders/<int:pk>/games/", tables.game_list, name="ladder-games"),
    path("ladders/<int:pk>/entries/<int:contender_id>/", tables.entry_page, name="ladder-entry"),
    path("games/<int:pk>/", watching.game_page, name="game"),
    path("games/<int:pk>/replay.json", watching.replay_json, name="game-replay"),
    path("games/<int:pk>/replay.html", watching.replay_file, name="game-file"),
    path("manage/ladders/", desk.desk, name="ladder-desk"),
    path("manage/ladders/<int:pk>/act/", desk.act, name="ladder-act"),
]
urlpatterns = [
    path("contests/<str:slug>/", include(in_a_contest)),
    path("viewers/<str:name>.js", watching.viewer_script, name="viewer-script"),
    path("viewers/<str:name>.css", watching.viewer_style, name="viewer-style"),
]

body_limits["ladder-act"] = desk.agent_limit_mb
