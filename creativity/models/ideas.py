from django.db import models
from django.utils.translation import gettext_lazy as _

from avatars.profiles.models import Avatar
from brainhub.brain.models import Domain, Insight
from brainhub.tenants.models import EndUser, Record


class Collision(Record):
    """An alignment, kept for as long as neither map changes."""

    key = models.CharField(max_length=64)  # Stands for the two maps' versions.
    target = models.ForeignKey(Domain, models.CASCADE, related_name="+")
    source = models.ForeignKey(Domain, models.CASCADE, related_name="+")
    structural = models.FloatField()
    functional = models.FloatField()
    abstract = models.FloatField()
    score = models.FloatField()
    pairs = models.JSONField()  # Of {a, b, score}, with `a` in the target.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "key"], name="one_collision")]


class Run(Record):
    """One search for ideas on one problem."""

    class Status(models.TextChoices):
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        CANCELLED = "cancelled", _("Cancelled")
        FAILED = "failed", _("Failed")

    class Origin(models.TextChoices):
        ASKED = "asked", _("Asked for")
        CHAT = "chat", _("From a conversation")
        DREAM = "dream", _("Dreamed")

    avatar = models.ForeignKey(Avatar, models.CASCADE, related_name="idea_runs")
    problem = models.TextField()
    problem_key = models.CharField(max_length=32, default="")
    grounds = models.CharField(max_length=64, blank=True)  # Stands for all that its result rests on.
    end_user = models.ForeignKey(EndUser, models.CASCADE, null=True, related_name="+")  # Whose words these are.
    origin = models.CharField(max_length=8, choices=Origin, default=Origin.ASKED)
    public = models.BooleanField(default=False)  # For someone who is no member.
    status = models.CharField(max_length=16, choices=Status, default=Status.RUNNING)
    entropy = models.FloatField()
    job_id = models.UUIDField(null=True)  # The latest that asked for it.
    note = models.TextField(blank=True)  # Why there are no ideas, where there are none.


class Attempt(Record):
    """A run's try at one other domain."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        COLLIDED = "collided", _("Collided")
        TOO_NEAR = "too_near", _("Too near")
        TOO_FAR = "too_far", _("Too far")
        CANCELLED = "cancelled", _("Cancelled")
        FAILED = "failed", _("Failed")

    run = models.ForeignKey(Run, models.CASCADE, related_name="attempts")
    source = models.ForeignKey(Domain, models.CASCADE, related_name="+")
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    collision = models.ForeignKey(Collision, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "source"], name="one_attempt_a_domain")]


class Idea(Record):
    class Method(models.TextChoices):
        """All but the first are controls, which only raters see."""

        COLLISION = "collision", _("Collision")
        SINGLE = "single", _("One domain")
        RANDOM = "random", _("Random pair")

    class Flaw(models.TextChoices):
        KNOWN = "known", _("Known already")
        REPEATED = "repeated", _("Like an earlier idea")
        AGAINST_BELIEF = "against_belief", _("Against a held belief")
        AGAINST_BOUNDARY = "against_boundary", _("Against a boundary")
        UNGROUNDED = "ungrounded", _("Not grounded in both domains")

    run = models.ForeignKey(Run, models.CASCADE, related_name="ideas")
    attempt = models.ForeignKey(Attempt, models.CASCADE, null=True, related_name="ideas")  # None for a control.
    method = models.CharField(max_length=16, choices=Method, default=Method.COLLISION)
    text = models.TextField()
    claim = models.TextField()
    experiment = models.TextField(blank=True)  # What to try first. Only a language model proposes one.
    worded_by = models.CharField(max_length=200, blank=True)  # That model.
    domains = models.JSONField()  # Their paths: the target's, then the source's.
    mechanism = models.JSONField()  # The source's relation, as {subject, kind, object}.
    pairs = models.JSONField()  # Of {a, b, score}.
    citations = models.JSONField()  # Of {document_id, title, quote, page, start, end, domain}.
    level = models.PositiveSmallIntegerField()
    relevance = models.FloatField()
    encoder = models.CharField(max_length=200)
    vector = models.BinaryField()  # Of its claim, as little-endian float16.
    flaw = models.CharField(max_length=16, choices=Flaw, blank=True)  # Why it was dropped.
    flaw_detail = models.TextField(blank=True)  # The words that it clashed with.
    insight = models.ForeignKey(Insight, models.SET_NULL, null=True, related_name="ideas")  # Once it is adopted.
