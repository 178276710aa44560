from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from avatars.chat.models import Message
from avatars.profiles.models import Avatar
from brainhub.brain.models import Insight
from brainhub.tenants.models import EndUser, Record


class Goal(Record):
    """Work that takes more than one answer, by an avatar or a team. A team's answer in chat is kept as one too."""

    class Kind(models.TextChoices):
        ASK = "ask", pgettext_lazy("goal", "Answer")
        STUDY = "study", pgettext_lazy("goal", "Study")
        SOLVE = "solve", pgettext_lazy("goal", "Solve")
        WRITE = "write", pgettext_lazy("goal", "Write")

    class Status(models.TextChoices):
        RUNNING = "running", _("Running")
        PAUSED = "paused", _("Waiting for a person")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    class Halt(models.TextChoices):
        BUDGET = "budget", _("It has used up its budget.")
        STUCK = "stuck", _("It is stuck: its latest steps have all found nothing.")

    OPEN = (Status.RUNNING, Status.PAUSED)

    avatar = models.ForeignKey(Avatar, models.CASCADE, related_name="goals")
    end_user = models.ForeignKey(EndUser, models.CASCADE, related_name="+")  # Whose words these are.
    answer = models.OneToOneField(Message, models.CASCADE, null=True, related_name="goal")
    kind = models.CharField(max_length=8, choices=Kind)
    text = models.TextField()
    options = models.JSONField(default=dict)
    status = models.CharField(max_length=16, choices=Status, default=Status.RUNNING)
    halt = models.CharField(max_length=8, choices=Halt, blank=True)  # Why no step may run, where none may.
    result = models.JSONField(default=dict)
    strategy = models.ForeignKey(Insight, models.SET_NULL, null=True, related_name="+")  # The one that it followed.

    max_steps = models.PositiveIntegerField(default=60)
    max_tokens = models.PositiveIntegerField(default=50_000)
    max_seconds = models.PositiveIntegerField(default=600)  # Of work, and not of waiting.
    steps_taken = models.PositiveIntegerField(default=0)
    tokens = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)
    fruitless = models.PositiveIntegerField(default=0)  # Steps in a row that failed.

    class Meta:
        indexes = [models.Index(fields=["avatar", "created_at"], name="goals_in_order")]

    @property
    def is_spent(self) -> bool:
        return self.steps_taken >= self.max_steps or self.tokens >= self.max_tokens or self.seconds >= self.max_seconds


class Step(Record):
    """A node of a goal's tree, and the envelope of whoever does it: task, constraints, evidence and result."""

    class Status(models.TextChoices):
        READY = "ready", pgettext_lazy("step", "Working")
        WAITING = "waiting", pgettext_lazy("step", "Waiting for its parts")
        ASKING = "asking", _("Waiting for a person")
        DONE = "done", _("Done")
        FAILED = "failed", pgettext_lazy("step", "Found nothing")
        CANCELLED = "cancelled", _("Cancelled")

    OPEN = (Status.READY, Status.WAITING, Status.ASKING)

    goal = models.ForeignKey(Goal, models.CASCADE, related_name="steps")
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="children")
    kind = models.CharField(max_length=32)
    status = models.CharField(max_length=16, choices=Status, default=Status.READY)
    who = models.CharField(max_length=200, blank=True)

    task = models.TextField()
    constraints = models.JSONField(default=dict)
    evidence = models.JSONField(default=list)  # Citations, as an answer has them.
    result = models.TextField(blank=True)

    state = models.JSONField(default=dict)  # What its handler keeps between turns, and hands to its parent's.
    question = models.TextField(blank=True)  # For a person.
    reply = models.TextField(null=True)  # noqa: DJ001 (None until they have given one.)
    turn = models.PositiveIntegerField(default=0)
    attempts = models.PositiveIntegerField(default=0)  # At this turn. More than one means that a worker died in it.
    tokens = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)
