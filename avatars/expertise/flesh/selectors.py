"""Cases, their uploads and their authors, as the pages and the API show them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import RawSQL
from django.db.models.fields import BooleanField
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from avatars.expertise.models import Case, Expertise, Upload
from avatars.expertise.selectors import case_list, cases_learned, expert_name, expertise_get, skeleton_get
from avatars.expertise.vocabulary import Role, Unreadable, Vocabulary, fold
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS
from brainhub.events.models import Job
from brainhub.tenants.actors import Actor

# Its outcomes, and the findings that it does not deny.
MENTIONS = """EXISTS (SELECT FROM jsonb_each_text(findings || outcomes)
    WHERE value <> 'false' AND strpos(lower(key || ' ' || value), lower(%s)) > 0)"""


def vocabulary_get(*, actor: Actor, avatar: Avatar) -> Vocabulary:
    return skeleton_get(expertise_get(actor=actor, avatar=avatar)).vocabulary


def case_get(*, actor: Actor, avatar: Avatar, case_id: int) -> Case:
    return get_object_or_404(case_list(actor=actor, avatar=avatar), pk=case_id)


def cases_matching(
    *,
    actor: Actor,
    avatar: Avatar,
    status: str = "",
    origin: str = "",
    author: str = "",
    upload: UUID | None = None,
    q: str = "",
) -> QuerySet[Case]:
    """Those in use, unless another status is asked for."""
    exact = {"status": status or Case.Status.ACTIVE, "origin": origin, "author": author, "upload": upload}
    cases = case_list(actor=actor, avatar=avatar).filter(**{name: value for name, value in exact.items() if value})
    if not q:
        return cases
    return cases.filter(Q(RawSQL(MENTIONS, [q], BooleanField())) | Q(reference__icontains=q) | Q(record__icontains=q))


def values_of(case: Case, vocabulary: Vocabulary) -> tuple[dict[str, Any], dict[str, Any]]:
    """Its findings and outcomes in today's roles, kinds and units. A value that does not fit them stays as stored."""
    findings: dict[str, Any] = {}
    outcomes: dict[str, Any] = {}
    stored: Mapping[str, Any] = case.findings | case.outcomes
    for term in vocabulary:
        if term.name in stored:
            side = outcomes if term.role == Role.OUTCOME else findings
            try:
                side[term.name] = term.read(stored[term.name])
            except Unreadable:
                side[term.name] = stored[term.name]
    for name in sorted(stored.keys() - findings.keys() - outcomes.keys()):
        (outcomes if name in case.outcomes else findings)[name] = stored[name]
    return findings, outcomes


def upload_list(*, actor: Actor, avatar: Avatar) -> QuerySet[Upload]:
    actor.require(*INSIDERS)
    kept = Case.objects.filter(upload=OuterRef("pk")).exclude(status=Case.Status.SET_ASIDE)
    running = Job.objects.filter(subject=OuterRef("pk"), finished_at=None).values("progress")[:1]
    uploads = Upload.objects.filter(avatar=avatar).defer("content")
    return uploads.annotate(in_use=Exists(kept), progress=Subquery(running))


@dataclass(frozen=True, slots=True)
class Author:
    name: str  # Empty for the cases that name none.
    cases: int
    learned: bool


@dataclass(frozen=True, slots=True)
class Authorship:
    expert: str
    pooled: bool
    authors: list[Author]  # Most cases first.

    @property
    def learned(self) -> int:
        return sum(author.cases for author in self.authors if author.learned)

    @property
    def warning(self) -> str:
        people = {fold(author.name or self.expert) for author in self.authors if author.learned}
        if self.authors and not people:
            message = _("None of these cases is by %(expert)s, so it learns from none. Choose whose cases count.")
            return message % {"expert": self.expert}
        if len(people) > 1 and (self.pooled or not self.expert):
            message = _("It learns from %(count)d authors together, so it is an average of them and a replica of none.")
            return message % {"count": len(people)}
        return ""


def authorship_of(expertise: Expertise) -> Authorship:
    learned = set(cases_learned(expertise).values_list("author", flat=True).distinct())
    cases = Case.objects.filter(avatar=expertise.avatar_id, status=Case.Status.ACTIVE)
    counts = cases.values_list("author").annotate(count=Count("pk")).order_by("-count", "author")
    authors = [Author(name, count, name in learned) for name, count in counts]
    return Authorship(expert_name(expertise), expertise.pooled, authors)
