"""Giving a source a start, and removing it."""

from django.db import transaction
from django.utils import timezone

from brainhub.brain.models import Domain
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from knowledge.beliefs.domains import settling
from knowledge.beliefs.models import Authority, Claim
from knowledge.beliefs.services.claims import claims_withdraw
from knowledge.beliefs.services.settling import beliefs_settle
from knowledge.library.models import Source


def authority_set(*, actor: Actor, source: Source, domain: Domain, start: float | None) -> None:
    """Its starting value in the domain and beneath it, which its record then moves. None takes it away."""
    actor.require_tenant_wide(Ability.BUILD)
    with settling(domain):
        Authority.objects.update_or_create(source=source, domain=domain, defaults={"start": start})
        beliefs_settle(domain, [], graded=True)
        emit("source.started", subject=source, actor=actor, domain=domain.path, start=start)


@transaction.atomic
def source_remove(*, actor: Actor, source: Source) -> int:
    """Withdraws its claims, and counts them. Its name stays in the history of what was believed."""
    actor.require_tenant_wide(Ability.BUILD)
    count = claims_withdraw(claims=Claim.objects.filter(source=source))
    Source.objects.filter(pk=source.pk).update(removed_at=timezone.now())
    emit("source.removed", subject=source, actor=actor, claims=count)
    return count
