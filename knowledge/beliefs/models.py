from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from brainhub.brain.models import Domain, Insight
from brainhub.tenants.models import Record, Tenant, TenantModel
from brainhub.tenants.scope import scoped_tenant_id
from knowledge.library.models import Collection, Document, Source


class Belief(Record):
    """A question in a domain, and what its claims come to."""

    class Status(models.TextChoices):
        HELD = "held", _("Held")
        DOUBTED = "doubted", _("Doubted")
        CONTESTED = "contested", _("Contested")
        WITHDRAWN = "withdrawn", _("Withdrawn")  # Nobody claims anything of it any more.

    domain = models.ForeignKey(Domain, models.RESTRICT, db_index=False, related_name="+")
    # Where it arose between a collection's documents, it is only for the avatars that read them.
    collection = models.ForeignKey(Collection, models.CASCADE, null=True, related_name="+")
    question = models.TextField()
    key = models.CharField(max_length=32)  # A digest of the question's spelling and the collection.
    several = models.BooleanField(default=False)  # More than one value can be true.
    judgement = models.BooleanField(default=False)  # A matter of opinion, where dissent costs nothing.
    truth = models.JSONField(null=True)  # Once verified, the true values by their keys. Empty if none of them is.

    value = models.TextField(default="")  # The likeliest.
    confidence = models.FloatField(default=0)
    status = models.CharField(max_length=16, choices=Status, default=Status.WITHDRAWN)
    firm = models.BooleanField(default=False)  # A claim against it goes to review.
    ranking = models.JSONField(default=list)  # [key, value, probability, held], likeliest first.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["domain", "key"], name="one_belief_a_question")]
        indexes = [models.Index(fields=["domain", "created_at"], name="beliefs_in_order")]

    def __str__(self) -> str:
        return self.question

    @property
    def held_keys(self) -> set[str]:
        return {key for key, _value, _probability, held in self.ranking if held}


class BeliefTerm(TenantModel):
    """One word of a belief's question. A B-tree serves these, as it does the postings of passages."""

    pk = models.CompositePrimaryKey("belief", "term")
    belief = models.ForeignKey(Belief, models.CASCADE, db_index=False, db_constraint=False, related_name="+")
    tenant = models.ForeignKey(Tenant, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+")
    domain = models.ForeignKey(Domain, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+")
    term = models.TextField(db_collation="C")

    class Meta:
        indexes = [models.Index(fields=["domain", "term"], include=["tenant", "belief"], name="beliefs_by_term")]


class OfBelief(TenantModel):
    """Reached through its belief. For a new tenant the planner would take an index on tenants instead, for each row."""

    tenant = models.ForeignKey(
        Tenant, models.CASCADE, default=scoped_tenant_id, editable=False, db_index=False, related_name="+"
    )

    class Meta:
        abstract = True


class Claim(OfBelief):
    """A source says that a question has a value, as of a time."""

    class Status(models.TextChoices):
        ACTIVE = "active", _("Counted")
        CHALLENGE = "challenge", _("In review: against a firm belief")
        IMPLAUSIBLE = "implausible", _("In review: implausible")
        REPLACED = "replaced", _("Replaced by a newer statement")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    IN_REVIEW = (Status.CHALLENGE, Status.IMPLAUSIBLE)
    STANDING = (Status.ACTIVE, *IN_REVIEW)
    # One that denies a verified fact counts against its source while it waits, until a review finds for it.
    COUNTED = models.Q(status=Status.ACTIVE) | models.Q(status=Status.CHALLENGE, right=False)

    belief = models.ForeignKey(Belief, models.CASCADE, related_name="claims")
    source = models.ForeignKey(Source, models.CASCADE, related_name="claims")
    value = models.TextField()
    value_key = models.TextField()
    as_of = models.DateTimeField()
    status = models.CharField(max_length=16, choices=Status, default=Status.ACTIVE)
    right = models.BooleanField(null=True)  # Once its belief is verified. It stays when the claim is replaced.
    evidence = models.TextField(blank=True)  # The words that it was read from, or its file and row.
    document = models.ForeignKey(Document, models.SET_NULL, null=True, db_index=False, related_name="claims")
    start = models.PositiveIntegerField(null=True)  # Where the evidence lies in the document's text.
    end = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["document"], condition=~models.Q(document=None), name="claims_by_document")]


class Turn(OfBelief):
    """A belief took another value or status. Together they say what was believed on any date."""

    belief = models.ForeignKey(Belief, models.CASCADE, related_name="turns")
    value = models.TextField()
    status = models.CharField(max_length=16, choices=Belief.Status)
    confidence = models.FloatField()
    verified = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)


class Ledger(TenantModel):
    """How far a domain's claims have been settled."""

    domain = models.OneToOneField(Domain, models.CASCADE, primary_key=True, related_name="+")
    learned_from = models.PositiveIntegerField(default=0)  # Claims, when authority was last learned.
    changed = models.PositiveIntegerField(default=0)  # Claims added or ended since.
    last_claim = models.BigIntegerField(default=0)  # Those after it have not been looked at.
    memo = models.JSONField(default=dict)


class Authority(TenantModel):
    """A source's standing in a domain."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="authorities")
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="+")
    start = models.FloatField(null=True)  # Set by an admin, for this domain and those beneath it.

    # Its record in this domain itself, without those beneath.
    claims = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    wrong = models.PositiveIntegerField(default=0)
    agreed = models.FloatField(default=0)
    disagreed = models.FloatField(default=0)

    value = models.FloatField(default=0.5)
    spread = models.FloatField(default=0.5)
    proven = models.BooleanField(default=False)
    consulted = models.BooleanField(default=True)
    copies = models.ForeignKey(Source, models.SET_NULL, null=True, related_name="+")
    memo = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "domain"], name="one_authority_a_domain")]


class AuthorityChange(TenantModel):
    authority = models.ForeignKey(Authority, models.CASCADE, related_name="changes")
    value = models.FloatField()
    spread = models.FloatField()
    created_at = models.DateTimeField(default=timezone.now)


class Review(Record):
    """Something for a person to settle: a belief's claims, or a skill that a newer document contradicts."""

    class Kind(models.TextChoices):
        CHALLENGE = "challenge", _("Against a firm belief")
        IMPLAUSIBLE = "implausible", _("Implausible")
        CONTESTED = "contested", _("Sources disagree")
        SKILL = "skill", _("A document contradicts a skill")

    class Decision(models.TextChoices):
        TRUE = "true", _("Settled")
        CHANGED = "changed", _("It has changed")  # The others were right in their time.
        JUDGEMENT = "judgement", _("A matter of judgement")
        SKILL = "skill", _("The skill stands")
        DOCUMENT = "document", _("The document is right")

    kind = models.CharField(max_length=16, choices=Kind)
    belief = models.ForeignKey(Belief, models.CASCADE, null=True, related_name="reviews")
    skill = models.ForeignKey(Insight, models.CASCADE, null=True, related_name="+")
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="+")
    about = models.JSONField(default=dict)  # For a skill: the two statements that differ.
    decision = models.CharField(max_length=16, choices=Decision, blank=True)  # Empty while it is open.
    decided_at = models.DateTimeField(null=True)
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    before = models.JSONField(default=dict)  # What an undo puts back.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["belief"], condition=models.Q(decision=""), name="one_open_review")
        ]
