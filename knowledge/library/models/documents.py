from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.translation import gettext_lazy as _

from brainhub.brain.models import Domain
from brainhub.tenants.models import EndUser, Record, TenantModel


class Source(Record):
    """Who stands behind a document or a claim."""

    class Kind(models.TextChoices):
        PUBLISHER = "publisher", _("Publisher or feed")
        EXPERT = "expert", _("Expert")
        AVATAR = "avatar", _("Avatar")
        MODEL = "model", _("Language model")
        USER = "user", _("End user")
        DOCUMENT = "document", _("Document")  # One that names no publisher speaks for itself.

    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.PUBLISHER)
    end_user = models.OneToOneField(EndUser, models.CASCADE, null=True, blank=True, related_name="+")
    removed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "name"], name="one_source_a_name")]

    def __str__(self) -> str:
        return self.name


class Collection(Record):
    """Documents that are used together. Every avatar has one, and may use those of others."""

    name = models.CharField(max_length=100)
    domain = models.ForeignKey(Domain, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return self.name


def document_path(document: "Document", filename: str) -> str:
    # The name as the user gave it is kept in `filename`, where no storage backend can mangle it.
    return f"{document.tenant_id}/documents/{document.pk}"


class Feed(Record):
    """A web address or a sitemap, whose pages are kept as documents."""

    in_directory = True

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="feeds")
    source = models.ForeignKey(Source, models.SET_NULL, null=True, blank=True, related_name="+")
    url = models.URLField(max_length=2000)
    hours = models.PositiveIntegerField(default=0)  # Between refreshes. 0 for never.
    members_only = models.BooleanField(default=False)
    downloadable = models.BooleanField(default=True)
    due_at = models.DateTimeField(null=True, blank=True)
    refreshed_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True)


class Archive(Record):
    """A zip that was uploaded. It is kept so that its files can be followed together until they are read."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    name = models.CharField(max_length=500)
    origin = models.CharField(max_length=200, blank=True)
    document_ids = ArrayField(models.UUIDField())


class Document(Record):
    class Status(models.TextChoices):
        QUEUED = "queued", _("Queued")
        READING = "reading", _("Reading")
        READY = "ready", _("Ready")
        FAILED = "failed", _("Failed")

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="documents")
    source = models.ForeignKey(Source, models.SET_NULL, null=True, blank=True, related_name="documents")
    title = models.CharField(_("title"), max_length=500)
    filename = models.CharField(max_length=500, blank=True)
    file = models.FileField(upload_to=document_path, max_length=200, blank=True)
    size = models.PositiveBigIntegerField(default=0)
    digest = models.CharField(max_length=64, blank=True)  # SHA-256 of the file.
    origin = models.CharField(max_length=200, blank=True, db_default="")  # The folder that it is kept in step with.
    url = models.URLField(max_length=2000, blank=True)
    feed = models.ForeignKey(Feed, models.SET_NULL, null=True, blank=True, related_name="documents")
    # The one that answers until this one is ready.
    replaces = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    members_only = models.BooleanField(default=False)
    downloadable = models.BooleanField(default=True)
    password = models.TextField(blank=True)  # Held only until the file has been read.
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    error = models.TextField(blank=True)
    warnings = models.JSONField(default=list, blank=True)  # What could not be read of a document that is ready.
    text = models.TextField(blank=True)  # As it was read. Passages and citations point into it.
    blocks = models.JSONField(default=list, blank=True)  # Where its headings, paragraphs and pages lie.

    class Meta:
        indexes = [
            models.Index(fields=["collection", "created_at"], name="documents_in_order"),
            models.Index(fields=["collection", "filename"], name="documents_by_name"),
        ]

    def __str__(self) -> str:
        return self.title


class Passage(TenantModel):
    """What search finds: `document.text[start:end]`."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="passages")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    text = models.TextField()
    headings = ArrayField(models.TextField(), default=list, blank=True)
    page = models.PositiveIntegerField(null=True, blank=True)

    @property
    def number(self) -> int:
        return self.position + 1
