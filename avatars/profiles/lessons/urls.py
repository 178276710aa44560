from django.urls import path

from avatars.profiles.lessons import api
from avatars.profiles.lessons.views import drafts, minds, review, skills

app_name = "lessons"

urlpatterns = [
    path("avatars/<uuid:avatar_id>/skills", skills.skills, name="list"),
    path("avatars/<uuid:avatar_id>/skills/new", skills.teach, name="teach"),
    path("avatars/<uuid:avatar_id>/skills/describe", drafts.describe, name="describe"),
    path("avatars/<uuid:avatar_id>/skills/import", skills.imports, name="import"),
    path("avatars/<uuid:avatar_id>/layers", minds.layers, name="layers"),
    path("avatars/<uuid:avatar_id>/boundaries", minds.boundaries, name="boundaries"),
    path("avatars/<uuid:avatar_id>/unanswered", review.gaps, name="gaps"),
    path("skills/<uuid:insight_id>/edit", skills.edit, name="edit"),
    path("skills/<uuid:insight_id>/share", skills.share, name="share"),
    path("brain/boundaries", minds.brain_boundaries, name="brain-boundaries"),
    path("corrections", review.corrections, name="corrections"),
    path("corrections/<uuid:feedback_id>/accept", review.accept, name="accept"),
    path("corrections/<uuid:feedback_id>/dismiss", review.dismiss, name="dismiss"),
]

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/skills", api.AvatarSkills.as_view()),
    path("avatars/<uuid:avatar_id>/skills/import", api.AvatarSkillImport.as_view()),
    path("avatars/<uuid:avatar_id>/drafts", drafts.LessonDrafts.as_view()),
    path("avatars/<uuid:avatar_id>/insights", api.AvatarInsights.as_view()),
    path("avatars/<uuid:avatar_id>/layers", api.AvatarLayers.as_view()),
    path("avatars/<uuid:avatar_id>/gaps", api.AvatarGaps.as_view()),
    path("skills/<uuid:insight_id>", api.SkillDetail.as_view()),
    path("skills/<uuid:insight_id>/share", api.SkillShare.as_view()),
    path("brain/boundaries", api.BrainBoundaries.as_view()),
    path("corrections", api.Corrections.as_view()),
    path("corrections/<uuid:feedback_id>/accept", api.CorrectionAccept.as_view()),
    path("corrections/<uuid:feedback_id>/dismiss", api.CorrectionDismiss.as_view()),
]
