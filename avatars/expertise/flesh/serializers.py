from typing import Any

from rest_framework import serializers

from avatars.expertise.flesh.exports import FORMATS
from avatars.expertise.flesh.limits import MAX_NAME, MAX_QUESTION, MAX_SYNONYMS, MAX_VALUES
from avatars.expertise.flesh.selectors import values_of
from avatars.expertise.models import Case, Upload
from avatars.expertise.vocabulary import Kind, Role, Term
from avatars.expertise.wording import question_for
from brainhub.web.api import IdField


def _name(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=MAX_NAME, allow_blank=True, required=False, **options)


def _names(limit: int = MAX_SYNONYMS, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=_name(), max_length=limit, required=False, **options)


class CaseSerializer(serializers.ModelSerializer):
    """Needs `vocabulary` in its context."""

    id = serializers.CharField()
    findings = serializers.DictField()
    outcomes = serializers.DictField()

    class Meta:
        model = Case
        fields = [
            "id",
            "status",
            "origin",
            "findings",
            "outcomes",
            "author",
            "reference",
            "record",
            "upload",
            "created_at",
        ]

    def to_representation(self, case: Case) -> dict[str, Any]:
        findings, outcomes = values_of(case, self.context["vocabulary"])
        return super().to_representation(case) | {"findings": findings, "outcomes": outcomes}


class CaseFilter(serializers.Serializer):
    status = serializers.ChoiceField(Case.Status.values, required=False, help_text="`active` unless given.")
    origin = serializers.ChoiceField(Case.Origin.values, required=False)
    author = _name()
    upload = IdField(required=False)
    q = _name(help_text="Part of a finding, a value, a reference or a record.")


class CaseInput(serializers.Serializer):
    findings = serializers.DictField(required=False, help_text="All of them, by name.")
    outcomes = serializers.DictField(required=False, help_text="All of them, by name.")
    author = _name()
    reference = _name()


class NewCaseInput(CaseInput):
    findings = serializers.DictField()
    conclusion = _name(help_text='Short for `"outcomes": {"conclusion": …}`.')

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        short = {"conclusion": fields.pop("conclusion")} if "conclusion" in fields else {}
        return fields | {"outcomes": short | fields.get("outcomes", {})}


class CaseSheetInput(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=False)
    outcomes = _names(help_text="Headers of further columns that are outcomes. Repeat the field for each.")
    author = _name(help_text="Of the rows that name none.")
    again = serializers.BooleanField(default=False, help_text="Add the cases although this very file was read before.")


class CaseRecordsInput(serializers.Serializer):
    text = serializers.CharField(required=False, allow_blank=True)
    file = serializers.FileField(required=False)
    author = _name()


class CaseDraftsSerializer(serializers.Serializer):
    results = CaseSerializer(many=True)
    known = serializers.IntegerField(help_text="Records that were left out, as the avatar has them already.")


class CaseUploadSerializer(serializers.ModelSerializer):
    in_use = serializers.BooleanField(help_text="False once it has been undone.")

    class Meta:
        model = Upload
        fields = ["id", "filename", "status", "in_use", "report", "created_at"]


class CaseAuthorSerializer(serializers.Serializer):
    name = serializers.CharField()
    cases = serializers.IntegerField()
    learned = serializers.BooleanField()


class AuthorshipInput(serializers.Serializer):
    expert = _name(help_text="Empty for the person whom the avatar replicates.")
    pooled = serializers.BooleanField(required=False)


class AuthorshipSerializer(AuthorshipInput):
    authors = CaseAuthorSerializer(many=True)
    warning = serializers.CharField()


class CaseExportFilter(serializers.Serializer):
    format = serializers.ChoiceField(FORMATS, default=FORMATS[0])


class TermFields(serializers.Serializer):
    name = serializers.CharField()
    kind = serializers.ChoiceField([kind.value for kind in Kind], required=False)
    role = serializers.ChoiceField([role.value for role in Role], required=False)
    unit = _name()
    values = _names(MAX_VALUES)
    synonyms = _names()
    value_synonyms = serializers.DictField(child=_names(), required=False)
    question = serializers.CharField(max_length=MAX_QUESTION, allow_blank=True, required=False)
    held = serializers.BooleanField(required=False, help_text="An outcome that waits for the expert's sign-off.")


class TermInput(TermFields):
    position = serializers.IntegerField(
        min_value=1, max_value=MAX_VALUES, required=False, help_text="Among the outcomes."
    )
    convert = serializers.BooleanField(default=True, help_text="False if the numbers were in the new unit all along.")
    confirm = serializers.BooleanField(default=False, help_text="Accept the cost that a refusal has named.")


class VocabularyTermSerializer(TermFields):
    asks = serializers.SerializerMethodField(help_text="Its question, or one made from its name.")
    edited = serializers.BooleanField()

    def get_asks(self, term: Term) -> str:
        return question_for(term)


class VocabularyTermsSerializer(serializers.Serializer):
    results = VocabularyTermSerializer(many=True)
    next = serializers.URLField(allow_null=True)
