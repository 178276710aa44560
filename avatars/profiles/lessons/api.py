from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import parsers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from avatars.profiles.lessons import serializers
from avatars.profiles.lessons.gaps import experiences_named, gap_list
from avatars.profiles.lessons.importing.services import import_start
from avatars.profiles.lessons.layers import layer_list
from avatars.profiles.lessons.selectors import held_list, skill_get, standings_of
from avatars.profiles.lessons.serializers import BoundariesSerializer, CorrectionSerializer, SkillSerializer
from avatars.profiles.lessons.services import skill_add
from avatars.profiles.selectors import avatar_get
from brainhub.brain.learning.boundaries import boundaries_of, boundaries_set
from brainhub.brain.learning.feedback import correction_accept, correction_dismiss
from brainhub.brain.learning.skills import skill_edit
from brainhub.brain.minds import brain_get
from brainhub.brain.models import Feedback, Holding, Mind
from brainhub.brain.selectors import INSIDERS, correction_list
from brainhub.brain.sharing.transfers import insight_share
from brainhub.brain.sharing.trust import trust_of
from brainhub.events.api import JobStartedSerializer, job_started
from brainhub.tenants.access import Endpoint
from brainhub.web.api import Pagination
from brainhub.web.schema import lists

tagged = extend_schema(tags=["teaching"])


class LessonEndpoint(Endpoint):
    def mind(self, avatar_id: UUID) -> Mind:
        return avatar_get(actor=self.actor, avatar_id=avatar_id).mind

    def skill(self, holding: Holding, status: int = 200) -> Response:
        return self.reply(standings_of([holding])[0], SkillSerializer, status)

    def correction(self, feedback_id: UUID) -> Feedback:
        return get_object_or_404(correction_list(actor=self.actor), pk=feedback_id)


@tagged
class AvatarSkills(LessonEndpoint):
    @extend_schema(request=serializers.NewSkillInput, responses={201: SkillSerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Teach a skill. It holds from the next answer on."""
        mind, fields = self.mind(avatar_id), self.valid(serializers.NewSkillInput)
        ids = fields.pop("answers", [])
        if len(asked := experiences_named(mind=mind, ids=ids)) < len(ids):
            raise Http404
        fields["examples"] = [*asked, *fields.get("examples", ())]
        return self.skill(skill_add(actor=self.actor, mind=mind, **fields), status=201)


@tagged
class AvatarSkillImport(LessonEndpoint):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(request=serializers.SkillImportInput, responses={202: JobStartedSerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Import a question-and-answer sheet or transcripts. Harmless to repeat.

        The job's result is `{created, updated, unchanged, skipped, problems: [{sheet, row, message}]}`.
        """
        mind = self.mind(avatar_id)
        return job_started(import_start(actor=self.actor, mind=mind, **self.valid(serializers.SkillImportInput)))


@tagged
class AvatarInsights(LessonEndpoint):
    @lists(serializers.HeldInsightSerializer, filters=serializers.HeldFilter)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """What an avatar holds, its own and what it was sent, oldest first."""
        held = held_list(actor=self.actor, mind=self.mind(avatar_id), **self.valid(serializers.HeldFilter))
        return self.page(held, serializers.HeldInsightSerializer)


@tagged
class AvatarLayers(LessonEndpoint):
    @extend_schema(responses=serializers.AvatarLayersSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """How much an avatar holds at each layer, and its trust."""
        mind = self.mind(avatar_id)
        layers = layer_list(actor=self.actor, mind=mind)
        summary = {"layers": layers, "trust": trust_of(mind), "quarantined_at": mind.quarantined_at}
        return self.reply(summary, serializers.AvatarLayersSerializer)


@tagged
class AvatarGaps(LessonEndpoint):
    @lists(serializers.GapSerializer, filters=serializers.GapFilter)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """The questions that it could not answer or got a thumb down for, in groups, most asked first."""
        mind, start = self.mind(avatar_id), self.valid(serializers.GapFilter)["offset"]
        end, gaps = start + Pagination().get_page_size(request), gap_list(actor=self.actor, mind=mind)
        following = replace_query_param(request.build_absolute_uri(), "offset", end) if end < len(gaps) else None
        return Response({"results": serializers.GapSerializer(gaps[start:end], many=True).data, "next": following})


@tagged
class SkillDetail(LessonEndpoint):
    @extend_schema(responses=SkillSerializer)
    def get(self, request: Request, insight_id: UUID) -> Response:
        """A skill with its examples, as the avatar that was taught it holds it."""
        return self.skill(skill_get(actor=self.actor, insight_id=insight_id))

    @extend_schema(request=serializers.SkillInput, responses=SkillSerializer)
    def patch(self, request: Request, insight_id: UUID) -> Response:
        """Edit a skill. A list replaces what was there. Its copies pass the gate again."""
        insight = skill_get(actor=self.actor, insight_id=insight_id).insight
        changes = self.valid(serializers.SkillInput, partial=True)
        return self.skill(skill_edit(actor=self.actor, insight=insight, **changes))


@tagged
class SkillShare(LessonEndpoint):
    @extend_schema(request=None, responses=serializers.UploadSerializer)
    def post(self, request: Request, insight_id: UUID) -> Response:
        """Share now: skips the wait for verifications, never the gate. 400 if its scope is its avatar."""
        insight = skill_get(actor=self.actor, insight_id=insight_id).insight
        return self.reply(insight_share(actor=self.actor, insight=insight), serializers.UploadSerializer)


@tagged
class BrainBoundaries(LessonEndpoint):
    @extend_schema(responses=BoundariesSerializer)
    def get(self, request: Request) -> Response:
        """The boundaries that bind every avatar."""
        self.actor.require(*INSIDERS)
        return self.reply({"boundaries": boundaries_of(brain_get())}, BoundariesSerializer)

    @extend_schema(request=BoundariesSerializer, responses=BoundariesSerializer)
    def put(self, request: Request) -> Response:
        """Replace them all."""
        boundaries_set(actor=self.actor, mind=brain_get(), **self.valid(BoundariesSerializer))
        return self.get(request)


@tagged
class Corrections(LessonEndpoint):
    @lists(CorrectionSerializer, filters=serializers.CorrectionFilter)
    def get(self, request: Request) -> Response:
        """End users' corrections, oldest first."""
        corrections = correction_list(actor=self.actor).filter(**self.valid(serializers.CorrectionFilter))
        return self.page(corrections, CorrectionSerializer)


@tagged
class CorrectionAccept(LessonEndpoint):
    @extend_schema(request=serializers.AcceptanceInput, responses=CorrectionSerializer)
    def post(self, request: Request, feedback_id: UUID) -> Response:
        """Teach an end user's correction, as it is or reworded."""
        feedback = self.correction(feedback_id)
        correction_accept(actor=self.actor, feedback=feedback, **self.valid(serializers.AcceptanceInput))
        return self.reply(feedback, CorrectionSerializer)


@tagged
class CorrectionDismiss(LessonEndpoint):
    @extend_schema(request=None, responses=CorrectionSerializer)
    def post(self, request: Request, feedback_id: UUID) -> Response:
        """Set a correction aside. Its thumb still counts."""
        feedback = correction_dismiss(actor=self.actor, feedback=self.correction(feedback_id))
        return self.reply(feedback, CorrectionSerializer)
