from typing import Any

from django.core.validators import MaxLengthValidator
from rest_framework import serializers

from brainhub.formats.decoding import clean
from brainhub.net import MAX_URL
from knowledge.library.corrections import MAX_PASSAGE
from knowledge.library.feeds.services import MAX_HOURS
from knowledge.library.models import Document, Feed, Passage
from knowledge.library.readers import MAX_CHARACTERS
from knowledge.library.search import MAX_HITS
from knowledge.library.search.query import MAX_QUERY_CHARACTERS
from knowledge.library.services import MAX_BATCH, MAX_ORIGIN, MAX_PASSWORD, MAX_SOURCE, MAX_TITLE


class OptionalText(serializers.CharField):
    """Missing, null and blank all mean none."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, allow_blank=True, allow_null=True, **kwargs)

    def run_validation(self, *args: Any, **kwargs: Any) -> str:
        return super().run_validation(*args, **kwargs) or ""


class CopiedText(serializers.CharField):
    """Text that was copied out of other programs carries stray control codes, which are dropped and not refused."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.validators = [check for check in self.validators if isinstance(check, MaxLengthValidator)]

    def to_internal_value(self, data: Any) -> str:
        if not (text := clean(super().to_internal_value(data))).strip():
            self.fail("blank")
        return text


class DocumentSerializer(serializers.ModelSerializer):
    error = serializers.SerializerMethodField(help_text="Why it failed, and what to do.")
    progress = serializers.SerializerMethodField(help_text="From 0 to 1.")
    source = serializers.CharField(source="source.name", allow_null=True)  # type: ignore[assignment]
    warnings = serializers.ListField(child=serializers.CharField(), help_text="What could not be read of it.")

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
            "digest",
            "warnings",
            "replaces",
            "origin",
            "url",
            "feed",
            "members_only",
            "downloadable",
            "collection",
            "created_at",
        ]

    def get_error(self, document: Document) -> str | None:
        return document.error or None

    def get_progress(self, document: Document) -> float:
        return 1.0 if document.status == Document.Status.READY else getattr(document, "progress", 0.0)


class BundleSerializer(serializers.Serializer):
    """A zip or a web address, with its documents."""

    id = serializers.UUIDField()
    title = serializers.CharField()
    status = serializers.ChoiceField(Document.Status.choices, help_text="Ready once all is read, and some could be.")
    error = serializers.CharField(allow_null=True, help_text="What could not be read, one a line.")
    progress = serializers.FloatField(help_text="From 0 to 1.")
    documents = DocumentSerializer(many=True)


class DocumentBatchSerializer(serializers.Serializer):
    results = DocumentSerializer(many=True)


class DocumentTextSerializer(serializers.Serializer):
    text = serializers.CharField()


class TextFormSerializer(serializers.Serializer):
    form = serializers.ChoiceField(["plain", "cited"], default="plain", help_text="Offsets point into `cited`.")


class DocumentFilter(serializers.Serializer):
    status = serializers.ChoiceField(Document.Status.choices, required=False)
    title = OptionalText(help_text="Part of the title.")
    origin = OptionalText()


class AccessSerializer(serializers.Serializer):
    """What is not given stays as it is."""

    members_only = serializers.BooleanField(allow_null=True, default=None, help_text="Used only to answer members.")
    downloadable = serializers.BooleanField(
        allow_null=True, default=None, help_text="If not, it is quoted, but only `build` gets the whole of it."
    )


class NewDocumentSerializer(AccessSerializer):
    source = OptionalText(max_length=MAX_SOURCE)  # type: ignore[assignment]
    replaces = serializers.UUIDField(required=False, help_text="A document that answers until this one is ready.")


class PasswordSerializer(serializers.Serializer):
    password = OptionalText(max_length=MAX_PASSWORD, trim_whitespace=False, help_text="Forgotten after reading.")


class NewFileSerializer(PasswordSerializer, NewDocumentSerializer):
    file = serializers.FileField(allow_empty_file=True)
    title = OptionalText(max_length=MAX_TITLE, help_text="The file's name unless given.")
    path = OptionalText(max_length=MAX_TITLE, trim_whitespace=False, help_text="Its name with its folders.")
    origin = OptionalText(max_length=MAX_ORIGIN, help_text="A file replaces only those of the same origin.")


class NewTextSerializer(NewDocumentSerializer):
    title = serializers.CharField(max_length=MAX_TITLE)
    text = CopiedText(max_length=MAX_CHARACTERS, help_text="Plain text or Markdown.")


class FeedChangeSerializer(AccessSerializer):
    hours = serializers.IntegerField(
        min_value=0, max_value=MAX_HOURS, required=False, help_text="Between refreshes: 24 at first, 0 for never."
    )


class NewFeedSerializer(FeedChangeSerializer):
    url = serializers.CharField(max_length=MAX_URL, help_text="A page, a file or a sitemap.")
    source = OptionalText(max_length=MAX_SOURCE)  # type: ignore[assignment]


class FeedSerializer(serializers.ModelSerializer):
    source = serializers.CharField(source="source.name", allow_null=True)  # type: ignore[assignment]
    pages = serializers.IntegerField()
    fetching = serializers.BooleanField()

    class Meta:
        model = Feed
        fields = [
            "id",
            "url",
            "source",
            "hours",
            "members_only",
            "downloadable",
            "pages",
            "fetching",
            "error",
            "refreshed_at",
            "due_at",
            "created_at",
        ]


class PassageSerializer(serializers.ModelSerializer):
    number = serializers.IntegerField(help_text="From 1.")

    class Meta:
        model = Passage
        fields = ["number", "text", "start", "end", "headings", "page"]


class PassageChangeSerializer(serializers.Serializer):
    text = CopiedText(max_length=MAX_PASSAGE)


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
