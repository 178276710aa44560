from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from brainhub.brain.models.experiences import Experience
from brainhub.brain.models.minds import Domain, Mind
from brainhub.tenants.models import EndUser, Record, TenantModel


class Layer(models.TextChoices):
    """L0 is no insight: it is a mind's own mission and domain."""

    BOUNDARY = "L1", _("Boundary")
    SKILL = "L2", _("Skill")
    THOUGHT = "L3", _("Thought")
    RULE = "L4", _("Rule")
    PRINCIPLE = "L5", _("Principle")
    INTUITION = "L6", _("Intuition")


class Scope(models.TextChoices):
    """From narrow to wide."""

    AVATAR = "avatar", _("This avatar only")
    DOMAIN = "domain", _("Its domain")
    TENANT = "tenant", _("The whole workspace")


class Insight(Record):
    """One item of one layer. What it says is in its versions; who uses it, in its holdings."""

    layer = models.CharField(max_length=2, choices=Layer)
    origin = models.ForeignKey(Mind, models.CASCADE, related_name="insights")
    domain = models.ForeignKey(Domain, models.RESTRICT, null=True, related_name="+")
    scope = models.CharField(max_length=8, choices=Scope)
    scope_chosen = models.BooleanField(default=False)  # By a teacher. Otherwise it follows what the lesson names.
    number = models.PositiveIntegerField(default=1)  # Of its current version.
    important = models.BooleanField(default=False)  # Never forgotten, in any mind.
    vouched = models.BooleanField(default=False)  # An expert said "Share now".
    signature = models.CharField(max_length=200, blank=True)  # What it was derived as, so that it is derived once.
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="merged")
    expires_at = models.DateTimeField(null=True)
    withdrawn_at = models.DateTimeField(null=True)

    @property
    def path(self) -> str:
        return self.domain.path if self.domain else ""

    @property
    def is_live(self) -> bool:
        return not self.withdrawn_at and not (self.expires_at and self.expires_at <= timezone.now())


class Version(Record):
    """What an insight said at one time. Never changed."""

    insight = models.ForeignKey(Insight, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=200)
    text = models.TextField(blank=True)  # A reply, the steps that a thought's skills share, or a rule.
    text_key = models.CharField(max_length=32, db_index=True)  # Equal for texts that differ only in spelling.
    body = models.JSONField(default=dict)  # What else its layer needs.
    author = models.ForeignKey(EndUser, models.SET_NULL, null=True, related_name="+")  # None where a flow made it.
    named_by = models.ForeignKey(EndUser, models.SET_NULL, null=True, related_name="+")  # Whose request is its name.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["insight", "number"], name="one_version_a_number")]

    def __str__(self) -> str:
        return self.name


class Input(TenantModel):
    """`insight` was derived from `source`, or is a skill that needs it."""

    class Kind(models.TextChoices):
        DERIVED = "derived"
        NEEDS = "needs"

    insight = models.ForeignKey(Insight, models.CASCADE, related_name="inputs")
    source = models.ForeignKey(Insight, models.CASCADE, related_name="outputs")
    kind = models.CharField(max_length=8, choices=Kind)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["insight", "source"], name="one_input")]


class Holding(Record):
    """A mind's use of an insight. A transfer opens one and a rollback closes it."""

    class Status(models.TextChoices):
        ACTIVE = "active", _("Active")
        ON_TRIAL = "on_trial", _("On trial")
        ARCHIVED = "archived", _("Archived")
        CLOSED = "closed", _("Closed")

    IN_USE = (Status.ACTIVE, Status.ON_TRIAL)

    mind = models.ForeignKey(Mind, models.CASCADE, related_name="holdings")
    insight = models.ForeignKey(Insight, models.CASCADE, related_name="holdings")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    status = models.CharField(max_length=16, choices=Status, default=Status.ACTIVE)
    changed_at = models.DateTimeField(default=timezone.now)  # Its version or examples; copies follow this.
    closed_at = models.DateTimeField(null=True)

    strength = models.FloatField(default=0.5)
    strength_at = models.DateTimeField(default=timezone.now)
    use_count = models.PositiveIntegerField(default=0)
    is_reflex = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["mind", "insight"], condition=models.Q(closed_at=None), name="held_once")
        ]

    @property
    def is_own(self) -> bool:
        return self.mind_id == self.insight.origin_id


class Example(Record):
    """A request that a holding answers or, as a counter-example, must not."""

    holding = models.ForeignKey(Holding, models.CASCADE, related_name="examples")
    text = models.TextField()
    text_key = models.CharField(max_length=32, db_index=True)
    positive = models.BooleanField(default=True)
    overruled = models.TextField(blank=True)  # The reply that an expert corrected by this example.
    encoder = models.CharField(max_length=200)
    vector = models.BinaryField()  # Little-endian float16.
    experience = models.ForeignKey(Experience, models.SET_NULL, null=True, related_name="examples")
    end_user = models.ForeignKey(EndUser, models.CASCADE, null=True, related_name="+")  # Whose words these are.
    author = models.ForeignKey(EndUser, models.SET_NULL, null=True, related_name="+")  # Who made them an example.
    copied_from = models.ForeignKey(Insight, models.CASCADE, null=True, related_name="+")  # None if learned here.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["holding", "text_key"], name="one_example_a_request")]


class Use(TenantModel):
    """A holding had a part in an answer. Uses are appended, and a job folds them into the holding's strength."""

    in_directory = True

    experience = models.ForeignKey(Experience, models.CASCADE, related_name="uses")
    holding = models.ForeignKey(Holding, models.CASCADE, related_name="uses")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    closeness = models.FloatField(null=True)  # Of the request to the nearest example, for the one whose reply it was.
    folded = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["tenant"], condition=models.Q(folded=False), name="unfolded_uses")]


class Link(TenantModel):
    """People who were answered by `source` often went on to ask for `target`."""

    source = models.ForeignKey(Holding, models.CASCADE, related_name="links")
    target = models.ForeignKey(Holding, models.CASCADE, related_name="+")
    count = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "target"], name="linked_once")]
