from django.urls import path

from avatars.profiles import api, views

app_name = "profiles"

urlpatterns = [
    path("avatars", views.index, name="list"),
    path("avatars/new", views.create, name="create"),
    path("avatars/<uuid:avatar_id>", views.settings, name="settings"),
    path("avatars/<uuid:avatar_id>/publication", views.publication, name="publication"),
    path("avatars/<uuid:avatar_id>/next-step", views.next_step, name="next-step"),
    path("avatars/<uuid:avatar_id>/link", views.renew_link, name="renew-link"),
    path("avatars/<uuid:avatar_id>/delete", views.delete, name="delete"),
    path("pictures/<uuid:tenant_id>/<slug:name>.webp", views.picture, name="picture"),
]

api_urlpatterns = [
    path("avatars", api.Avatars.as_view()),
    path("avatars/<uuid:avatar_id>", api.AvatarDetail.as_view()),
    path("avatars/<uuid:avatar_id>/picture", api.AvatarPicture.as_view()),
    path("avatars/<uuid:avatar_id>/link", api.AvatarLink.as_view()),
]
