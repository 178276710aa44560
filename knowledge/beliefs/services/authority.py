"""Sources' standing: what the sieve starts from, and what it leaves."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import Count, Q
from django.utils import timezone

from brainhub.brain.domains import domain_for
from brainhub.brain.models import Domain
from brainhub.brain.scopes import lineage
from knowledge.beliefs import bulk
from knowledge.beliefs.domains import root_of, within
from knowledge.beliefs.inheritance import Record, prior_for
from knowledge.beliefs.models import Authority, AuthorityChange, Claim, Ledger
from knowledge.beliefs.sieve import Prior, Profile, profile_from
from knowledge.library.models import Source

STARTS = {Source.Kind.EXPERT: 0.9}
WORTH_RECORDING = 0.005
_STANDING = ("value", "spread", "proven", "consulted", "copies_id", "memo")
_RECORD = ("claims", "right", "wrong", "agreed", "disagreed")


class Family:
    """Some sources' records in all the domains under one root."""

    def __init__(self, domain: Domain, source_ids: Collection[Any]) -> None:
        sources = Source.objects.filter(pk__in=source_ids)
        self.kinds = {str(pk): kind for pk, kind in sources.values_list("pk", "kind")}
        self.rows: dict[str, dict[str, Authority]] = defaultdict(dict)
        rows = Authority.objects.filter(domain__in=within(root_of(domain)), source__in=source_ids)
        for row in rows.select_related("domain"):
            self.rows[str(row.source_id)][row.domain.path] = row

    def prior(self, source: str, path: str) -> Prior:
        records = {
            other: Record(row.start, row.right, row.wrong, row.agreed, row.disagreed)
            for other, row in self.rows[source].items()
        }
        kind = self.kinds[source]
        return prior_for(path, records, start=STARTS.get(Source.Kind(kind)), hearsay=kind == Source.Kind.USER)

    def profile(self, source: str, path: str) -> Profile:
        """As it was last learned, or as it starts where it has said nothing yet."""
        row = self.rows[source].get(path)
        if not row or not row.claims:
            return profile_from(_with_own(self.prior(source, path), row))
        copies = str(row.copies_id) if row.copies_id else None
        return Profile(row.value, row.spread, row.agreed, row.disagreed, row.proven, row.consulted, copies, row.memo)


def _with_own(prior: Prior, row: Authority | None) -> Prior:
    return replace(prior, right=prior.right + row.right, wrong=prior.wrong + row.wrong) if row else prior


def records_count(domain: Domain) -> dict[str, dict[str, Any]]:
    """By source: its claims that count, and how many of those and of its replaced ones were verified either way."""
    counted, replaced = Claim.COUNTED, Q(status=Claim.Status.REPLACED)
    rows = Claim.objects.filter(counted | replaced, belief__domain=domain, belief__judgement=False).values("source")
    counts = rows.annotate(
        claims=Count("pk", filter=counted),
        was_right=Count("belief", distinct=True, filter=counted & Q(right=True)),
        was_wrong=Count("belief", distinct=True, filter=counted & Q(right=False)),
        once_right=Count("belief", distinct=True, filter=replaced & Q(right=True)),
        once_wrong=Count("belief", distinct=True, filter=replaced & Q(right=False)),
    )
    return {str(row.pop("source")): row for row in map(dict, counts)}


def authorities_store(
    family: Family, domain: Domain, profiles: Mapping[str, Profile], counts: Mapping[str, Mapping[str, int]] | None
) -> None:
    """Stores these sources' standing in the domain, and hands it on to the domains that have no claims of theirs."""
    parents = [domain_for(path) for path in lineage(domain.path)[:-1]]
    missing = [
        Authority(source_id=source, domain=each, value=-1)
        for source in family.kinds
        for each in (*parents, domain)
        if each.path not in family.rows[source]
    ]
    for row in Authority.objects.bulk_create(missing, batch_size=2000):
        family.rows[str(row.source_id)][row.domain.path] = row

    changed, moved = [], []
    for source in family.kinds:
        rows = family.rows[source]
        before = {path: _fields(row) for path, row in rows.items()}
        if counts is not None:
            _note_record(rows[domain.path], profiles.get(source), counts.get(source, {}))
        for path, row in rows.items():
            learned = profiles.get(source) if path == domain.path else None
            if path == domain.path and counts is not None and not learned:
                learned = profile_from(_with_own(family.prior(source, path), row))
            _note_standing(row, learned or family.profile(source, path))
            if (fields := _fields(row)) != before[path]:
                changed.append(fields)
            if abs(row.value - before[path]["value"]) >= WORTH_RECORDING:
                moved.append({"authority_id": row.pk, "value": row.value, "spread": row.spread})
    now = timezone.now()
    bulk.update(Authority, changed)
    bulk.insert(AuthorityChange, ({**each, "created_at": now} for each in moved))


def _fields(row: Authority) -> dict:
    return {name: getattr(row, name) for name in ("id", *_STANDING, *_RECORD)}


def _note_record(row: Authority, profile: Profile | None, count: Mapping[str, int]) -> None:
    row.claims = count.get("claims", 0)
    row.right = count.get("was_right", 0) + count.get("once_right", 0)
    row.wrong = count.get("was_wrong", 0) + count.get("once_wrong", 0)
    row.agreed, row.disagreed = (profile.agreed, profile.disagreed) if profile else (0, 0)


def _note_standing(row: Authority, profile: Profile) -> None:
    row.value, row.spread = round(profile.authority, 6), round(profile.spread, 6)
    row.proven, row.consulted, row.memo = profile.proven, profile.consulted, profile.memo
    row.copies_id = UUID(profile.copies) if profile.copies else None


def kin_of(domain: Domain, source_ids: Collection[Any]) -> list[Domain]:
    """The other domains of the family in which any of these sources has claims."""
    rows = Authority.objects.filter(domain__in=within(root_of(domain)), source__in=source_ids, claims__gt=0)
    ledgers = Ledger.objects.filter(domain__in=rows.values("domain")).exclude(domain=domain)
    return [ledger.domain for ledger in ledgers.select_related("domain").order_by("domain__path")]
