from django.urls import path

from avatars.portable import api, views

app_name = "portable"

urlpatterns = [
    path("avatars/import", views.import_, name="import"),
    path("avatars/<uuid:avatar_id>/export", views.export, name="export"),
]

api_urlpatterns = [
    path("avatars/import", api.AvatarImport.as_view()),
    path("avatars/<uuid:avatar_id>/export", api.AvatarExport.as_view()),
]
