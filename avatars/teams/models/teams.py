from django.db import models
from django.utils.translation import gettext_lazy as _

from avatars.profiles.models import Avatar
from brainhub.tenants.models import Record, TenantModel


class Team(Record):
    """An avatar with the same id fronts it, so a team has every door, setting and boundary that an avatar has."""

    class Pattern(models.TextChoices):
        ROUTE = "route", _("Route")
        PANEL = "panel", _("Panel")
        DEBATE = "debate", _("Debate")
        REVIEW = "review", _("Review")
        MANAGER = "manager", _("Manager")

    front = models.OneToOneField(Avatar, models.CASCADE, related_name="team")
    members: models.ManyToManyField = models.ManyToManyField(Avatar, through="Seat", related_name="teams")
    pattern = models.CharField(max_length=16, choices=Pattern)
    budget = models.PositiveSmallIntegerField(default=4)  # Of members in a chain of hand-offs, or of a debate's rounds.
    shares_context = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.front.name


class Seat(TenantModel):
    team = models.ForeignKey(Team, models.CASCADE, related_name="seats")
    avatar = models.ForeignKey(Avatar, models.CASCADE, related_name="seats")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["team", "avatar"], name="one_seat")]
