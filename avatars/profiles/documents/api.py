from collections.abc import Mapping
from typing import cast
from uuid import UUID

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import exceptions, parsers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.profiles.documents import serializers
from avatars.profiles.documents.downloads import download_response
from avatars.profiles.documents.selectors import addition_get, bundle_get, document_get, passage_get
from avatars.profiles.documents.serializers import BundleSerializer, DocumentSerializer, PassageSerializer
from avatars.profiles.selectors import avatar_collection_ids, avatar_get
from brainhub.brain.models import Domain
from brainhub.tenants.access import Endpoint
from brainhub.web.api import JSONParser
from brainhub.web.schema import lists
from knowledge.beliefs.answering.outlook import Outlook
from knowledge.beliefs.answering.passages import passages_search
from knowledge.library.corrections import passage_correct
from knowledge.library.feeds.services import feed_add, feed_delete, feed_update
from knowledge.library.models import Archive, Document, Feed
from knowledge.library.selectors import DOCUMENT_READERS, document_list, document_text, passage_list
from knowledge.library.services import (
    NewText,
    document_add_text,
    document_delete,
    document_retry,
    document_update,
    documents_add_texts,
    documents_delete,
    upload_add,
)

tagged = extend_schema(tags=["documents"])
ADDITION = PolymorphicProxySerializer("Addition", [DocumentSerializer, BundleSerializer], None)
TEXT_OR_URL = PolymorphicProxySerializer(
    "TextOrUrl", [serializers.NewTextSerializer, serializers.NewFeedSerializer], None
)


class NotRead(exceptions.APIException):
    status_code = 409
    default_code = "not_read"


class AdditionEndpoint(Endpoint):
    """The id of a zip or a web address stands for all its documents."""

    def describe(self, addition: Document | Archive | Feed, status: int = 200) -> Response:
        if isinstance(addition, Document):
            return self.reply(addition, DocumentSerializer, status)
        return self.reply(bundle_get(actor=self.actor, holder=addition), BundleSerializer, status)


@tagged
class Documents(AdditionEndpoint):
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
            "application/json": TEXT_OR_URL,
        },
        responses={202: ADDITION},
    )
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Add a file, a zip, a text or a web address. It is read in the background: follow its `status`."""
        collection = avatar_get(actor=self.actor, avatar_id=avatar_id).collection
        if len(request.FILES.getlist("file")) > 1:
            raise exceptions.ValidationError({"file": _("Send one file in each request.")})
        added: Document | Archive | Feed
        if request.FILES:
            added = upload_add(actor=self.actor, collection=collection, **self.valid(serializers.NewFileSerializer))
        elif isinstance(request.data, Mapping) and request.data.get("url") and not request.data.get("text"):
            added = feed_add(actor=self.actor, collection=collection, **self.valid(serializers.NewFeedSerializer))
        else:
            text = self.valid(serializers.NewTextSerializer)
            added = document_add_text(actor=self.actor, collection=collection, **text)
        return self.describe(added, status=202)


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
class DocumentDetail(AdditionEndpoint):
    @extend_schema(responses=ADDITION)
    def get(self, request: Request, document_id: UUID) -> Response:
        """How far a document, a zip or a web address has been read, or why it failed."""
        return self.describe(addition_get(actor=self.actor, addition_id=document_id))

    @extend_schema(request=serializers.AccessSerializer, responses=ADDITION)
    def patch(self, request: Request, document_id: UUID) -> Response:
        """Set who may use it."""
        addition = addition_get(actor=self.actor, addition_id=document_id, to_change=True)
        access = self.valid(serializers.AccessSerializer)
        match addition:
            case Document():
                document_update(actor=self.actor, document=addition, **access)
            case Feed():
                feed_update(actor=self.actor, feed=addition, **access)
            case Archive():
                for document in bundle_get(actor=self.actor, holder=addition).documents:
                    document_update(actor=self.actor, document=document, **access)
        return self.get(request, document_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, document_id: UUID) -> Response:
        """Delete a document and its file. No answer uses it from now on."""
        match addition := addition_get(actor=self.actor, addition_id=document_id, to_change=True):
            case Document():
                document_delete(actor=self.actor, document=addition)
            case Feed():
                feed_delete(actor=self.actor, feed=addition)
            case Archive():
                documents = Document.objects.filter(pk__in=addition.document_ids)
                documents_delete(actor=self.actor, collection_id=addition.collection_id, documents=documents)
        return Response(status=204)


@tagged
class DocumentText(Endpoint):
    @extend_schema(parameters=[serializers.TextFormSerializer], responses=serializers.DocumentTextSerializer)
    def get(self, request: Request, document_id: UUID) -> Response:
        """The text as it was read. 409 unless the document is ready."""
        addition = addition_get(actor=self.actor, addition_id=document_id)
        as_cited = self.valid(serializers.TextFormSerializer)["form"] == "cited"
        whole = addition if isinstance(addition, Document) else bundle_get(actor=self.actor, holder=addition)
        if whole.status != Document.Status.READY:
            raise NotRead(whole.error or _("This document has not been read yet. Wait until it is ready."))
        documents = [whole] if isinstance(whole, Document) else whole.documents
        texts = (document_text(actor=self.actor, document=document, as_cited=as_cited) for document in documents)
        return Response({"text": "\n\n".join(filter(None, texts))})


@tagged
class Passages(Endpoint):
    @lists(PassageSerializer)
    def get(self, request: Request, document_id: UUID) -> Response:
        """How a document was split."""
        document = document_get(actor=self.actor, document_id=document_id)
        return self.page(passage_list(actor=self.actor, document=document), PassageSerializer, order="position")


@tagged
class PassageDetail(Endpoint):
    @extend_schema(request=serializers.PassageChangeSerializer, responses=PassageSerializer)
    def patch(self, request: Request, document_id: UUID, number: int) -> Response:
        """Correct a passage. Answers use the new words from now on; the original file stays as it was."""
        passage = passage_get(actor=self.actor, document_id=document_id, number=number)
        passage = passage_correct(actor=self.actor, passage=passage, **self.valid(serializers.PassageChangeSerializer))
        return self.reply(passage, PassageSerializer)


@tagged
class DocumentDownload(Endpoint):
    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, document_id: UUID) -> HttpResponseBase:
        """The file as it was given."""
        return download_response(actor=self.actor, document=document_get(actor=self.actor, document_id=document_id))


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
