from django.urls import path

from avatars.teams.workspace import api, views

urlpatterns = [
    path("notes", views.index, name="workspaces"),
    path("avatars/<uuid:avatar_id>/notes", views.notes, name="notes"),
    path("avatars/<uuid:avatar_id>/notes/<uuid:note_id>", views.note, name="note"),
]

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/notes", api.Notes.as_view()),
    path("avatars/<uuid:avatar_id>/notes/<uuid:note_id>", api.NoteDetail.as_view()),
]
