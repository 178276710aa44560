from django.urls import path

from creativity.judging import api, views

urlpatterns = [
    path("ideas/rate", views.rate, name="rate"),
    path("ideas/scores", views.scores, name="scores"),
    path("ideas/scores/model", views.ask_model, name="ask-model"),
]

api_urlpatterns = [
    path("idea-ratings", api.Ratings.as_view()),
    path("idea-ratings/next", api.NextBallot.as_view()),
    path("idea-ratings/model", api.ModelRatings.as_view()),
    path("idea-scores", api.IdeaScores.as_view()),
]
