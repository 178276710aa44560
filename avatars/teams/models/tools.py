from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from brainhub.tenants.models import Record


class Tool(Record):
    """Something outside that an admin has registered, and that a goal's step may call by its name."""

    class Kind(models.TextChoices):
        HTTP = "http", _("HTTP endpoint")
        MCP = "mcp", _("MCP server")

    name = models.CharField(max_length=64)
    description = models.CharField(max_length=500, blank=True)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.HTTP)
    url = models.CharField(max_length=500)
    remote_name = models.CharField(max_length=128, blank=True)  # Which of an MCP server's tools, if named otherwise.
    argument = models.CharField(max_length=64, default="input")  # The field that plain words are sent in.
    sealed_secret = models.TextField(blank=True)
    has_effects = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint("tenant", Lower("name"), name="one_tool_of_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def has_secret(self) -> bool:
        return bool(self.sealed_secret)
