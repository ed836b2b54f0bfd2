"""Contests' routes."""

from django.urls import include, path

from leitai.site.contests.views import (
    competing,
    desk_corrections,
    desk_people,
    desk_programme,
    leaderboard,
    reading,
    team,
)
from leitai.site.pages.middleware import body_limits

for_everyone = [
    path("", reading.overview, name="contest"),
    path("rules/", reading.rules, name="contest-rules"),
    path("questions/", reading.questions, name="contest-questions"),
    path("questions/ask/", reading.ask, name="contest-ask"),
    path("questions/<int:pk>/answer/", reading.answer, name="contest-answer"),
    path("submit/", competing.problems, name="contest-problems"),
    path("problems/<str:problem>/submit/", competing.submit, name="contest-submit"),
    path("submissions/<int:pk>/choose/", competing.choose, name="contest-choose"),
    path("downloads/<int:pk>/", competing.phase_download, name="contest-download"),
    path("leaderboard/", leaderboard.leaderboard, name="contest-board"),
    path("leaderboard.csv", leaderboard.as_csv, name="contest-board-csv"),
    path("leaderboard.json", leaderboard.as_json, name="contest-board-json"),
    path("team/", team.team_page, name="contest-team"),
    path("team/act/", team.act, name="contest-team-act"),
]
for_organisers = [
    path("", desk_programme.status, name="contest-desk"),
    path("act/", desk_programme.act, name="contest-desk-act"),
    path("settings/", desk_programme.settings_page, name="contest-settings"),
    path("phases/new/", desk_programme.phase_page, name="contest-new-phase"),
    path("phases/<int:pk>/", desk_programme.phase_page, name="contest-phase"),
    path("phases/<int:pk>/act/", desk_programme.phase_act, name="contest-phase-act"),
    path("log/", desk_programme.log, name="contest-log"),
    path("requests/", desk_people.requests_page, name="contest-requests"),
    path("teams/", desk_people.team_list, name="contest-teams"),
    path("entrants.csv", desk_people.roster, name="contest-roster"),
    path("teams/<int:pk>/", desk_people.team_page, name="contest-desk-team"),
    path("teams/<int:pk>/act/", desk_people.team_act, name="contest-desk-team-act"),
    path("entrants/<int:pk>/act/", desk_people.entrant_act, name="contest-entrant-act"),
    path("entrants/<int:pk>/evidence/", desk_people.evidence, name="contest-evidence"),
    path("submissions/", desk_people.entry_list, name="contest-entries"),
    path("identical/", desk_people.duplicates, name="contest-duplicates"),
    path("corrections/", desk_corrections.corrections_page, name="contest-corrections"),
    path("corrections/<int:pk>/", desk_corrections.rejudge_page, name="contest-rejudge"),
]
urlpatterns = [
    path("contests/", reading.contest_list, name="contests"),
    path("new-contest/", desk_programme.create, name="contest-create"),
    path("contests/<str:slug>/", include(for_everyone)),
    path("contests/<str:slug>/manage/", include(for_organisers)),
]

body_limits |= dict.fromkeys(("contest-submit", "api:contest-submit"), competing.upload_limit_mb)
body_limits |= dict.fromkeys(("contest-phase-act", "contest-corrections"), desk_programme.data_limit_mb)
