"""Sources: finding them by name, giving them a start, and removing them."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from brainhub.brain.models import Domain
from brainhub.language.text import normalize
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from knowledge.beliefs.domains import settling
from knowledge.beliefs.models import Authority, Claim
from knowledge.beliefs.services.claims import claims_withdraw
from knowledge.beliefs.services.settling import beliefs_settle
from knowledge.library.models import Source


def sources_named(names: Iterable[str]) -> dict[str, Source]:
    """By the names given, in any letter case. A source exists from its first mention, and returns with its next."""
    wanted = {name: normalize(name) for name in names}

    def known() -> dict[str, Source]:
        named = Source.objects.exclude(kind__in=(Source.Kind.USER, Source.Kind.DOCUMENT)).order_by("-created_at")
        return {normalize(source.name): source for source in named}

    sources = known()
    if new := {key: name for name, key in reversed(wanted.items()) if key not in sources}:
        Source.objects.bulk_create((Source(name=name) for name in sorted(new.values())), 2000, ignore_conflicts=True)
        sources = {normalize(each.name): each for each in Source.objects.filter(name__in=new.values())} | known()
    found = {name: sources[key] for name, key in wanted.items()}
    Source.objects.filter(pk__in=[each.pk for each in found.values() if each.removed_at]).update(removed_at=None)
    return found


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
