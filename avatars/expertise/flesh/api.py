from typing import Any
from uuid import UUID

from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import parsers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.expertise.flesh import selectors, serializers, services
from avatars.expertise.flesh.exports import export_response
from avatars.expertise.flesh.serializers import AuthorshipSerializer, CaseSerializer, CaseUploadSerializer
from avatars.expertise.models import Case, Upload
from avatars.expertise.selectors import expertise_get, expertise_of, skeleton_get
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_get
from brainhub.events.api import JobStartedSerializer, job_started
from brainhub.tenants.access import Endpoint
from brainhub.web.api import JSONParser, Pagination
from brainhub.web.schema import lists

tagged = extend_schema(tags=["rules and cases"])


class CaseEndpoint(Endpoint):
    def avatar(self, avatar_id: UUID) -> Avatar:
        return avatar_get(actor=self.actor, avatar_id=avatar_id)

    def case(self, avatar_id: UUID, case_id: int) -> Case:
        return selectors.case_get(actor=self.actor, avatar=self.avatar(avatar_id), case_id=case_id)

    def upload(self, avatar_id: UUID, upload_id: UUID) -> Upload:
        return get_object_or_404(selectors.upload_list(actor=self.actor, avatar=self.avatar(avatar_id)), pk=upload_id)

    def shown(self, avatar: Avatar, cases: Any) -> Any:
        context = {"vocabulary": skeleton_get(expertise_of(avatar)).vocabulary}
        return CaseSerializer(cases, many=not isinstance(cases, Case), context=context).data

    def one(self, case: Case, status: int = 200) -> Response:
        return Response(self.shown(case.avatar, case), status=status)


@tagged
class AvatarCases(CaseEndpoint):
    parser_classes = [JSONParser, parsers.MultiPartParser]

    @lists(CaseSerializer, filters=serializers.CaseFilter)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """Cases, oldest first."""
        avatar, paginator = self.avatar(avatar_id), Pagination()
        paginator.ordering = "pk"
        cases = selectors.cases_matching(actor=self.actor, avatar=avatar, **self.valid(serializers.CaseFilter))
        return paginator.get_paginated_response(self.shown(avatar, paginator.paginate_queryset(cases, request)))

    @extend_schema(
        request={"multipart/form-data": serializers.CaseSheetInput, "application/json": serializers.NewCaseInput},
        responses={201: CaseSerializer, 202: JobStartedSerializer},
    )
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Upload a sheet, or add one case as JSON. When a sheet's job is done, the model has been trained.

        The job's result is `{added, skipped, findings, outcomes, columns, problems: [{sheet, row, message}], notes}`.
        """
        avatar = self.avatar(avatar_id)
        if request.content_type.startswith("multipart/"):
            fields = self.valid(serializers.CaseSheetInput)
            return job_started(services.cases_upload(actor=self.actor, avatar=avatar, **fields))
        return self.one(services.case_add(actor=self.actor, avatar=avatar, **self.valid(serializers.NewCaseInput)), 201)


@tagged
class CaseDetail(CaseEndpoint):
    @extend_schema(responses=CaseSerializer)
    def get(self, request: Request, avatar_id: UUID, case_id: int) -> Response:
        """One case."""
        return self.one(self.case(avatar_id, case_id))

    @extend_schema(request=serializers.CaseInput, responses=CaseSerializer)
    def patch(self, request: Request, avatar_id: UUID, case_id: int) -> Response:
        """Accept a draft, with any corrections. A case in use is set aside, and the reply is its successor."""
        case = self.case(avatar_id, case_id)
        return self.one(services.case_edit(actor=self.actor, case=case, **self.valid(serializers.CaseInput)))


@tagged
class CaseSetAside(CaseEndpoint):
    @extend_schema(request=None, responses=CaseSerializer)
    def post(self, request: Request, avatar_id: UUID, case_id: int) -> Response:
        """Stop learning from a case. Harmless to repeat."""
        return self.one(services.case_set_aside(actor=self.actor, case=self.case(avatar_id, case_id)))


@tagged
class CaseBringBack(CaseEndpoint):
    @extend_schema(request=None, responses=CaseSerializer)
    def post(self, request: Request, avatar_id: UUID, case_id: int) -> Response:
        """Use a case again that was set aside. Harmless to repeat."""
        return self.one(services.case_bring_back(actor=self.actor, case=self.case(avatar_id, case_id)))


@tagged
class CaseRecords(CaseEndpoint):
    parser_classes = [JSONParser, parsers.MultiPartParser]

    @extend_schema(request=serializers.CaseRecordsInput, responses={201: serializers.CaseDraftsSerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Read prose records into drafts, for the expert to review."""
        avatar = self.avatar(avatar_id)
        drafts, known = services.records_add(
            actor=self.actor, avatar=avatar, **self.valid(serializers.CaseRecordsInput)
        )
        return Response({"results": self.shown(avatar, drafts), "known": known}, status=201)


