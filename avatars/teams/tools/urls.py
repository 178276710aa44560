from django.urls import path

from avatars.teams.tools import api, views

urlpatterns = [
    path("tools", views.index, name="tools"),
    path("tools/new", views.edit, name="tool_new"),
    path("tools/<uuid:tool_id>", views.edit, name="tool_edit"),
    path("tools/<uuid:tool_id>/remove", views.remove, name="tool_remove"),
]

api_urlpatterns = [
    path("tools", api.Tools.as_view()),
    path("tools/<uuid:tool_id>", api.ToolDetail.as_view()),
]
