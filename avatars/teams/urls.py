from django.urls import path

from avatars.teams import api, views
from avatars.teams.goals import api as goals_api
from avatars.teams.goals import views as goal_views
from avatars.teams.goals.strategies import urls as strategies
from avatars.teams.tools import urls as tools
from avatars.teams.workspace import urls as workspace

app_name = "teams"

urlpatterns = [
    path("teams", views.index, name="list"),
    path("teams/new", views.create, name="create"),
    path("teams/<uuid:team_id>", views.detail, name="team"),
    path("teams/<uuid:team_id>/delete", views.delete, name="delete"),
    path("goals", goal_views.index, name="goals"),
    path("goals/new", goal_views.start, name="goal-start"),
    path("goals/<uuid:goal_id>", goal_views.detail, name="goal"),
    path("goals/<uuid:goal_id>/cancel", goal_views.cancel, name="goal-cancel"),
    path("goals/<uuid:goal_id>/resume", goal_views.resume, name="goal-resume"),
    path("goals/<uuid:goal_id>/export", goal_views.export, name="goal-export"),
    path("goals/<uuid:goal_id>/steps/<uuid:step_id>/reply", goal_views.reply, name="step-reply"),
    *tools.urlpatterns,
    *strategies.urlpatterns,
    *workspace.urlpatterns,
]

api_urlpatterns = [
    *tools.api_urlpatterns,
    *strategies.api_urlpatterns,
    *workspace.api_urlpatterns,
    path("teams", api.Teams.as_view()),
    path("teams/<uuid:team_id>", api.TeamDetail.as_view()),
    path("teams/<uuid:team_id>/ask", api.TeamAsk.as_view()),
    path("teams/<uuid:team_id>/goals", goals_api.TeamGoals.as_view()),
    path("avatars/<uuid:avatar_id>/goals", goals_api.AvatarGoals.as_view()),
    path("goals", goals_api.Goals.as_view()),
    path("goals/<uuid:goal_id>", goals_api.GoalDetail.as_view()),
    path("goals/<uuid:goal_id>/cancel", goals_api.GoalCancel.as_view()),
    path("goals/<uuid:goal_id>/resume", goals_api.GoalResume.as_view()),
    path("goals/<uuid:goal_id>/export", goals_api.GoalExport.as_view()),
    path("goals/<uuid:goal_id>/steps", goals_api.GoalSteps.as_view()),
    path("goals/<uuid:goal_id>/steps/<uuid:step_id>/reply", goals_api.GoalStepReply.as_view()),
]
