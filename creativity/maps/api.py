from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.brain.models import Domain
from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists
from creativity.maps.atlas import Atlas
from creativity.maps.services import correction_list, correction_undo, domain_list, map_correct
from creativity.models import Correction
from creativity.shapes import Kind


class MappedDomainSerializer(serializers.ModelSerializer):
    class Meta:
        model = Domain
        fields = ["id", "path"]


class MapExcerptSerializer(serializers.Serializer):
    text = serializers.CharField()
    title = serializers.CharField()
    origin = serializers.ChoiceField(["document", "insight", "rules", "belief", "correction"])
    origin_id = serializers.CharField()


class MapConceptSerializer(serializers.Serializer):
    name = serializers.CharField()
    purpose = serializers.CharField()
    level = serializers.IntegerField(help_text="From 1, one particular thing, to 5, a principle.")
    examples = MapExcerptSerializer(many=True)


class MapRelationSerializer(serializers.Serializer):
    subject = serializers.CharField()
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    object = serializers.CharField()
    excerpt = MapExcerptSerializer()


class DomainMapSerializer(serializers.Serializer):
    id = serializers.UUIDField(source="domain_id")
    path = serializers.CharField()
    version = serializers.CharField()
    concepts = MapConceptSerializer(source="map.concepts", many=True)
    relations = MapRelationSerializer(source="map.relations", many=True)


class MapCorrectionSerializer(serializers.ModelSerializer):
    class Meta:
        model = Correction
        fields = ["id", "action", "concept", "kind", "value", "created_at"]


class Maps(Endpoint):
    @lists(MappedDomainSerializer)
    def get(self, request: Request) -> Response:
        """The domains that have a map."""
        return self.page(domain_list(actor=self.actor), MappedDomainSerializer)


class MapDetail(Endpoint):
    @extend_schema(responses=DomainMapSerializer)
    def get(self, request: Request, domain_id: UUID) -> Response:
        """A domain's map of concepts."""
        domain = get_object_or_404(domain_list(actor=self.actor), pk=domain_id)
        return self.reply(Atlas().load(domain.pk), DomainMapSerializer)


class MapCorrections(Endpoint):
    @lists(MapCorrectionSerializer)
    def get(self, request: Request, domain_id: UUID) -> Response:
        """The corrections made to a domain's map."""
        domain = get_object_or_404(domain_list(actor=self.actor), pk=domain_id)
        return self.page(correction_list(actor=self.actor, domain_id=domain.pk), MapCorrectionSerializer)

    @extend_schema(request=MapCorrectionSerializer, responses={201: MapCorrectionSerializer})
    def post(self, request: Request, domain_id: UUID) -> Response:
        """Correct a map. `value` is a relation's object, or the concept's new name, purpose or level."""
        domain = get_object_or_404(domain_list(actor=self.actor), pk=domain_id)
        correction = map_correct(actor=self.actor, domain=domain, **self.valid(MapCorrectionSerializer))
        return self.reply(correction, MapCorrectionSerializer, status=201)


class MapCorrectionDetail(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, domain_id: UUID, correction_id: UUID) -> Response:
        """Withdraw a correction to a map."""
        correction = get_object_or_404(correction_list(actor=self.actor, domain_id=domain_id), pk=correction_id)
        correction_undo(actor=self.actor, correction=correction)
        return Response(status=204)
