"""The routes of reviews, juries and scores' dimensions."""

from django.urls import include, path

from leitai.site.ladders.views.desk import agent_limit_mb
from leitai.site.pages.middleware import body_limits
from leitai.site.reviews.views import desk, judging, likeness, reading, voting

in_a_contest = [
    path("dimensions/<int:pk>/", likeness.dimension_table, name="dimensions"),
    path("dimensions/<int:pk>/teams/<int:team_id>/", likeness.dimension_charts, name="dimension-charts"),
    path("reviews/<int:pk>/", reading.review_page, name="review"),
    path("reviews/<int:pk>/result.csv", reading.result_csv, name="review-csv"),
    path("reviews/<int:pk>/choices/", judging.own_choices, name="review-choices"),
    path("reviews/<int:pk>/judge/", judging.next_ballot, name="review-next"),
    path("reviews/<int:pk>/judge/<slug:token>/", judging.ballot_page, name="review-ballot"),
    path("reviews/<int:pk>/judge/<slug:token>/replay.json", judging.ballot_replay, name="review-replay"),
    path("jury/", voting.jury_page, name="jury"),
    path("jury/<int:pk>/vote/", voting.vote, name="jury-vote"),
    path("manage/review/", desk.desk, name="review-desk"),
    path("manage/review/<int:pk>/act/", desk.act, name="review-act"),
    path("manage/juries/", voting.desk, name="jury-desk"),
    path("manage/juries/<int:pk>/act/", voting.act, name="jury-act"),
]
urlpatterns = [path("contests/<str:slug>/", include(in_a_contest))]

body_limits["review-desk"] = agent_limit_mb
