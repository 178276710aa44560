"""What search keeps of each passage. All of it can be rebuilt from the passages."""

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import OpClass
from django.db import models
from django.db.models.functions import Cast
from pgvector.django import HalfVectorField, HnswIndex

from brainhub.tenants.models import Tenant, TenantModel
from knowledge.library.models.documents import Collection, Passage

# An HNSW index serves one size of vector. Those of any other size are scanned exactly.
INDEXED_DIMENSIONS = (384, 768, 1024)


class PassageWording(TenantModel):
    """A passage's sentences and their terms, kept so that no question has to work them out again."""

    passage = models.OneToOneField(Passage, models.CASCADE, primary_key=True, related_name="wording")
    spans = ArrayField(ArrayField(models.IntegerField(), size=2))
    lines = ArrayField(models.TextField())
    heading = models.TextField()
    outline = models.TextField()
    opens_section = models.BooleanField()


class PassageVector(TenantModel):
    """A passage's meaning to one encoder. Another encoder's rows can stand beside these."""

    passage = models.ForeignKey(Passage, models.CASCADE, db_index=False, related_name="vectors")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    encoder = models.CharField(max_length=200)
    dimensions = models.PositiveSmallIntegerField()
    vector = HalfVectorField()
    parts = models.BinaryField()  # Little-endian float16 rows: the heading's vector, then each sentence's.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["passage", "encoder"], name="one_vector_an_encoder")]
        indexes = [
            HnswIndex(
                OpClass(Cast("vector", HalfVectorField(dimensions=size)), name="halfvec_ip_ops"),
                name=f"passages_by_meaning_{size}",
                condition=models.Q(dimensions=size),
            )
            for size in INDEXED_DIMENSIONS
        ]


class Posting(TenantModel):
    """One term in one passage. A B-tree serves these, since row-level security keeps PostgreSQL from using GIN."""

    # Every passage holds this term, so its postings count and measure the collection.
    EVERY_PASSAGE = "*"

    # A passage has hundreds of these rows and they go when it does, so its keys carry no checks or extra indexes.
    pk = models.CompositePrimaryKey("passage", "term")
    passage = models.ForeignKey(Passage, models.CASCADE, db_index=False, db_constraint=False, related_name="+")
    tenant = models.ForeignKey(Tenant, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+")
    collection = models.ForeignKey(Collection, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+")
    term = models.TextField(db_collation="C")
    frequency = models.IntegerField()
    length = models.IntegerField()  # Of the passage, in terms.
    draw = models.FloatField()  # Uniform in 0..1, so a term's lowest draws are a fair sample of its postings.

    class Meta:
        indexes = [
            models.Index(
                fields=["collection", "term", "draw"],
                include=["tenant", "passage", "frequency", "length"],
                name="postings_by_term",
            )
        ]
