from typing import Any
from uuid import uuid4

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from brainhub.tenants.models import Record, TenantModel


class Domain(Record):
    """A field of knowledge, named by a path such as `medicine/tcm`."""

    path = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "path"], name="one_domain_a_path")]

    def __str__(self) -> str:
        return self.path


class Mind(Record):
    """The central brain, which has no domain, or one avatar's own."""

    in_directory = True

    name = models.CharField(max_length=100)
    domain = models.ForeignKey(Domain, models.RESTRICT, null=True, related_name="minds")
    mission = models.TextField(blank=True)
    entropy = models.FloatField(default=0.5, db_default=0.5)  # From 0 to 1: how far its ideas roam.
    # Replaced with every change of what the mind knows. Not a counter, which an aborted transaction would reuse.
    revision = models.UUIDField(default=uuid4)
    rollbacks = models.PositiveIntegerField(default=0)  # Of lessons that it sent.
    quarantined_at = models.DateTimeField(null=True)
    pardoned_at = models.DateTimeField(null=True)  # Uploads before this no longer count towards a quarantine.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant"], condition=models.Q(domain=None), name="one_brain")]

    def __str__(self) -> str:
        return str(_("Central brain")) if self.is_brain else self.name

    @property
    def is_brain(self) -> bool:
        return self.domain_id is None

    @property
    def path(self) -> str:
        return self.domain.path if self.domain else ""


def _share(label: Any, default: float) -> models.FloatField:
    return models.FloatField(label, default=default, validators=[MinValueValidator(0), MaxValueValidator(1)])


def _count(label: Any, default: int, most: int = 10_000) -> models.PositiveIntegerField:
    return models.PositiveIntegerField(label, default=default, validators=[MaxValueValidator(most)])


class Policy(TenantModel):
    """A tenant's thresholds. Until it changes one, it has no row and the defaults hold."""

    paused = models.BooleanField(_("Pause all flows"), default=False)
    needs_approval = models.BooleanField(_("Transfers wait for approval"), default=False)

    upload_success = _share(_("Success rate to exceed before sharing"), 0.6)
    upload_verifications = _count(_("Verifications to exceed before sharing"), 5)

    relevance = _share(_("Relevance to the receiver to exceed"), 0.5)
    proficiency = _share(_("Proficiency to exceed"), 0.7)
    abstraction = _count(_("Least abstraction of a thought that travels"), 3, most=5)
    overlap = _share(_("Overlap of a thought with the receiver to exceed"), 0.5)
    conflict = _share(_("Conflict to stay below"), 0.3)
    trial_uses = _count(_("Verified uses that end a trial"), 10)
    trial_success = _share(_("Success rate to exceed on trial"), 0.6)
    rollback_failures = _count(_("Failures before an automatic rollback"), 3)

    intuition_verifications = _count(_("Verifications that make an intuition"), 20)
    intuition_success = _share(_("Success rate that makes an intuition"), 0.95)

    quarantine_uploads = _count(_("Uploads before a quarantine is possible"), 10)
    quarantine_rejected = _share(_("Share of rejected uploads that quarantines"), 0.2)
    rollback_trust = _share(_("A rollback multiplies the sender's trust by"), 0.9)

    reflex_uses = _count(_("Uses that make a reflex"), 5)
    reflex_strength = _share(_("Strength to exceed for a reflex"), 0.7)
    strength_gain = _share(_("Strength gained by a use"), 0.15)
    strength_loss = _share(_("Strength lost by a rejected use"), 0.3)
    strength_decay = _share(_("Strength lost in a day"), 0.05)
    archive_strength = _share(_("Strength below which an insight is archived"), 0.1)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant"], name="one_policy")]
