import uuid
from datetime import datetime, timedelta, timezone

from django.contrib.postgres.indexes import OpClass
from django.db import models
from django.db.models.functions import Cast
from pgvector.django import HalfVectorField, HnswIndex

from avatars.memory.models.base import Remembered
from brainhub.tenants.models import EndUser, Tenant, TenantModel
from knowledge.library.models.index import INDEXED_DIMENSIONS

# A memory's first episodes are compared one by one, so an ordinary user's turns never pay for an HNSW insert.
SCANNED_EPISODES = 1500


class Episode(Remembered):
    """What was said, and when."""

    message_id = models.CharField(max_length=255)  # A message's here, or the partner's own.
    speaker = models.CharField(max_length=255)
    text = models.TextField()
    at = models.DateTimeField()
    utc_offset = models.SmallIntegerField(default=0)  # In minutes, where it was said.

    memory = models.UUIDField(default=uuid.uuid4)  # Its owner in one column; see `Owner.memory`.
    position = models.IntegerField(default=1)  # In its memory. Turns said at the same moment may share one.
    opening = models.IntegerField(default=1)  # The position at which its sitting began.
    follows_question = models.BooleanField(default=False)
    tells_time = models.BooleanField(default=False)
    encoder = models.CharField(max_length=200, default="")
    dimensions = models.PositiveSmallIntegerField(default=0)
    vector = HalfVectorField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["memory", "message_id"], name="one_episode_a_message")]
        indexes = [
            models.Index(fields=["memory", "position"], name="episodes_in_order"),
            *(
                HnswIndex(
                    OpClass(Cast("vector", HalfVectorField(dimensions=size)), name="halfvec_ip_ops"),
                    name=f"episodes_by_meaning_{size}",
                    condition=models.Q(dimensions=size, position__gt=SCANNED_EPISODES),
                )
                for size in INDEXED_DIMENSIONS
            ),
        ]

    @property
    def local_time(self) -> datetime:
        """When it was said, by the speaker's clock."""
        return self.at.astimezone(timezone(timedelta(minutes=self.utc_offset)))


class EpisodeTerm(TenantModel):
    """One term in one episode. A B-tree serves these, since row-level security keeps PostgreSQL from using GIN."""

    pk = models.CompositePrimaryKey("episode", "term")
    episode = models.ForeignKey(Episode, models.CASCADE, db_index=False, db_constraint=False, related_name="+")
    end_user = models.ForeignKey(EndUser, models.CASCADE, db_index=False, db_constraint=False, related_name="+")
    tenant = models.ForeignKey(Tenant, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+")
    memory = models.UUIDField()
    term = models.TextField(db_collation="C")
    position = models.IntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["end_user", "memory", "term", "position"], include=["tenant"], name="episodes_by_term")
        ]


class Arrival(Remembered):
    """Imported messages that wait for their job."""

    messages = models.JSONField()
