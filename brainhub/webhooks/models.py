import json

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from brainhub.net import MAX_URL
from brainhub.tenants.models import Record


class Webhook(Record):
    """An address that is told of the journal's entries."""

    class Cause(models.TextChoices):
        GONE = "gone", _("The receiver answered 410 Gone, so this webhook was switched off.")
        FAILING = "failing", _("Nothing could be delivered for days, so this webhook was switched off.")

    in_directory = True

    url = models.CharField(max_length=MAX_URL)
    kinds = ArrayField(models.CharField(max_length=64), default=list, blank=True)  # Kinds and topics. Empty: all.
    is_on = models.BooleanField(default=True)
    off_because = models.CharField(max_length=16, choices=Cause, blank=True)
    position = models.BigIntegerField(default=0)  # The last entry of the journal that was considered.
    sealed_secret = models.TextField(blank=True)
    sealed_old_secret = models.TextField(blank=True)
    old_secret_until = models.DateTimeField(null=True, blank=True)
    delivered_at = models.DateTimeField(null=True, blank=True)

    @property
    def has_old_secret(self) -> bool:
        return self.old_secret_until is not None and self.old_secret_until > timezone.now()


class Fault(models.TextChoices):
    STATUS = "status", _("The receiver did not answer with 2xx.")
    SLOW = "slow", _("The receiver took too long.")
    UNREACHABLE = "unreachable", _("The receiver could not be reached.")
    PRIVATE = "private", _("The address is private, which this installation does not allow.")
    SECRET = "secret", _("The secret can no longer be read. Replace it.")


class Delivery(Record):
    """One event for one webhook. Its id is the `webhook-id` of every attempt."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Failed")

    in_directory = True

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    position = models.BigIntegerField(null=True)  # A test event has none.
    kind = models.CharField(max_length=64)
    body = models.TextField()
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    failures = models.PositiveSmallIntegerField(default=0)  # Since it was queued or replayed.
    due_at = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["webhook", "position"], name="one_delivery_an_entry")]
        indexes = [
            models.Index(fields=["webhook", "due_at"], condition=models.Q(due_at__isnull=False), name="deliveries_due"),
            models.Index(fields=["webhook", "created_at"], name="deliveries_by_webhook"),
            models.Index(fields=["created_at"], name="deliveries_by_age"),
        ]

    @property
    def indented_body(self) -> str:
        return json.dumps(json.loads(self.body), indent=2, ensure_ascii=False)


class Attempt(Record):
    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="attempts")
    http_status = models.PositiveSmallIntegerField(null=True)
    fault = models.CharField(max_length=16, choices=Fault, blank=True)
    milliseconds = models.PositiveIntegerField()

    class Meta:
        ordering = ["created_at"]
