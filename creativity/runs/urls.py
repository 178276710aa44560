from django.urls import path

from creativity.runs import api

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/ideas", api.AvatarIdeas.as_view()),
    path("idea-runs", api.Ideations.as_view()),
    path("idea-runs/<uuid:ideation_id>", api.IdeationDetail.as_view()),
    path("idea-runs/<uuid:ideation_id>/cancel", api.IdeationCancel.as_view()),
    path("ideas/<uuid:idea_id>", api.IdeaDetail.as_view()),
    path("ideas/<uuid:idea_id>/adopt", api.IdeaAdopt.as_view()),
    path("ideas/<uuid:idea_id>/rollback", api.IdeaRollback.as_view()),
]
