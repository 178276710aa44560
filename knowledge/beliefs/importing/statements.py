"""What a named source states, whether in a sheet, a form or a request."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from brainhub.brain.domains import domain_for
from brainhub.brain.models import Domain
from brainhub.tenants.actors import Ability, Actor
from knowledge.beliefs.services.claims import Assertion, claims_add
from knowledge.beliefs.services.sources import authority_set
from knowledge.beliefs.services.verifying import JUDGES
from knowledge.library.models import Source
from knowledge.library.services import sources_named

MAX_SOURCE = 200
MAX_EVIDENCE = 4000
# End users and documents become sources by speaking, never by being named.
NAMED_KINDS = [(kind.value, kind.label) for kind in Source.Kind if kind not in (Source.Kind.USER, Source.Kind.DOCUMENT)]


@dataclass(frozen=True, slots=True)
class Statement:
    """Its texts are clean and within the limits."""

    source: str
    question: str
    values: Sequence[str]
    as_of: datetime | None = None
    evidence: str = ""
    several: bool = False
    judgement: bool = False
    kind: str = ""  # Of its source, if that is new.


def qualified(question: str, *, product: str = "", version: str = "", population: str = "") -> str:
    """A question about one product, version or population is a question of its own."""
    version = f"v{version}" if version[:1].isdigit() else version
    about = ", ".join(filter(None, (product, version, population)))
    return f"{question} ({about})" if about else question


def sources_of_kind(kinds: dict[str, str]) -> dict[str, Source]:
    """By name. Only a new source takes the kind given, so that a claim cannot promote one that has a record."""
    began = timezone.now()
    sources = sources_named(kinds)
    for name, kind in kinds.items():
        if kind and sources[name].created_at >= began:
            sources[name].kind = kind
            sources[name].save(update_fields=["kind"])
    return sources


def statements_add(
    *,
    actor: Actor,
    domain: Domain,
    statements: Sequence[Statement],
    wait: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> Counter[str]:
    """Counts the claims as `claims_add` does."""
    actor.require_tenant_wide(*JUDGES)
    kinds = dict.fromkeys((each.source for each in statements), "")
    with transaction.atomic():
        sources = sources_of_kind(kinds | {each.source: each.kind for each in statements if each.kind})
    ids = {name: source.pk for name, source in sources.items()}
    assertions = (
        Assertion(
            ids[each.source],
            each.question,
            value,
            each.as_of,
            each.evidence,
            several=each.several or len(each.values) > 1,
            judgement=each.judgement,
        )
        for each in statements
        for value in each.values
    )
    return claims_add(actor=actor, domain=domain, assertions=assertions, wait=wait, progress=progress)


@transaction.atomic
def source_introduce(*, actor: Actor, name: str, domain: str, start: float, kind: str = "") -> Source:
    """Gives a source its start, perhaps before it has said anything."""
    actor.require_tenant_wide(Ability.BUILD)
    source = sources_of_kind({name: kind})[name]
    authority_set(actor=actor, source=source, domain=domain_for(domain), start=start)
    return source
