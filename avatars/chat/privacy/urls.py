from django.urls import path

from avatars.chat.privacy import api, views

urlpatterns = [
    route
    for door in ("avatars/<uuid:avatar_id>/chat", "c/<slug:token>")
    for route in (
        path(f"{door}/memory", views.memory),
        path(f"{door}/memory/export", views.export),
        path(f"{door}/memory/erase", views.erase),
        path(f"{door}/memory/facts/<uuid:own_fact_id>", views.correct),
        path(f"{door}/memory/facts/<uuid:own_fact_id>/forget", views.forget_fact),
        path(f"{door}/memory/episodes/<uuid:own_episode_id>/forget", views.forget_episode),
    )
]

# A partner's name for a user may hold a slash, so these come after every other route beneath `users/`.
api_urlpatterns = [
    path("users/<path:user>/export", api.UserExport.as_view()),
    path("users/<path:user>/preferences", api.UserPreferences.as_view()),
    path("users/<path:user>/facts", api.UserFacts.as_view()),
    path("users/<path:user>/facts/<uuid:fact_id>", api.UserFact.as_view()),
    path("users/<path:user>/episodes", api.UserEpisodes.as_view()),
    path("users/<path:user>/episodes/<uuid:episode_id>", api.UserEpisode.as_view()),
    path("users/<path:user>", api.User.as_view()),
]
