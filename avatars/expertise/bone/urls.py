from django.urls import path

from avatars.expertise.bone import api

urlpatterns: list = []

api_urlpatterns = [path("avatars/<uuid:avatar_id>/rules", api.AvatarRules.as_view())]
