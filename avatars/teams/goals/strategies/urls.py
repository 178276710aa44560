from django.urls import path

from avatars.teams.goals.strategies import api, views

urlpatterns = [path("avatars/<uuid:avatar_id>/strategies", views.strategies, name="strategies")]

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/strategies", api.Strategies.as_view()),
    path("avatars/<uuid:avatar_id>/strategies/examples", api.StrategyExamples.as_view()),
]
