from django.db import models

from brainhub.tenants.models import Record


class Export(Record):
    """A zip of all the tenant's data. Once it has expired nobody can reach it, and its file is removed."""

    class Status(models.TextChoices):
        PREPARING = "preparing"
        READY = "ready"
        FAILED = "failed"

    in_directory = True

    status = models.CharField(max_length=16, choices=Status, default=Status.PREPARING)
    size = models.PositiveBigIntegerField(null=True)
    expires_at = models.DateTimeField()

    @property
    def file_name(self) -> str:
        # Known in advance, so that the file of a job that died can be found.
        return f"{self.tenant_id}/exports/{self.pk}.zip"
