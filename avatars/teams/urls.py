from django.urls import path

from avatars.teams import api
from avatars.teams.tools import urls as tools

app_name = "teams"

urlpatterns = [
    *tools.urlpatterns,
]

api_urlpatterns = [
    *tools.api_urlpatterns,
    path("teams", api.Teams.as_view()),
    path("teams/<uuid:team_id>", api.TeamDetail.as_view()),
    path("teams/<uuid:team_id>/ask", api.TeamAsk.as_view()),
]
