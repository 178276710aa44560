"""What turned out true, and the decisions of reviews, which say the same and can be undone."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import BooleanField
from django.db.models.expressions import RawSQL
from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.brain.models import Domain
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from knowledge.beliefs import bulk
from knowledge.beliefs.domains import settling
from knowledge.beliefs.models import Belief, Claim, Review
from knowledge.beliefs.services.claims import belief_key, beliefs_for
from knowledge.beliefs.services.settling import beliefs_settle
from knowledge.beliefs.values import value_key

JUDGES = (Ability.TEACH, Ability.BUILD)


def facts_verify(*, actor: Actor, domain: Domain, facts: Iterable[tuple[str, str]], wait: bool = False) -> int:
    """Takes (question, value) pairs, and counts the questions. One that comes twice has several true values."""
    actor.require_tenant_wide(*JUDGES)
    questions: dict[str, tuple[str, UUID | None]] = {}
    truths = defaultdict[str, dict[str, str]](dict)
    of_documents = defaultdict(list)
    written = Belief.objects.filter(domain=domain, collection__isnull=False).exclude(status=Belief.Status.WITHDRAWN)
    for question, collection_id in written.values_list("question", "collection"):
        of_documents[belief_key(question)].append(collection_id)
    shared = set(Belief.objects.filter(domain=domain, key__in=of_documents).values_list("key", flat=True))
    for question, value in facts:
        # Where only documents have raised the question, it is theirs that is settled.
        places = of_documents.get(plain := belief_key(question), [])
        for place in [*places, None] if plain in shared or not places else places:
            questions.setdefault(key := belief_key(question, place), (question, place))
            truths[key].setdefault(value_key(value), value)
    with settling(domain):
        touched = []
        for batch in bulk.batches(questions.items()):
            beliefs = beliefs_for(domain, dict(batch))
            rows = [
                {
                    "id": each.pk,
                    "truth": truths[key],
                    "several": each.several or len(truths[key]) > 1,
                    "judgement": False,
                }
                for key, each in beliefs.items()
            ]
            bulk.update(Belief, rows)
            _grade([each.pk for each in beliefs.values()])
            touched += [each.pk for each in beliefs.values()]
        beliefs_settle(domain, touched, graded=True, wait=wait)
        emit("belief.verified", subject=domain, actor=actor, name=domain.path, count=len(touched))
    return len(touched)


def _grade(belief_ids: Collection[UUID]) -> None:
    """Lets in what waited for review, and marks each standing claim right or wrong."""
    true = "(SELECT truth -> value_key IS NOT NULL FROM beliefs_belief WHERE id = belief_id AND truth IS NOT NULL)"
    standing = Claim.objects.filter(belief__in=belief_ids, status__in=Claim.STANDING)
    standing.update(status=Claim.Status.ACTIVE, right=RawSQL(true, [], output_field=BooleanField()))


def belief_decide(*, actor: Actor, belief: Belief, decision: str, values: Sequence[str] = ()) -> Review:
    """Settles a belief, whether or not it is in review, and gives the review by which that can be undone.

    `true` takes the true values: none if all that were claimed are false. `changed` does too, but blames nobody.
    """
    actor.require_tenant_wide(*JUDGES)
    if decision not in (Review.Decision.TRUE, Review.Decision.CHANGED, Review.Decision.JUDGEMENT):
        raise ValidationError({"decision": _("Choose “true”, “changed” or “judgement”.")})
    with settling(belief.domain):
        belief.refresh_from_db()
        review = belief.reviews.filter(decision="").first() or Review(belief=belief, kind=Review.Kind.CONTESTED)
        standing, now = belief.claims.filter(status__in=Claim.STANDING), timezone.now()
        review.before = {
            "belief": {"truth": belief.truth, "several": belief.several, "judgement": belief.judgement},
            "claims": list(standing.values("id", "status", "right")),
        }
        review.decision, review.decided_at, review.decided_by_id = decision, now, actor.user_id
        review.about = {"values": list(values)}
        review.save()

        belief.judgement = decision == Review.Decision.JUDGEMENT
        belief.truth = None if belief.judgement else {value_key(value): value for value in values}
        belief.several |= len(belief.truth or ()) > 1
        belief.save(update_fields=["truth", "several", "judgement"])
        if decision == Review.Decision.CHANGED:
            standing.exclude(value_key__in=belief.truth or ()).update(status=Claim.Status.REPLACED, ended_at=now)
        _grade([belief.pk])
        beliefs_settle(belief.domain, [belief.pk], graded=True)
        emit("review.decided", subject=review, actor=actor, name=belief.domain.path, decision=decision)
    return review


def review_decide(*, actor: Actor, review: Review, decision: str, values: Sequence[str] = ()) -> Review:
    """For the review of a belief. Refused where someone else has just decided it."""
    belief = Belief.objects.get(reviews=review)
    with settling(belief.domain):
        if not Review.objects.filter(pk=review.pk, decision="").exists():
            raise ValidationError(_("This has been settled already."))
        return belief_decide(actor=actor, belief=belief, decision=decision, values=values)


def review_undo(*, actor: Actor, review: Review) -> None:
    """Puts a belief and its claims back as they were. Harmless to repeat."""
    actor.require_tenant_wide(*JUDGES)
    belief = Belief.objects.get(reviews=review)
    with settling(belief.domain):
        if not (decided := belief.reviews.filter(pk=review.pk).exclude(decision="").first()):
            return
        belief.refresh_from_db()
        truth = {value_key(value) for value in decided.about["values"]}
        if belief.reviews.filter(decided_at__gt=decided.decided_at).exists() or truth != set(belief.truth or ()):
            raise ValidationError(_("This belief has been settled again since. Undo or change that instead."))
        Belief.objects.filter(pk=belief.pk).update(**decided.before["belief"])
        _grade([belief.pk])  # Those that came since were graded by the decision.
        touched = belief.claims.filter(status=Claim.Status.ACTIVE) | belief.claims.filter(
            status=Claim.Status.REPLACED, ended_at=decided.decided_at
        )
        still = set(touched.values_list("pk", flat=True))
        bulk.update(Claim, ({**row, "ended_at": None} for row in decided.before["claims"] if row["id"] in still))
        belief.reviews.filter(decision="").delete()
        Review.objects.filter(pk=review.pk).update(decision="", decided_at=None, decided_by=None, about={}, before={})
        beliefs_settle(belief.domain, [belief.pk], graded=True)
        emit("review.undone", subject=review, actor=actor, name=belief.domain.path)
