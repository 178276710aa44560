"""Sources, and their standing by domain."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Prefetch, Q, QuerySet
from django.shortcuts import get_object_or_404

from brainhub.tenants.actors import Actor
from knowledge.beliefs.models import Authority, AuthorityChange
from knowledge.beliefs.selectors.beliefs import READERS, domain_ids
from knowledge.library.models import Document, Source


@dataclass(frozen=True, slots=True)
class Standing:
    """A source in one domain. Its record includes the domains beneath."""

    domain: str
    authority: float
    uncertainty: float
    start: float | None
    claims: int
    right: int
    wrong: int
    proven: bool
    consulted: bool
    copies: Source | None


def named_sources() -> QuerySet[Source]:
    """With all that `name_of` reads."""
    return Source.objects.select_related("end_user__user")


def name_of(source: Source) -> str:
    """An end user's source goes by that user's name."""
    return str(source.end_user or source.name)


def _with_standing(actor: Actor) -> QuerySet[Source]:
    actor.require_tenant_wide(*READERS)
    rows = Authority.objects.prefetch_related("domain", Prefetch("copies", named_sources()))
    return named_sources().prefetch_related(Prefetch("authorities", rows))


def source_list(*, actor: Actor, domain: str = "", kind: str = "", q: str = "") -> QuerySet[Source]:
    sources = _with_standing(actor).filter(removed_at=None)
    if domain:
        ids = domain_ids(domain)
        claiming = Authority.objects.filter(domain__in=ids).values("source")
        publishing = Document.objects.filter(collection__domain__in=ids).values("source")
        sources = sources.filter(Q(pk__in=claiming) | Q(pk__in=publishing))
    if q:
        users = Q(end_user__name__icontains=q) | Q(end_user__user__email__icontains=q)
        sources = sources.filter(Q(name__icontains=q) | users)
    return sources.filter(kind=kind) if kind else sources


def source_get(*, actor: Actor, source_id: UUID, removed: bool = False) -> Source:
    """`removed` finds one that has been removed too, since histories still name it."""
    return get_object_or_404(_with_standing(actor) if removed else source_list(actor=actor), pk=source_id)


def standings_of(source: Source) -> list[Standing]:
    rows = sorted(source.authorities.all(), key=lambda row: row.domain.path)
    standings = []
    for row in rows:
        beneath = [each for each in rows if f"{each.domain.path}/".startswith(f"{row.domain.path}/")]
        record = {name: sum(getattr(each, name) for each in beneath) for name in ("claims", "right", "wrong")}
        standings.append(
            Standing(
                row.domain.path,
                row.value,
                row.spread,
                row.start,
                proven=row.proven,
                consulted=row.consulted,
                copies=row.copies,
                **record,
            )
        )
    return standings


def documents_of(source: Source) -> QuerySet[Document]:
    """Newest first. A document that speaks for itself shares its id with its source."""
    return Document.objects.filter(Q(source=source) | Q(pk=source.pk)).only("title").order_by("-created_at")


def change_list(*, source: Source, domain: str = "") -> QuerySet[AuthorityChange]:
    changes = AuthorityChange.objects.filter(authority__source=source).select_related("authority__domain")
    return changes.filter(authority__domain__in=domain_ids(domain)) if domain else changes
