from django.db import models
from django.utils.translation import pgettext_lazy

from avatars.profiles.models import Avatar
from avatars.teams.models.goals import Goal
from brainhub.tenants.models import Record


class Note(Record):
    """A text in the workspace of an avatar or a team."""

    class Area(models.TextChoices):
        READ_ONLY = "read_only", pgettext_lazy("area", "Read-only")
        SHARED = "shared", pgettext_lazy("area", "Shared")
        PRIVATE = "private", pgettext_lazy("area", "Private")
        OUTPUT = "output", pgettext_lazy("area", "Output")

    avatar = models.ForeignKey(Avatar, models.CASCADE, related_name="+")  # Whose workspace it is in.
    area = models.CharField(max_length=16, choices=Area)
    member = models.ForeignKey(Avatar, models.CASCADE, null=True, related_name="+")  # Whose private note it is.
    goal = models.ForeignKey(Goal, models.CASCADE, null=True, related_name="notes")  # It goes with the goal's end user.
    title = models.TextField()
    key = models.CharField(max_length=32)  # Equal for titles that ask the same.
    text = models.TextField()
    citations = models.JSONField(default=list)
    grounds = models.JSONField(default=dict)  # What must still stand for it to be used again.
    version = models.PositiveIntegerField(default=1)

    class Meta:
        indexes = [models.Index(fields=["avatar", "key"], name="notes_by_question")]
