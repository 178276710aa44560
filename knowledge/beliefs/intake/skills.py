"""A newer document that contradicts a skill sends it to review, and a person says which is right."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from uuid import UUID

from django.core.exceptions import ValidationError
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.brain.growth.forgetting import holding_forget, holding_restore
from brainhub.brain.minds import changing
from brainhub.brain.models import Holding, Layer
from brainhub.tenants.actors import Actor
from brainhub.tenants.journal import emit
from knowledge.beliefs.intake.candidates import Said
from knowledge.beliefs.models import Review
from knowledge.beliefs.services.verifying import JUDGES
from knowledge.beliefs.statements import Statement, statements_of, weigh
from knowledge.beliefs.statements.reading import CONTRASTS, Context
from knowledge.library.models import Document

UNDO_WITHIN = timedelta(minutes=15)
MAX_SKILLS = 4000  # The newest.
MAX_ALIKE = 200


def skill_reviews_open(*, document: Document, new: Sequence[Said], mind_ids: Collection[UUID]) -> None:
    """One review for each skill of these minds that is older than the document and differs from it."""
    held = Holding.objects.filter(mind__in=mind_ids, status__in=Holding.IN_USE, insight__layer=Layer.SKILL)
    held = held.filter(version__created_at__lte=document.created_at).exclude(insight__expires_at__lte=timezone.now())
    skills = held.order_by("-created_at").values_list("insight", "mind", "version__name", "version__text")
    naming = defaultdict(list)
    for said in new:
        for concept in said.statement.concepts | said.statement.context.concepts:
            naming[concept].append(said)
    for skill_id, mind_id, name, text in skills[:MAX_SKILLS]:
        pairs = ((taught, said) for taught in _taught(name, text) for said in naming[taught.lead][:MAX_ALIKE])
        results = [(result, said) for taught, said in pairs if (result := weigh(taught, said.statement))]
        # Where the document also says what the skill says, its other value is for some other case.
        confirmed = {result.question for result, _said in results if not result.conflicts}
        for result, said in results:
            if result.conflicts and result.question not in confirmed:
                about = {"skill": result.sentence_a, "document": result.sentence_b, "mind": str(mind_id)}
                about_place = {**about, "start": said.start, "end": said.end}
                review = Review.objects.create(
                    kind=Review.Kind.SKILL, skill_id=skill_id, document=document, about=about_place
                )
                emit("review.opened", subject=review, name=name, mind=mind_id)
                break


@lru_cache(maxsize=MAX_SKILLS)
def _taught(name: str, text: str) -> list[Statement]:
    """A skill is named in a user's words, of which only codes, years and groups of people narrow its reply."""
    return [
        replace(
            each, context=Context(frozenset(one for one in each.context.concepts if ":" in one or one in CONTRASTS))
        )
        for each in statements_of(text, (name,))
    ]


@changing()
def skill_review_decide(*, actor: Actor, review: Review, decision: str) -> Review:
    """`skill` keeps the skill. `document` archives it in that mind, so that the document answers."""
    actor.require_tenant_wide(*JUDGES)
    if decision not in (Review.Decision.SKILL, Review.Decision.DOCUMENT):
        raise ValidationError({"decision": _("Choose “skill” or “document”.")})
    review = get_object_or_404(Review.objects.select_for_update(), pk=review.pk, kind=Review.Kind.SKILL)
    if review.decision:
        raise ValidationError(_("This has been settled already."))
    held = Holding.objects.filter(insight=review.skill_id, mind=review.about["mind"], status__in=Holding.IN_USE)
    if decision == Review.Decision.DOCUMENT and (holding := held.first()):
        holding_forget(actor=actor, holding=holding)
        review.before = {"archived": str(holding.pk)}
    review.decision, review.decided_at, review.decided_by_id = decision, timezone.now(), actor.user_id
    review.save()
    emit("review.decided", subject=review, actor=actor, decision=decision)
    return review


@changing()
def skill_review_undo(*, actor: Actor, review: Review) -> None:
    """Opens the review again, and restores the skill if the decision archived it. Harmless to repeat."""
    actor.require_tenant_wide(*JUDGES)
    review = get_object_or_404(Review.objects.select_for_update(), pk=review.pk, kind=Review.Kind.SKILL)
    if not review.decided_at:
        return
    if timezone.now() - review.decided_at > UNDO_WITHIN:
        raise ValidationError(_("It is too late to undo this. Archive or restore the skill on its own page."))
    if holding := Holding.objects.filter(pk=review.before.get("archived"), status=Holding.Status.ARCHIVED).first():
        holding_restore(actor=actor, holding=holding)
    Review.objects.filter(pk=review.pk).update(decision="", decided_at=None, decided_by=None, before={})
    emit("review.undone", subject=review, actor=actor)
