from django.urls import path

from avatars.memory import api

app_name = "memory"

urlpatterns: list = []

api_urlpatterns = [
    path("users/<path:user>/memories", api.Memories.as_view()),
    path("users/<path:user>/memories/search", api.MemorySearch.as_view()),
]
