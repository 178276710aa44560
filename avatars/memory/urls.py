from django.urls import path

from avatars.memory import api

app_name = "memory"

urlpatterns: list = []

api_urlpatterns = [
    path("users/<str:user>/memories", api.Memories.as_view()),
    path("users/<str:user>/memories/search", api.MemorySearch.as_view()),
]