@tagged
class CaseUploads(CaseEndpoint):
    @lists(CaseUploadSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """Uploaded sheets with their reports, newest first."""
        uploads = selectors.upload_list(actor=self.actor, avatar=self.avatar(avatar_id))
        return self.page(uploads, CaseUploadSerializer, order="-created_at")


@tagged
class CaseUploadUndo(CaseEndpoint):
    @extend_schema(request=None, responses=CaseUploadSerializer)
    def post(self, request: Request, avatar_id: UUID, upload_id: UUID) -> Response:
        """Set aside the cases of an upload. Harmless to repeat."""
        services.upload_undo(actor=self.actor, upload=self.upload(avatar_id, upload_id))
        return self.reply(self.upload(avatar_id, upload_id), CaseUploadSerializer)


@tagged
class CaseAuthors(CaseEndpoint):
    @extend_schema(responses=AuthorshipSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """Whose cases there are, and whose the avatar learns from."""
        expertise = expertise_get(actor=self.actor, avatar=self.avatar(avatar_id))
        return self.reply(selectors.authorship_of(expertise), AuthorshipSerializer)

    @extend_schema(request=serializers.AuthorshipInput, responses=AuthorshipSerializer)
    def patch(self, request: Request, avatar_id: UUID) -> Response:
        """Choose whose cases it learns from."""
        avatar = self.avatar(avatar_id)
        expertise = services.authors_choose(actor=self.actor, avatar=avatar, **self.valid(serializers.AuthorshipInput))
        return self.reply(selectors.authorship_of(expertise), AuthorshipSerializer)


@tagged
class CaseExport(CaseEndpoint):
    @extend_schema(
        parameters=[serializers.CaseExportFilter],
        responses={(200, "application/jsonl"): OpenApiTypes.STR, (200, "text/csv"): OpenApiTypes.STR},
    )
    def get(self, request: Request, avatar_id: UUID) -> HttpResponseBase:
        """Chats with the intermediate conclusions written in, or a sheet that imports again."""
        avatar = self.avatar(avatar_id)
        return export_response(actor=self.actor, avatar=avatar, **self.valid(serializers.CaseExportFilter))


@tagged
class AvatarFindings(CaseEndpoint):
    @extend_schema(responses=serializers.VocabularyTermsSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """All findings, intermediate conclusions and outcomes, on one page. Outcomes are in their order."""
        terms = selectors.vocabulary_get(actor=self.actor, avatar=self.avatar(avatar_id)).terms
        return self.reply({"results": terms, "next": None}, serializers.VocabularyTermsSerializer)

    @extend_schema(request=serializers.TermInput, responses=serializers.VocabularyTermSerializer)
    def patch(self, request: Request, avatar_id: UUID) -> Response:
        """Edit the one that `name` names. A list replaces what was there."""
        avatar = self.avatar(avatar_id)
        term = services.term_edit(actor=self.actor, avatar=avatar, **self.valid(serializers.TermInput))
        return self.reply(term, serializers.VocabularyTermSerializer)
