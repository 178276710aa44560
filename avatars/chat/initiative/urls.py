from django.urls import path

from avatars.chat.initiative import api, views

urlpatterns = [
    path("conversations/<uuid:conversation_id>/follow-ups", views.follow_ups, name="follow-ups"),
    path("follow-ups/<uuid:follow_up_id>/cancel", views.cancel, name="follow-up-cancel"),
]

api_urlpatterns = [
    path("conversations/<uuid:conversation_id>/follow-ups", api.FollowUps.as_view()),
    path("follow-ups/<uuid:follow_up_id>", api.FollowUpDetail.as_view()),
]
