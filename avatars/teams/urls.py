from django.urls import path

from avatars.teams import api

app_name = "teams"

urlpatterns: list = []

api_urlpatterns = [
    path("teams", api.Teams.as_view()),
    path("teams/<uuid:team_id>", api.TeamDetail.as_view()),
    path("teams/<uuid:team_id>/ask", api.TeamAsk.as_view()),
]
