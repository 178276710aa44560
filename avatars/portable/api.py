from uuid import UUID

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.portable.exporting import export_response
from avatars.portable.importing import avatar_import
from avatars.profiles.api import AvatarSerializer
from avatars.profiles.selectors import avatar_get
from brainhub.tenants.access import Endpoint


class AvatarExport(Endpoint):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, avatar_id: UUID) -> FileResponse:
        """The avatar as one file, with no end users' data."""
        return export_response(actor=self.actor, avatar=avatar_get(actor=self.actor, avatar_id=avatar_id))


class AvatarFileInput(serializers.Serializer):
    file = serializers.FileField()


class AvatarImport(Endpoint):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(request=AvatarFileInput, responses={201: AvatarSerializer})
    def post(self, request: Request) -> Response:
        """Make a draft avatar from an exported file. Jobs then read its documents and train its model."""
        return self.reply(avatar_import(actor=self.actor, **self.valid(AvatarFileInput)), AvatarSerializer, status=201)
