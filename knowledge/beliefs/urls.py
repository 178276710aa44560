from django.urls import path

from knowledge.beliefs.api import beliefs as beliefs_api
from knowledge.beliefs.api import reviews as reviews_api
from knowledge.beliefs.api import sources as sources_api
from knowledge.beliefs.views import beliefs, extraction, reviews, sources

app_name = "beliefs"

urlpatterns = [
    path("beliefs", beliefs.beliefs, name="list"),
    path("beliefs/import", beliefs.imports, name="import"),
    path("beliefs/claim", beliefs.claim, name="claim"),
    path("beliefs/verify", beliefs.verify, name="verify"),
    path("beliefs/domains/<uuid:domain_id>", beliefs.domain, name="domain"),
    path("beliefs/<uuid:belief_id>", beliefs.belief, name="belief"),
    path("beliefs/<uuid:belief_id>/decide", reviews.decide_belief, name="belief-decide"),
    path("documents/<uuid:document_id>/claims", extraction.extract, name="extract"),
    path("reviews", reviews.reviews, name="reviews"),
    path("reviews/<uuid:review_id>", reviews.review, name="review"),
    path("reviews/<uuid:review_id>/decide", reviews.decide, name="review-decide"),
    path("reviews/<uuid:review_id>/undo", reviews.undo, name="review-undo"),
    path("sources", sources.sources, name="sources"),
    path("sources/new", sources.introduce, name="source-new"),
    path("sources/<uuid:source_id>", sources.source, name="source"),
    path("sources/<uuid:source_id>/remove", sources.remove, name="source-remove"),
]

api_urlpatterns = [
    path("claims", beliefs_api.Claims.as_view()),
    path("documents/<uuid:document_id>/claims", extraction.DocumentClaims.as_view()),
    path("claims/import", beliefs_api.ClaimImport.as_view()),
    path("beliefs", beliefs_api.Beliefs.as_view()),
    path("beliefs/verify", beliefs_api.BeliefVerify.as_view()),
    path("beliefs/<uuid:belief_id>", beliefs_api.BeliefDetail.as_view()),
    path("beliefs/<uuid:belief_id>/decide", reviews_api.BeliefDecide.as_view()),
    path("reviews", reviews_api.Reviews.as_view()),
    path("reviews/<uuid:review_id>", reviews_api.ReviewDetail.as_view()),
    path("reviews/<uuid:review_id>/decide", reviews_api.ReviewDecide.as_view()),
    path("reviews/<uuid:review_id>/undo", reviews_api.ReviewUndo.as_view()),
    path("sources", sources_api.Sources.as_view()),
    path("sources/<uuid:source_id>", sources_api.SourceDetail.as_view()),
    path("sources/<uuid:source_id>/start", sources_api.SourceStart.as_view()),
    path("sources/<uuid:source_id>/history", sources_api.SourceHistory.as_view()),
]
