from uuid import UUID

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import parsers
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.brain.domains import domain_for
from brainhub.events.api import JobStartedSerializer, job_started
from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists
from knowledge.beliefs.api import inputs, serializers
from knowledge.beliefs.importing.jobs import import_start, verify_start
from knowledge.beliefs.importing.statements import statements_add
from knowledge.beliefs.selectors.beliefs import belief_get, belief_list
from knowledge.beliefs.selectors.reasons import reasons_for
from knowledge.beliefs.services.claims import belief_key
from knowledge.beliefs.services.verifying import JUDGES

tagged = extend_schema(tags=["beliefs"])


@tagged
class Claims(Endpoint):
    @extend_schema(
        request=PolymorphicProxySerializer("NewClaims", [inputs.OneClaimInput, inputs.ClaimsInput], None),
        responses={201: serializers.ClaimsAddedSerializer},
    )
    def post(self, request: Request) -> Response:
        """Add one claim, or up to 1,000 under `claims`. Gives their beliefs, settled. Harmless to repeat."""
        self.actor.require_tenant_wide(*JUDGES)
        many = isinstance(request.data, dict) and "claims" in request.data
        fields = self.valid(inputs.ClaimsInput if many else inputs.OneClaimInput)
        domain, statements = (
            domain_for(fields["domain"]),
            list(map(inputs.statement_of, fields.get("claims", [fields]))),
        )
        counts = statements_add(actor=self.actor, domain=domain, statements=statements)
        keys = [belief_key(each.question) for each in statements]
        beliefs = belief_list(actor=self.actor).filter(domain=domain, key__in=keys).order_by("created_at")
        return self.reply({**counts, "beliefs": beliefs}, serializers.ClaimsAddedSerializer, status=201)


@tagged
class ClaimImport(Endpoint):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(request=inputs.ClaimImportInput, responses={202: JobStartedSerializer})
    def post(self, request: Request) -> Response:
        """Import a sheet with the columns source, question and value. Beliefs are settled when the job is done.

        It gives `{domain, added, repeated, replaced, challenge, skipped, notes, problems: [{sheet, row, message}]}`.
        """
        return job_started(import_start(actor=self.actor, **self.valid(inputs.ClaimImportInput)))


@tagged
class BeliefVerify(Endpoint):
    @extend_schema(request=inputs.FactsInput, responses={202: JobStartedSerializer})
    def post(self, request: Request) -> Response:
        """Say what turned out true. The job's result is `{domain, verified}`."""
        fields = self.valid(inputs.FactsInput)
        facts = [(fact["question"], value) for fact in fields["facts"] for value in fact["value"]]
        return job_started(verify_start(actor=self.actor, domain=fields["domain"], facts=facts))


@tagged
class Beliefs(Endpoint):
    @lists(serializers.BeliefSerializer, filters=inputs.BeliefFilter)
    def get(self, request: Request) -> Response:
        """Beliefs, oldest first."""
        return self.page(belief_list(actor=self.actor, **self.valid(inputs.BeliefFilter)), serializers.BeliefSerializer)


@tagged
class BeliefDetail(Endpoint):
    @extend_schema(parameters=[inputs.MomentFilter], responses=serializers.BeliefReasonsSerializer)
    def get(self, request: Request, belief_id: UUID) -> Response:
        """A belief with its claims, why it is held, and its history."""
        at = self.valid(inputs.MomentFilter).get("at")
        belief = belief_get(actor=self.actor, belief_id=belief_id, at=at)
        return self.reply(reasons_for(belief, at), serializers.BeliefReasonsSerializer)
