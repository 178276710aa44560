from django.urls import path

from avatars.character import api, views
from avatars.character.values import urls as values

app_name = "character"

urlpatterns = [
    path("avatars/<uuid:avatar_id>/character", views.character, name="character"),
    path("brain/character", views.brain, name="brain"),
    path("character/proposals/<uuid:proposal_id>", views.decide, name="decide"),
    *values.urlpatterns,
]

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/character", api.CharacterDetail.as_view()),
    path("brain/character", api.BrainCharacter.as_view()),
    path("character/proposals", api.Proposals.as_view()),
    path("character/proposals/<uuid:proposal_id>/decision", api.ProposalDecision.as_view()),
    *values.api_urlpatterns,
]
