from django.urls import path, re_path

from avatars.gateways.openai import api

urlpatterns = [
    path("v1/models", api.Models.as_view()),
    path("v1/models/<str:avatar_id>", api.ModelDetail.as_view()),
    path("v1/chat/completions", api.ChatCompletions.as_view()),
    re_path(r"^v1/", api.UnknownRoute.as_view()),
]
