from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from brainhub.brain.models.insights import Holding, Insight, Version
from brainhub.brain.models.minds import Mind
from brainhub.brain.sharing.reasons import word
from brainhub.tenants.models import Record


class Transfer(Record):
    """An insight was offered to a mind, and the gate decided. A later edit is decided on the same row."""

    class Flow(models.TextChoices):
        UPLOAD = "upload", _("Upload")  # From an avatar to the central brain.
        TRANSFER = "transfer", _("Transfer")  # A skill or a thought, into another avatar.
        EMPOWER = "empower", _("Empower")  # What the central brain owns, into an avatar.

    class Status(models.TextChoices):
        APPLIED = "applied", _("Applied")
        ON_TRIAL = "on_trial", _("On trial")
        PENDING = "pending", _("Waiting for approval")
        REFUSED = "refused", _("Refused")
        ROLLED_BACK = "rolled_back", _("Undone")

    class Ending(models.TextChoices):
        UNDONE = "undone", _("Undone by hand")
        FAILING = "failing", _("It kept failing")
        OVERRULED = "overruled", _("An expert corrected it")
        RECALLED = "recalled", _("Recalled everywhere")
        OUTVOTED = "outvoted", _("Other avatars were taught another reply")
        DECLINED = "declined", _("Declined")
        # The only ending that is nobody's fault, and after which the insight may be offered again.
        WITHDRAWN = "withdrawn", _("Its source was withdrawn, or its scope no longer reaches here")

    IN_FORCE = (Status.APPLIED, Status.ON_TRIAL)

    flow = models.CharField(max_length=8, choices=Flow)
    insight = models.ForeignKey(Insight, models.CASCADE, related_name="transfers")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    receiver = models.ForeignKey(Mind, models.CASCADE, related_name="transfers")
    holding = models.OneToOneField(Holding, models.CASCADE, null=True, related_name="transfer")
    status = models.CharField(max_length=16, choices=Status)
    findings = models.JSONField(default=list)  # The gate's, as codes and numbers; `sharing.reasons` words them.
    rival = models.ForeignKey(Insight, models.SET_NULL, null=True, related_name="+")  # What it last conflicted with.
    before = models.TextField(blank=True)  # What the receiver said to the insight's first example. Empty: did not know.
    requested = models.BooleanField(default=False)  # A person named this receiver.
    decided_at = models.DateTimeField(default=timezone.now)
    grounds = models.CharField(max_length=32, blank=True)  # Stands for all that the decision rested on.

    ending = models.CharField(max_length=16, choices=Ending, blank=True)
    ending_note = models.TextField(blank=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["receiver", "insight"], condition=models.Q(ended_at=None), name="one_offer")
        ]
        indexes = [models.Index(fields=["tenant", "decided_at"], name="transfers_in_order")]

    @property
    def reasons(self) -> list[str]:
        return [word(finding) for finding in self.findings]
