from django.urls import path

from avatars.character.values import api, views

urlpatterns = [
    path("avatars/<uuid:avatar_id>/values", views.values, name="values"),
    path("avatars/<uuid:avatar_id>/values/<uuid:tenet_id>/delete", views.delete, name="tenet-delete"),
]

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/values", api.Tenets.as_view()),
    path("avatars/<uuid:avatar_id>/values/weigh", api.Weighing.as_view()),
    path("avatars/<uuid:avatar_id>/values/<uuid:tenet_id>", api.TenetDetail.as_view()),
]
