from django.db import models

from brainhub.tenants.models import Record


class Domain(Record):
    """A field of knowledge, named by a path such as `medicine/tcm`."""

    path = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "path"], name="one_domain_a_path")]

    def __str__(self) -> str:
        return self.path


class Mind(Record):
    """The central brain, which has no domain, or one avatar's own."""

    name = models.CharField(max_length=100)
    domain = models.ForeignKey(Domain, models.RESTRICT, null=True, related_name="minds")
    mission = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant"], condition=models.Q(domain=None), name="one_brain")]

    def __str__(self) -> str:
        return self.name
