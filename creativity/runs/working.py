"""A run from start to end. Begun again after a worker's death, it goes on from the attempts that are left."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from typing import Any, cast
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from brainhub.events.queue import jobs_enqueue
from brainhub.language.encoders import default_encoder
from creativity.inventing import conjectures, within
from creativity.inventing.focusing import focused
from creativity.maps.atlas import Atlas, Charted, Outline, encoder_of
from creativity.models import Attempt, Idea, Run
from creativity.runs.colliding import attempt_settle, most_promising
from creativity.runs.proposing import idea_word
from creativity.runs.services import run_end
from creativity.runs.verifying import Verifier
from creativity.shapes import Alignment, Conjecture, Excerpt, Map, Pairing
from knowledge.beliefs.answering.passages import passages_search
from knowledge.library.models import Document
from knowledge.library.search.entries import STORED_FLOAT

ATTEMPT_JOB = "ideas.attempt"
MOST_KEPT = 6
WORTH_TELLING = 0.55  # As a part of the best idea's relevance.
PASSAGES_READ = 3
UNALIGNED = Alignment((), 0, 0, 0)


def run_work(run: Run, progress: Callable[[float], None] = lambda _share: None) -> None:
    if run.status != Run.Status.RUNNING:
        return
    atlas = Atlas(run.avatar, public=run.public)
    others = most_promising(run, atlas)
    target = atlas.load(cast(UUID, run.avatar.mind.domain_id), encoded=bool(others))
    verifier = Verifier(run, target.map)
    if verifier.boundary_of(run.problem):
        run_end(run.pk, Run.Status.DONE, note=_("This avatar does not speak about that subject."))
        return
    attempts = _attempts(run, others)
    # Other workers take pairs too. This one does what they have not begun, and only then waits for them.
    for done, attempt in enumerate(attempts, 1):
        attempt_settle(attempt.pk, atlas=atlas)
        progress(done / (len(attempts) + 1))
    for attempt in run.attempts.filter(status=Attempt.Status.WAITING):
        attempt_settle(attempt.pk, atlas=atlas, wait=True)

    collided = list(run.attempts.filter(status=Attempt.Status.COLLIDED).select_related("collision"))
    ideas = list(_Inventor(run, atlas, target, verifier).ideas(collided)) if collided else []
    with transaction.atomic():
        ideas = _still_cited(ideas)
        if run_end(run.pk, Run.Status.DONE, note=_why_none(ideas, tried=bool(attempts), collided=bool(collided))):
            Idea.objects.bulk_create(ideas)


@transaction.atomic
def _attempts(run: Run, others: Sequence[Outline]) -> list[Attempt]:
    is_running = Run.objects.select_for_update().filter(pk=run.pk, status=Run.Status.RUNNING).exists()
    if (attempts := list(run.attempts.all())) or not is_running:
        return attempts
    attempts = Attempt.objects.bulk_create(Attempt(run=run, source_id=each.domain_id) for each in others)
    if attempts[1:]:
        jobs_enqueue(ATTEMPT_JOB, subjects=[each.pk for each in attempts[:0:-1]])
    return attempts


class _Inventor:
    def __init__(self, run: Run, atlas: Atlas, target: Charted, verifier: Verifier) -> None:
        self.run, self.atlas, self.target, self.verifier = run, atlas, target, verifier
        self.map = self._focused()

    def ideas(self, collided: Sequence[Attempt]) -> Iterator[Idea]:
        sources = {attempt: self.atlas.load(attempt.source_id) for attempt in collided}
        encode = encoder_of(self.target, *sources.values())
        found = [
            (conjecture, attempt)
            for attempt, source in sources.items()
            for conjecture in conjectures(self.run.problem, self.map, source.map, _alignment(attempt), encode)
        ]
        kept: list[Idea] = []
        for conjecture, attempt in sorted(found, key=lambda each: (-each[0].relevance, each[0].text)):
            if kept and conjecture.relevance < WORTH_TELLING * kept[0].relevance:
                break
            if len(kept) == MOST_KEPT or not Run.objects.filter(pk=self.run.pk, status=Run.Status.RUNNING).exists():
                break
            idea = self._idea(conjecture, sources[attempt], attempt=attempt)
            idea.flaw, idea.flaw_detail = self.verifier.flaw_of(idea, conjecture, kept)
            if not idea.flaw:
                idea_word(idea, self.verifier)
                kept.append(idea)
            yield idea
        if kept and not self.run.public and self.run.origin == Run.Origin.ASKED:
            yield from self._controls({each.claim for each in kept})

    def _controls(self, taken: set[str]) -> Iterator[Idea]:
        """An idea from the avatar's own domain alone, and one from a domain drawn at random, with no alignment."""
        others = [each for each in self.atlas.outlines() if each.size and each.domain_id != self.target.domain_id]
        drawn = self.atlas.load(random.Random(self.run.pk.int).choice(others).domain_id)
        problem, encode = self.run.problem, encoder_of(self.target, drawn)
        for method, source, found in (
            (Idea.Method.SINGLE, self.target, within(problem, self.map, encode)),
            (Idea.Method.RANDOM, drawn, conjectures(problem, self.map, drawn.map, UNALIGNED, encode)),
        ):
            if conjecture := next((each for each in found if each.claim not in taken), None):
                idea = self._idea(conjecture, source, method=method)
                if not self.verifier.boundary_of(idea.claim):
                    idea_word(idea, self.verifier)
                    yield idea

    def _focused(self) -> Map:
        hits = passages_search(self.verifier.outlook, query=self.run.problem, k=PASSAGES_READ, to_quote=True)
        excerpts = [Excerpt(hit.text, hit.title, "document", str(hit.document_id), hit.start, hit.page) for hit in hits]
        return focused(self.target.map, self.run.problem, excerpts)

    def _idea(self, conjecture: Conjecture, source: Charted, **fields: Any) -> Idea:
        mechanism, encoder = conjecture.mechanism, default_encoder()
        sides = ((self.target, conjecture.target_excerpts), (source, conjecture.source_excerpts))
        return Idea(
            run=self.run,
            text=conjecture.text,
            claim=conjecture.claim,
            domains=[self.target.path, source.path],
            mechanism={"subject": mechanism.subject, "kind": mechanism.kind, "object": mechanism.object},
            pairs=[asdict(pair) for pair in conjecture.pairs],
            citations=[_citation(excerpt, side.path) for side, excerpts in sides for excerpt in excerpts],
            level=conjecture.level,
            relevance=conjecture.relevance,
            encoder=encoder.name,
            vector=encoder.encode([conjecture.claim]).astype(STORED_FLOAT).tobytes(),
            **fields,
        )


