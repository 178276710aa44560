from typing import cast
from uuid import UUID

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, parsers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.profiles.documents import serializers
from avatars.profiles.documents.downloads import download_response
from avatars.profiles.documents.selectors import document_get
from avatars.profiles.documents.serializers import DocumentSerializer
from avatars.profiles.selectors import avatar_collection_ids, avatar_get
from brainhub.brain.models import Domain
from brainhub.tenants.access import Endpoint
from brainhub.web.api import JSONParser
from brainhub.web.schema import lists
from knowledge.beliefs.answering.outlook import Outlook
from knowledge.beliefs.answering.passages import passages_search
from knowledge.library.models import Document
from knowledge.library.selectors import DOCUMENT_READERS, document_list
from knowledge.library.services import (
    NewText,
    document_add_file,
    document_add_text,
    document_delete,
    document_retry,
    documents_add_texts,
)

tagged = extend_schema(tags=["documents"])


class NotRead(exceptions.APIException):
    status_code = 409
    default_code = "not_read"


@tagged
class Documents(Endpoint):
    parser_classes = [JSONParser, parsers.MultiPartParser, parsers.FormParser]

    @lists(DocumentSerializer, filters=serializers.DocumentFilter)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """An avatar's own documents, oldest first."""
        collection = avatar_get(actor=self.actor, avatar_id=avatar_id).collection
        documents = document_list(actor=self.actor, collection=collection, **self.valid(serializers.DocumentFilter))
        return self.page(documents, DocumentSerializer)

    @extend_schema(
        request={
            "multipart/form-data": serializers.NewFileSerializer,
            "application/json": serializers.NewTextSerializer,
        },
        responses={202: DocumentSerializer},
    )
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Add a file or a text. It is read in the background: follow its `status`."""
        collection = avatar_get(actor=self.actor, avatar_id=avatar_id).collection
        if len(request.FILES.getlist("file")) > 1:
            raise exceptions.ValidationError({"file": _("Send one file in each request.")})
        if request.FILES:
            file = self.valid(serializers.NewFileSerializer)
            document = document_add_file(actor=self.actor, collection=collection, **file)
        else:
            text = self.valid(serializers.NewTextSerializer)
            document = document_add_text(actor=self.actor, collection=collection, **text)
        return Response(DocumentSerializer(document).data, status=202)


@tagged
class DocumentBatch(Endpoint):
    @extend_schema(request=serializers.NewTextsSerializer, responses={202: serializers.DocumentBatchSerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Add up to 500 texts: all of them or, if one is at fault, none."""
        collection = avatar_get(actor=self.actor, avatar_id=avatar_id).collection
        texts = [NewText(**entry) for entry in self.valid(serializers.NewTextsSerializer)["documents"]]
        documents = documents_add_texts(actor=self.actor, collection=collection, texts=texts)
        return Response(serializers.DocumentBatchSerializer({"results": documents}).data, status=202)


@tagged
class DocumentDetail(Endpoint):
    @extend_schema(responses=DocumentSerializer)
    def get(self, request: Request, document_id: UUID) -> Response:
        """How far a document has been read, or why it failed."""
        return Response(DocumentSerializer(document_get(actor=self.actor, document_id=document_id)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, document_id: UUID) -> Response:
        """Delete a document and its file. No answer uses it from now on."""
        document = document_get(actor=self.actor, document_id=document_id, to_change=True)
        document_delete(actor=self.actor, document=document)
        return Response(status=204)


@tagged
class DocumentText(Endpoint):
    @extend_schema(responses=serializers.DocumentTextSerializer)
    def get(self, request: Request, document_id: UUID) -> Response:
        """The text as it was read. 409 unless the document is ready."""
        document = document_get(actor=self.actor, document_id=document_id)
        if document.status != Document.Status.READY:
            raise NotRead(document.error or _("This document has not been read yet. Wait until it is ready."))
        return Response(serializers.DocumentTextSerializer(document).data)


@tagged
class DocumentDownload(Endpoint):
    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, document_id: UUID) -> HttpResponseBase:
        """The file as it was given."""
        return download_response(document_get(actor=self.actor, document_id=document_id))


@tagged
class DocumentRetry(Endpoint):
    @extend_schema(request=serializers.PasswordSerializer, responses={202: DocumentSerializer})
    def post(self, request: Request, document_id: UUID) -> Response:
        """Read a failed document again, with a password if it needs one. Any other is left as it is."""
        document = document_get(actor=self.actor, document_id=document_id, to_change=True)
        document = document_retry(actor=self.actor, document=document, **self.valid(serializers.PasswordSerializer))
        return Response(DocumentSerializer(document).data, status=202)


@tagged
class Search(Endpoint):
    @extend_schema(request=serializers.SearchSerializer, responses=serializers.SearchResultsSerializer)
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """The passages that best match a query, by words, meaning and authority, from all that the avatar reads."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        self.actor.require(*DOCUMENT_READERS)
        outlook = Outlook(cast(Domain, avatar.mind.domain), lambda: avatar_collection_ids(avatar=avatar))
        hits = passages_search(outlook, **self.valid(serializers.SearchSerializer))
        return Response(serializers.SearchResultsSerializer({"results": hits}).data)
