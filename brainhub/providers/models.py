from django.db import models

from brainhub.tenants.models import Record, TenantModel


class Provider(Record):
    """The tenant's own language model, which comes before the installation's."""

    url = models.CharField(max_length=500)
    model = models.CharField(max_length=200)
    sealed_key = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant"], name="one_provider_a_tenant")]


class Usage(TenantModel):
    """A day's calls for one purpose."""

    day = models.DateField()
    purpose = models.CharField(max_length=64)
    calls = models.PositiveIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)
    estimates = models.PositiveIntegerField(default=0)  # Calls whose tokens the provider did not count.
    prompt_tokens = models.PositiveBigIntegerField(default=0)
    completion_tokens = models.PositiveBigIntegerField(default=0)
    reserved_tokens = models.PositiveBigIntegerField(default=0)  # For calls under way, against the plan's quota.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "day", "purpose"], name="one_usage_a_day")]
