from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists
from knowledge.beliefs.api import inputs
from knowledge.beliefs.api.beliefs import tagged
from knowledge.beliefs.api.serializers import BeliefReviewSerializer
from knowledge.beliefs.intake.skills import skill_review_decide, skill_review_undo
from knowledge.beliefs.selectors.beliefs import belief_get
from knowledge.beliefs.selectors.reviews import disputes_of, review_get, review_list
from knowledge.beliefs.services.verifying import belief_decide, review_decide, review_undo


class ReviewEndpoint(Endpoint):
    def review(self, review_id: UUID) -> Response:
        return self.reply(disputes_of([review_get(actor=self.actor, review_id=review_id)])[0], BeliefReviewSerializer)


@tagged
class BeliefDecide(ReviewEndpoint):
    @extend_schema(request=inputs.DecisionInput, responses=BeliefReviewSerializer)
    def post(self, request: Request, belief_id: UUID) -> Response:
        """Settle a belief, whether or not it is in review. Gives the review by which that can be undone."""
        belief = belief_get(actor=self.actor, belief_id=belief_id)
        return self.review(belief_decide(actor=self.actor, belief=belief, **self.valid(inputs.DecisionInput)).pk)


@tagged
class Reviews(Endpoint):
    @lists(BeliefReviewSerializer, filters=inputs.ReviewFilter)
    def get(self, request: Request) -> Response:
        """What waits to be settled, oldest first, or what has been."""
        return self.page(review_list(actor=self.actor, **self.valid(inputs.ReviewFilter)), BeliefReviewSerializer)


@tagged
class ReviewDetail(ReviewEndpoint):
    @extend_schema(responses=BeliefReviewSerializer)
    def get(self, request: Request, review_id: UUID) -> Response:
        """A review with its sides and their evidence."""
        return self.review(review_id)


@tagged
class ReviewDecide(ReviewEndpoint):
    @extend_schema(request=inputs.DecisionInput, responses=BeliefReviewSerializer)
    def post(self, request: Request, review_id: UUID) -> Response:
        """Settle it: `true`, `changed` or `judgement` for a belief; `skill` or `document` for a skill."""
        review, fields = review_get(actor=self.actor, review_id=review_id), self.valid(inputs.DecisionInput)
        if review.skill_id:
            skill_review_decide(actor=self.actor, review=review, decision=fields["decision"])
        else:
            review_decide(actor=self.actor, review=review, **fields)
        return self.review(review_id)


@tagged
class ReviewUndo(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, review_id: UUID) -> Response:
        """Take a decision back. The review is open again if there is still something to settle."""
        review = review_get(actor=self.actor, review_id=review_id)
        (skill_review_undo if review.skill_id else review_undo)(actor=self.actor, review=review)
        return Response(status=204)
