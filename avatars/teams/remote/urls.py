from django.urls import path

from avatars.teams.remote import api, views

app_name = "remote"

urlpatterns = [
    path("agents", views.index, name="list"),
    path("agents/new", views.edit, name="new"),
    path("agents/<uuid:agent_id>", views.edit, name="edit"),
    path("agents/<uuid:agent_id>/remove", views.remove, name="remove"),
]

api_urlpatterns = [
    path("agents", api.Agents.as_view()),
    path("agents/<uuid:agent_id>", api.AgentDetail.as_view()),
]
