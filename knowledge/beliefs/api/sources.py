from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.brain.domains import domain_for
from brainhub.tenants.access import Endpoint
from brainhub.tenants.actors import Ability
from brainhub.web.schema import lists
from knowledge.beliefs.api import inputs
from knowledge.beliefs.api.beliefs import tagged
from knowledge.beliefs.api.serializers import AuthorityChangeSerializer, SourceSerializer
from knowledge.beliefs.importing.statements import source_introduce
from knowledge.beliefs.selectors.sources import change_list, source_get, source_list
from knowledge.beliefs.services.sources import authority_set, source_remove


class SourceEndpoint(Endpoint):
    def source(self, source_id: UUID, status: int = 200) -> Response:
        return self.reply(source_get(actor=self.actor, source_id=source_id), SourceSerializer, status)


@tagged
class Sources(SourceEndpoint):
    @lists(SourceSerializer, filters=inputs.SourceFilter)
    def get(self, request: Request) -> Response:
        """Sources with their authority by domain, oldest first."""
        return self.page(source_list(actor=self.actor, **self.valid(inputs.SourceFilter)), SourceSerializer)

    @extend_schema(request=inputs.NewSourceInput, responses={201: SourceSerializer})
    def post(self, request: Request) -> Response:
        """Give a source its starting authority by name, whether or not it has said anything yet."""
        return self.source(source_introduce(actor=self.actor, **self.valid(inputs.NewSourceInput)).pk, status=201)


@tagged
class SourceDetail(SourceEndpoint):
    @extend_schema(responses=SourceSerializer)
    def get(self, request: Request, source_id: UUID) -> Response:
        """A source with its record."""
        return self.source(source_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, source_id: UUID) -> Response:
        """Remove a source. Its claims are withdrawn, and their beliefs settled again."""
        source_remove(actor=self.actor, source=source_get(actor=self.actor, source_id=source_id))
        return Response(status=204)


@tagged
class SourceStart(SourceEndpoint):
    @extend_schema(request=inputs.StartInput, responses=SourceSerializer)
    def put(self, request: Request, source_id: UUID) -> Response:
        """Set its starting authority in a domain and beneath it."""
        self.actor.require_tenant_wide(Ability.BUILD)
        source, fields = source_get(actor=self.actor, source_id=source_id), self.valid(inputs.StartInput)
        authority_set(actor=self.actor, source=source, domain=domain_for(fields["domain"]), start=fields["start"])
        return self.source(source_id)


@tagged
class SourceHistory(Endpoint):
    @lists(AuthorityChangeSerializer, filters=inputs.DomainFilter)
    def get(self, request: Request, source_id: UUID) -> Response:
        """How its authority has moved, oldest first."""
        source = source_get(actor=self.actor, source_id=source_id)
        return self.page(change_list(source=source, **self.valid(inputs.DomainFilter)), AuthorityChangeSerializer, "id")
