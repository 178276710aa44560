from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.chat.services import MAX_CORRECTION, MAX_QUESTION
from avatars.exams import services
from avatars.exams.models import Question, Result, Run
from avatars.exams.selectors import question_list, run_list
from avatars.profiles.selectors import avatar_get
from brainhub.events.api import JobStartedSerializer, job_started
from brainhub.tenants.access import Endpoint
from brainhub.web.api import JSONParser
from brainhub.web.schema import lists


class TestQuestionSerializer(serializers.ModelSerializer):
    question = serializers.CharField(source="text", max_length=MAX_QUESTION)
    expected = serializers.CharField(allow_blank=True, max_length=MAX_CORRECTION, help_text="Empty for no answer.")

    class Meta:
        model = Question
        fields = ["id", "question", "expected"]


class TestQuestionsInput(serializers.Serializer):
    questions = serializers.ListField(child=TestQuestionSerializer(), required=False, max_length=services.MAX_QUESTIONS)
    file = serializers.FileField(required=False, help_text="A sheet with the columns question and answer.")
    confirmed = serializers.BooleanField(required=False, help_text="Add what experts have confirmed or corrected.")


class TestQuestionsSerializer(serializers.Serializer):
    results = TestQuestionSerializer(many=True)


class RunSerializer(serializers.ModelSerializer):
    asked = serializers.IntegerField()
    passed = serializers.IntegerField()
    better = serializers.IntegerField(help_text="Than in the run before.")
    worse = serializers.IntegerField()

    class Meta:
        model = Run
        fields = ["id", "asked", "passed", "better", "worse", "created_at", "finished_at"]


class TestResultSerializer(serializers.ModelSerializer):
    question = serializers.CharField(source="question.text")
    expected = serializers.CharField(source="question.expected")

    class Meta:
        model = Result
        fields = ["question", "expected", "answer", "status", "passed", "passed_before"]


class Questions(Endpoint):
    parser_classes = [JSONParser, MultiPartParser]

    @lists(TestQuestionSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """The avatar's test set."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        return self.page(question_list(actor=self.actor, avatar=avatar), TestQuestionSerializer)

    @extend_schema(request=TestQuestionsInput, responses={201: TestQuestionsSerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Add to it, from one of `questions`, `file` and `confirmed`."""
        avatar, given = avatar_get(actor=self.actor, avatar_id=avatar_id), self.valid(TestQuestionsInput)
        if given.get("file"):
            added = services.questions_import(actor=self.actor, avatar=avatar, file=given["file"])
        elif given.get("confirmed"):
            added = services.questions_add_confirmed(actor=self.actor, avatar=avatar)
        elif pairs := [(each["text"], each["expected"]) for each in given.get("questions", ())]:
            added = services.questions_add(actor=self.actor, avatar=avatar, pairs=pairs)
        else:
            raise serializers.ValidationError(_("Give “questions”, “file” or “confirmed”."))
        return self.reply({"results": added}, TestQuestionsSerializer, status=201)


class QuestionDetail(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, avatar_id: UUID, question_id: UUID) -> Response:
        """Delete a test question."""
        questions = question_list(actor=self.actor, avatar=avatar_get(actor=self.actor, avatar_id=avatar_id))
        services.question_delete(actor=self.actor, question=get_object_or_404(questions, pk=question_id))
        return Response(status=204)


class Runs(Endpoint):
    @lists(RunSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """Runs of the test set, newest first."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        return self.page(run_list(actor=self.actor, avatar=avatar), RunSerializer, order="-created_at")

    @extend_schema(request=None, responses={202: JobStartedSerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Run the test set. The job's result names the run."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        return job_started(services.run_start(actor=self.actor, avatar=avatar))


class RunResults(Endpoint):
    @lists(TestResultSerializer)
    def get(self, request: Request, avatar_id: UUID, run_id: UUID) -> Response:
        """What was answered to each question, and whether that passed."""
        runs = run_list(actor=self.actor, avatar=avatar_get(actor=self.actor, avatar_id=avatar_id))
        results = get_object_or_404(runs, pk=run_id).results.select_related("question")
        return self.page(results, TestResultSerializer, order="id")
