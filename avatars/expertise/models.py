from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from avatars.profiles.models import Avatar
from brainhub.brain.models import Experience
from brainhub.tenants.models import EndUser, Record, TenantModel


class Expertise(TenantModel):
    """An avatar's rules and vocabulary as they stand, and the model that it consults with."""

    avatar = models.OneToOneField(Avatar, models.CASCADE, primary_key=True, related_name="expertise")
    rules = models.TextField(blank=True)
    terms = models.JSONField(default=list)  # Those from cases, and those that the expert edited. Rules imply the rest.
    expert = models.CharField(
        max_length=200, blank=True
    )  # Whose cases it learns from. Empty for the person replicated.
    pooled = models.BooleanField(default=False)  # Learns from everybody's cases.
    dismissed = ArrayField(models.TextField(), default=list)  # Proposed rules that the expert does not want.
    changes = models.PositiveIntegerField(default=0)  # Counts what calls for training again.
    training = models.ForeignKey("Training", models.SET_NULL, null=True, related_name="+")


class Case(TenantModel):
    """An active case is never changed, as trainings name it. An edit sets it aside and adds another."""

    class Status(models.TextChoices):
        ACTIVE = "active", _("In use")
        DRAFT = "draft", _("Waiting for review")
        SET_ASIDE = "set_aside", _("Set aside")

    class Origin(models.TextChoices):
        SHEET = "sheet", _("Sheet")
        FORM = "form", _("Form")
        RECORD = "record", _("Written record")
        CONSULTATION = "consultation", _("Consultation")

    avatar = models.ForeignKey(Avatar, models.CASCADE, related_name="cases", db_index=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.ACTIVE)
    origin = models.CharField(max_length=16, choices=Origin)
    findings = models.JSONField()  # By the names of terms. What is unknown has no entry.
    outcomes = models.JSONField()
    author = models.CharField(max_length=200, blank=True)  # Empty for the expert's own.
    reference = models.CharField(max_length=200, blank=True)  # Its own number, or its file and row.
    record = models.TextField(blank=True)  # The prose that it was read from.
    upload = models.ForeignKey("Upload", models.SET_NULL, null=True, related_name="cases")
    end_user = models.ForeignKey(EndUser, models.CASCADE, null=True, related_name="+")  # Whose findings these are.
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        indexes = [models.Index(fields=["avatar", "status", "id"], name="cases_in_order")]


class Upload(Record):
    """A sheet of cases, and what became of its rows."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("Queued")
        DONE = "done", _("Read")
        FAILED = "failed", _("Failed")

    avatar = models.ForeignKey(Avatar, models.CASCADE, related_name="case_uploads")
    filename = models.CharField(max_length=500)
    digest = models.CharField(max_length=64)
    content = models.BinaryField()  # Held only until it has been read.
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    report = models.JSONField(default=dict)


class Training(Record):
    """One version of an avatar's model, with all that it was made from."""

    avatar = models.ForeignKey(Avatar, models.CASCADE, related_name="trainings")
    number = models.PositiveIntegerField()
    changes = models.PositiveIntegerField()  # Of the expertise, when it began.
    rules = models.TextField(blank=True)  # The avatar's own.
    shared_rules = ArrayField(models.TextField(), default=list)  # Those that it held from the brain.
    terms = models.JSONField()
    expert = models.CharField(max_length=200, blank=True)
    pooled = models.BooleanField()
    case_ids = ArrayField(models.BigIntegerField())  # All that were in use.
    rule_count = models.PositiveIntegerField()
    case_count = models.PositiveIntegerField()  # Those that it learned from.
    parameters = models.BinaryField()  # NumPy arrays, with no pickle among them.
    measures = models.JSONField(null=True)  # A second job adds them.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["avatar", "number"], name="one_training_a_number")]

    @property
    def made_from(self) -> tuple[int, str, tuple[str, ...]]:
        return self.changes, self.expert, tuple(self.shared_rules)


class Consultation(Record):
    """A consultation that came to an end, for the expert to confirm, correct or sign off."""

    class Status(models.TextChoices):
        HELD = "held", _("Waiting for sign-off")
        GIVEN = "given", _("Not reviewed")
        CONFIRMED = "confirmed", _("Confirmed")
        REJECTED = "rejected", _("Rejected")

    avatar = models.ForeignKey(Avatar, models.CASCADE, related_name="consultations")
    end_user = models.ForeignKey(EndUser, models.CASCADE, related_name="+")
    experience = models.OneToOneField(Experience, models.CASCADE, null=True, related_name="consultation")  # In a chat.
    key_id = models.UUIDField(null=True)  # A key that may only chat sees the consultations that it began.
    status = models.CharField(max_length=16, choices=Status)
    findings = models.JSONField()
    outcomes = models.JSONField()  # As concluded, and then as the expert decided.
    held = ArrayField(models.TextField(), default=list)  # The outcomes that the user was not shown.
    note = models.TextField(blank=True)  # From the expert to the user.
    case = models.ForeignKey(Case, models.SET_NULL, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)
