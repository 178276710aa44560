from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils.translation import gettext_lazy as _

from brainhub.tenants.models import Record


class Job(Record):
    """Work for the worker. The row is the truth; the message on the broker only wakes the worker up."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    in_directory = True

    kind = models.CharField(max_length=64)
    subject = models.UUIDField(null=True, db_index=True)
    arguments = models.JSONField(default=dict, encoder=DjangoJSONEncoder)  # Ids and codes, never an end user's words.
    language = models.CharField(max_length=16)  # Whoever asked reads its errors in this.
    key_id = models.UUIDField(null=True)  # A key may always follow the jobs that it started.
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    progress = models.FloatField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    result = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    error = models.TextField(blank=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["tenant", "created_at"], condition=models.Q(finished_at=None), name="unfinished_jobs")
        ]
