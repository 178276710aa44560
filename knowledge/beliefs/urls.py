from django.urls import path

from knowledge.beliefs.api import beliefs as beliefs_api
from knowledge.beliefs.api import sources as sources_api

app_name = "beliefs"

urlpatterns: list = []

api_urlpatterns = [
    path("claims", beliefs_api.Claims.as_view()),
    path("claims/import", beliefs_api.ClaimImport.as_view()),
    path("beliefs", beliefs_api.Beliefs.as_view()),
    path("beliefs/verify", beliefs_api.BeliefVerify.as_view()),
    path("beliefs/<uuid:belief_id>", beliefs_api.BeliefDetail.as_view()),
    path("sources", sources_api.Sources.as_view()),
    path("sources/<uuid:source_id>", sources_api.SourceDetail.as_view()),
    path("sources/<uuid:source_id>/start", sources_api.SourceStart.as_view()),
    path("sources/<uuid:source_id>/history", sources_api.SourceHistory.as_view()),
]