def _alignment(attempt: Attempt) -> Alignment:
    if not (stored := attempt.collision):
        return UNALIGNED
    return Alignment(
        tuple(Pairing(**each) for each in stored.pairs), stored.structural, stored.functional, stored.abstract
    )


def _citation(excerpt: Excerpt, domain: str) -> dict[str, Any]:
    return {
        "document_id": excerpt.origin_id if excerpt.origin == "document" else None,
        "title": excerpt.title,
        "quote": excerpt.text,
        "page": excerpt.page,
        "start": excerpt.start,
        "end": excerpt.start + len(excerpt.text),
        "domain": domain,
    }


def _still_cited(ideas: Sequence[Idea]) -> list[Idea]:
    """The documents are locked, so that a deletion either comes after these ideas and takes them, or is seen here."""
    cited = [{each["document_id"] for each in idea.citations} - {None} for idea in ideas]
    rows = Document.objects.filter(pk__in=set().union(*cited)).select_for_update(no_key=True).order_by("-created_at")
    present = set(map(str, rows.values_list("pk", flat=True)))
    return [idea for idea, ids in zip(ideas, cited, strict=True) if ids <= present]


def _why_none(ideas: Sequence[Idea], *, tried: bool, collided: bool) -> str:
    if not tried:
        return _("There is no other domain to draw on. Give documents to an avatar in another domain.")
    if not collided:
        return _("Nothing collides: each domain that was tried is too near or too far.")
    if not ideas:
        return _("The domains collide, but they offer nothing that bears on this problem.")
    return _("Every idea was dropped when it was checked.") if all(idea.flaw for idea in ideas) else ""
