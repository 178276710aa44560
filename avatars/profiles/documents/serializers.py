from collections.abc import Mapping
from typing import Any

from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext as _
from rest_framework import serializers

from brainhub.formats.decoding import clean
from knowledge.library.models import Document
from knowledge.library.readers import MAX_CHARACTERS
from knowledge.library.search import MAX_HITS
from knowledge.library.search.query import MAX_QUERY_CHARACTERS
from knowledge.library.services import MAX_BATCH, MAX_PASSWORD, MAX_SOURCE, MAX_TITLE


class OptionalText(serializers.CharField):
    """Missing, null and blank all mean none."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, allow_blank=True, allow_null=True, **kwargs)

    def run_validation(self, *args: Any, **kwargs: Any) -> str:
        return super().run_validation(*args, **kwargs) or ""


class CopiedText(serializers.CharField):
    """Text that was copied out of other programs carries stray control codes, which are dropped and not refused."""

    def __init__(self) -> None:
        super().__init__(max_length=MAX_CHARACTERS, help_text="Plain text or Markdown.")
        self.validators = [check for check in self.validators if isinstance(check, MaxLengthValidator)]

    def to_internal_value(self, data: Any) -> str:
        if not (text := clean(super().to_internal_value(data))).strip():
            self.fail("blank")
        return text


class DocumentSerializer(serializers.ModelSerializer):
    error = serializers.SerializerMethodField(help_text="Why it failed, and what to do.")
    progress = serializers.SerializerMethodField(help_text="From 0 to 1.")
    source = serializers.CharField(source="source.name", allow_null=True)  # type: ignore[assignment]

    class Meta:
        model = Document
        fields = [
            "id",
            "title",
            "status",
            "error",
            "progress",
            "source",
            "filename",
            "size",
            "collection",
            "created_at",
        ]

    def get_error(self, document: Document) -> str | None:
        return document.error or None

    def get_progress(self, document: Document) -> float:
        return 1.0 if document.status == Document.Status.READY else getattr(document, "progress", 0.0)


class DocumentBatchSerializer(serializers.Serializer):
    results = DocumentSerializer(many=True)


class DocumentTextSerializer(serializers.Serializer):
    text = serializers.CharField()


class DocumentFilter(serializers.Serializer):
    status = serializers.ChoiceField(Document.Status.choices, required=False)
    title = OptionalText(help_text="Part of the title.")


class PasswordSerializer(serializers.Serializer):
    password = OptionalText(max_length=MAX_PASSWORD, trim_whitespace=False, help_text="Forgotten after reading.")


class NewFileSerializer(PasswordSerializer):
    file = serializers.FileField(allow_empty_file=True)
    title = OptionalText(max_length=MAX_TITLE, help_text="The file's name unless given.")
    source = OptionalText(max_length=MAX_SOURCE)  # type: ignore[assignment]


class NewTextSerializer(serializers.Serializer):
    title = serializers.CharField(max_length=MAX_TITLE)
    text = CopiedText()
    source = OptionalText(max_length=MAX_SOURCE)  # type: ignore[assignment]

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and data.get("url") and not data.get("text"):
            raise serializers.ValidationError(
                {"url": [_("Web addresses cannot be read. Send the page's text or a file.")]}
            )
        return super().to_internal_value(data)


class NewTextsSerializer(serializers.Serializer):
    documents = serializers.ListSerializer[Any](child=NewTextSerializer(), max_length=MAX_BATCH)


class SearchSerializer(serializers.Serializer):
    query = serializers.CharField(max_length=MAX_QUERY_CHARACTERS)
    k = serializers.IntegerField(min_value=1, max_value=MAX_HITS, default=10)


class HitSerializer(serializers.Serializer):
    document_id = serializers.UUIDField()
    title = serializers.CharField()
    text = serializers.CharField()
    headings = serializers.ListField(child=serializers.CharField())
    page = serializers.IntegerField(allow_null=True)
    score = serializers.FloatField()


class SearchResultsSerializer(serializers.Serializer):
    results = HitSerializer(many=True)
