from django.urls import URLPattern, path

from avatars.chat import api, previews, retraction_views, views
from avatars.chat.inbox import urls as inbox
from avatars.chat.initiative import urls as initiative

app_name = "chat"


def door(prefix: str, name: str) -> list[URLPattern]:
    return [
        path(prefix, views.chat, name=name),
        path(f"{prefix}/<uuid:conversation_id>", views.chat, name=f"{name}-conversation"),
        path(f"{prefix}/<uuid:conversation_id>/delete", views.delete),
        path(f"{prefix}/answers/<uuid:answer_id>/feedback", views.feedback),
        path(f"{prefix}/answers/<uuid:answer_id>/decision", views.decision),
        path(f"{prefix}/answers/<uuid:answer_id>/citations/<int:number>", views.citation),
    ]


urlpatterns = [
    *previews.urlpatterns,
    *door("avatars/<uuid:avatar_id>/chat", "member"),
    *door("c/<slug:token>", "public"),
    *inbox.urlpatterns,
    path("conversations", views.conversations, name="conversations"),
    path("conversations/<uuid:conversation_id>", views.transcript, name="transcript"),
    path("answers/<uuid:answer_id>", views.find_answer, name="answer"),
    *initiative.urlpatterns,
    path("retractions", retraction_views.index, name="retractions"),
    path("retractions/send", retraction_views.send_all, name="retractions-send"),
    path("retractions/<uuid:retraction_id>", retraction_views.settle, name="retraction"),
]

api_urlpatterns = [
    *previews.api_urlpatterns,
    *inbox.api_urlpatterns,
    path("avatars/<uuid:avatar_id>/ask", api.Ask.as_view()),
    path("conversations", api.Conversations.as_view()),
    path("conversations/<uuid:conversation_id>", api.ConversationDetail.as_view()),
    path("conversations/<uuid:conversation_id>/messages", api.Messages.as_view()),
    path("answers/<uuid:answer_id>", api.AnswerDetail.as_view()),
    path("answers/<uuid:answer_id>/feedback", api.AnswerFeedback.as_view()),
    *initiative.api_urlpatterns,
    path("retractions", retraction_views.Retractions.as_view()),
    path("retractions/<uuid:retraction_id>", retraction_views.RetractionDetail.as_view()),
    path("retractions/<uuid:retraction_id>/send", retraction_views.RetractionSend.as_view()),
]
