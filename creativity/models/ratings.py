from django.db import models

from brainhub.tenants.models import EndUser, Record
from creativity.models.ideas import Idea


class Rating(Record):
    """One person's judgement of one idea, or one language model's. Each mark is from 1 to 5."""

    idea = models.ForeignKey(Idea, models.CASCADE, related_name="ratings")
    rater = models.ForeignKey(EndUser, models.CASCADE, null=True, related_name="+")
    model = models.CharField(max_length=200, blank=True)  # In place of a rater.
    novelty = models.PositiveSmallIntegerField()
    usefulness = models.PositiveSmallIntegerField()
    feasibility = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["idea", "rater", "model"], nulls_distinct=False, name="one_rating_a_rater")
        ]
