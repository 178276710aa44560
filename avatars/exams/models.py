from django.db import models

from avatars.profiles.models import Avatar
from brainhub.brain.models import Experience
from brainhub.tenants.models import Record, TenantModel


class Question(Record):
    """One question of an avatar's test set."""

    avatar = models.ForeignKey(Avatar, models.CASCADE, related_name="+")
    text = models.TextField()
    key = models.CharField(max_length=32)  # Equal for questions that differ only in spelling.
    expected = models.TextField(blank=True)  # What the answer must say. Empty where there must be none.
    experience = models.ForeignKey(Experience, models.CASCADE, null=True, related_name="+")  # Whose words these are.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["avatar", "key"], name="one_test_a_question")]


class Run(Record):
    avatar = models.ForeignKey(Avatar, models.CASCADE, related_name="+")
    finished_at = models.DateTimeField(null=True)


class Result(TenantModel):
    run = models.ForeignKey(Run, models.CASCADE, related_name="results")
    question = models.ForeignKey(Question, models.CASCADE, related_name="results")
    status = models.CharField(max_length=16, choices=Experience.Status)
    answer = models.TextField()
    passed = models.BooleanField()
    passed_before = models.BooleanField(null=True)  # In the run before. None if it was not in that.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "question"], name="one_result_a_question")]
