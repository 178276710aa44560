from django.urls import path

from avatars.chat.inbox import api, views

urlpatterns = [
    path("inbox", views.index, name="inbox"),
    path("inbox/count", views.count, name="inbox-count"),
    path("inbox/presence", views.presence, name="inbox-presence"),
    path("inbox/<uuid:handoff_id>", views.detail, name="handoff"),
    path("inbox/<uuid:handoff_id>/join", views.join, name="handoff-join"),
    path("inbox/<uuid:handoff_id>/replies", views.reply, name="handoff-reply"),
    path("inbox/<uuid:handoff_id>/hand-back", views.hand_back, name="handoff-return"),
    path("inbox/<uuid:handoff_id>/replies/<uuid:reply_id>/skill", views.teach, name="handoff-teach"),
]

api_urlpatterns = [
    path("handoffs", api.Handoffs.as_view()),
    path("handoffs/presence", api.Presence.as_view()),
    path("handoffs/<uuid:handoff_id>", api.HandoffDetail.as_view()),
    path("handoffs/<uuid:handoff_id>/join", api.HandoffJoin.as_view()),
    path("handoffs/<uuid:handoff_id>/replies", api.HandoffReplies.as_view()),
    path("handoffs/<uuid:handoff_id>/hand-back", api.HandoffReturn.as_view()),
    path("handoffs/<uuid:handoff_id>/replies/<uuid:reply_id>/skill", api.ReplySkill.as_view()),
]
