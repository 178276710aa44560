"""Runs the sieve, and stores what changed. Call these inside `settling()`."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any
from uuid import UUID, uuid4

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.fields.json import KT
from django.utils import timezone

from brainhub.brain.lifecycle import minds_reread
from brainhub.brain.models import Domain, Mind
from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue
from brainhub.tenants.journal import emit
from knowledge.beliefs import bulk, sieve
from knowledge.beliefs.domains import root_of, within
from knowledge.beliefs.models import Authority, Belief, Claim, Ledger, Review, Turn
from knowledge.beliefs.services.authority import Family, authorities_store, kin_of, records_count
from knowledge.beliefs.services.poll import Poll, poll_of

LEARN_JOB = "beliefs.learn"
SMALL = 2000  # Claims. So few are settled whole at once.
STALE = 0.1  # The share of a domain's claims that may change before authority is learned again.
RANKED = 5  # Values kept for a belief, besides those held.
WORTH_STORING = 0.005

_TOP = KT("ranking__0__0")  # The key of a belief's likeliest value.
_STATUSES = {
    sieve.Status.HELD: Belief.Status.HELD,
    sieve.Status.DOUBTED: Belief.Status.DOUBTED,
    sieve.Status.CONTESTED: Belief.Status.CONTESTED,
}


def beliefs_settle(
    domain: Domain, belief_ids: Collection[UUID], *, changed: int = 0, graded: bool = False, wait: bool = False
) -> None:
    """Settles these beliefs after `changed` claims came or went, or were `graded` right or wrong.

    In a large domain only they are touched, by the authority known so far. Where that has to be learned again, a job
    does it, unless the caller is one and can `wait`.
    """
    ledger = Ledger.objects.get_or_create(domain=domain)[0]
    ledger.changed += changed
    due = graded or ledger.changed > STALE * ledger.learned_from
    _release_challenges(Belief.objects.filter(pk__in=belief_ids) if len(belief_ids) < bulk.BATCH else _all(domain))
    if ledger.learned_from + ledger.changed <= SMALL or (due and wait):
        sources = _learn(domain, ledger)
        for other in kin_of(domain, sources) if graded else ():
            if wait or Ledger.objects.get(domain=other).learned_from <= SMALL:
                _learn(other, Ledger.objects.get(domain=other))
            else:
                _learn_soon(other)
    else:
        _judge(domain, ledger, belief_ids)
        if due:
            _learn_soon(domain)
    family = within(root_of(domain))
    concerned = Mind.objects.filter(Q(domain__in=family) | Q(avatar__borrowed__domain__in=family))
    minds_reread(concerned.values_list("pk", flat=True))
    emit("belief.settled", subject=domain, name=domain.path)


def _learn_soon(domain: Domain) -> None:
    waiting = Job.objects.filter(kind=LEARN_JOB, subject=domain.pk, status=Job.Status.QUEUED)
    if not waiting.exists():  # One that starts meanwhile waits for this transaction's lock.
        job_enqueue(LEARN_JOB, subject=domain.pk)


def _all(domain: Domain) -> QuerySet[Belief]:
    return Belief.objects.filter(domain=domain)


def _release_challenges(beliefs: QuerySet[Belief]) -> None:
    """A belief that has lost all its support has nothing left to protect."""
    support = Claim.objects.filter(belief=OuterRef("pk"), status=Claim.Status.ACTIVE, value_key=OuterRef("top"))
    bare = beliefs.filter(truth__isnull=True).annotate(top=_TOP).exclude(Exists(support))
    Claim.objects.filter(status=Claim.Status.CHALLENGE, belief__in=bare).update(status=Claim.Status.ACTIVE)


def _learn(domain: Domain, ledger: Ledger) -> list[str]:
    poll, counts = poll_of(domain, fresh_after=ledger.last_claim), records_count(domain)
    known = map(str, Authority.objects.filter(domain=domain).values_list("source", flat=True))
    family = Family(domain, {*poll.ballots.sources, *counts, *known, *_sources_in_review(_all(domain))})
    priors = []
    for source in poll.ballots.sources:
        prior, count = family.prior(source, domain.path), counts.get(source, defaultdict(int))
        priors.append(replace(prior, right=prior.right + count["once_right"], wrong=prior.wrong + count["once_wrong"]))
    settlement = sieve.settle(poll.ballots, priors)
    authorities_store(family, domain, dict(zip(poll.ballots.sources, settlement.profiles, strict=True)), counts)
    ledger.learned_from, ledger.changed, ledger.memo = len(poll.claims), 0, settlement.memo
    _store(ledger, poll, settlement, _all(domain))
    return list(family.kinds)


def _judge(domain: Domain, ledger: Ledger, belief_ids: Collection[UUID]) -> None:
    beliefs = Belief.objects.filter(pk__in=belief_ids)
    poll = poll_of(domain, belief_ids, fresh_after=ledger.last_claim)
    family = Family(domain, {*poll.ballots.sources, *_sources_in_review(beliefs)})
    profiles = [family.profile(source, domain.path) for source in poll.ballots.sources]
    authorities_store(family, domain, {}, None)  # A new source is listed from its first claim.
    _store(ledger, poll, sieve.judge(poll.ballots, profiles, ledger.memo), beliefs)


def _sources_in_review(beliefs: QuerySet[Belief]) -> Iterator[str]:
    waiting = Claim.objects.filter(belief__in=beliefs, status__in=Claim.IN_REVIEW)
    return map(str, waiting.values_list("source", flat=True).distinct())


def _store(ledger: Ledger, poll: Poll, settlement: sieve.Settlement, beliefs: QuerySet[Belief]) -> None:
    odd = [poll.claims[place] for place in np.flatnonzero(settlement.implausible)]
    Claim.objects.filter(pk__in=odd).update(status=Claim.Status.IMPLAUSIBLE)
    ledger.last_claim = max([ledger.last_claim, *poll.claims])
    ledger.save()

    in_review = Claim.objects.filter(belief__in=beliefs, status__in=Claim.IN_REVIEW).order_by("pk")
    waiting = {str(pk): (status, value) for pk, status, value in in_review.values_list("belief", "status", "value")}
    rankings = _rankings(poll, settlement)
    changes, turns, now = [], [], timezone.now()
    for number, old in enumerate(poll.beliefs):
        new = _verdict(rankings[number], settlement, number, waiting.get(old["text_id"]))
        verified = number in poll.ballots.verified
        turned = (new["value"], new["status"]) != (old["value"], old["status"]) or (verified and not old["firm"])
        if turned:
            shown = {name: new[name] for name in ("value", "status", "confidence")}
            turns.append({"belief_id": old["text_id"], **shown, "verified": verified, "created_at": now})
        if turned or _differs(old, new):
            changes.append({"id": old["text_id"], **new})
    bulk.update(Belief, changes)
    bulk.insert(Turn, turns)
    _reviews_update(beliefs, {pk: status for pk, (status, _value) in waiting.items()})


def _rankings(poll: Poll, settlement: sieve.Settlement) -> dict[int, list[list]]:
    rankings = defaultdict[int, list[list]](list)
    columns = (settlement.question, settlement.value, settlement.probability.astype(float).round(4), settlement.held)
    for question, value, probability, held in zip(*(column.tolist() for column in columns), strict=True):
        if held or len(rankings[question]) < RANKED:
            rankings[question].append([poll.ballots.values[value], poll.texts[question, value], probability, held])
    return rankings


def _verdict(ranking: list[list], settlement: sieve.Settlement, number: int, waiting: tuple | None) -> dict[str, Any]:
    if not ranking:
        value, status = (waiting[1], Belief.Status.DOUBTED) if waiting else ("", Belief.Status.WITHDRAWN)
        return {"value": value, "confidence": 0, "status": status, "firm": False, "ranking": []}
    _key, value, confidence, _held = ranking[0]
    status, firm = _STATUSES[sieve.Status(settlement.status[number])], bool(settlement.firm[number])
    return {"value": value, "confidence": confidence, "status": status, "firm": firm, "ranking": ranking}


def _differs(old: dict[str, Any], new: dict[str, Any]) -> bool:
    if old["firm"] != new["firm"] or len(old["ranking"]) != len(new["ranking"]):
        return True
    return any(
        (was[0], was[3]) != (now[0], now[3]) or abs(was[2] - now[2]) >= WORTH_STORING
        for was, now in zip(old["ranking"], new["ranking"], strict=True)
    )


def _reviews_update(beliefs: QuerySet[Belief], waiting: dict[str, str]) -> None:
    """A belief has an open review for just as long as there is something to settle."""
    unsettled = _disputed(beliefs.filter(truth__isnull=True, judgement=False))
    wanted = dict.fromkeys(map(str, unsettled.values_list("pk", flat=True)), Review.Kind.CONTESTED.value) | waiting
    reviews = Review.objects.filter(belief__in=beliefs, decision="")
    opened = {str(belief): (pk, kind) for pk, belief, kind in reviews.values_list("pk", "belief", "kind")}
    Review.objects.filter(pk__in=[pk for belief, (pk, _) in opened.items() if belief not in wanted]).delete()
    rekinded = ((pk, wanted[belief]) for belief, (pk, kind) in opened.items() if wanted.get(belief, kind) != kind)
    bulk.update(Review, ({"id": pk, "kind": kind} for pk, kind in rekinded))
    blank = {"about": {}, "before": {}, "decision": "", "created_at": timezone.now()}
    new = ((belief, kind) for belief, kind in wanted.items() if belief not in opened)
    bulk.insert(Review, ({"id": uuid4(), "belief_id": belief, "kind": kind, **blank} for belief, kind in new))


def _disputed(beliefs: QuerySet[Belief]) -> QuerySet[Belief]:
    """Contested, or with a document against its likeliest value, since that document can still be quoted."""
    counted = Claim.objects.filter(belief=OuterRef("pk"), status=Claim.Status.ACTIVE, document__isnull=False)
    dissent = counted.exclude(value_key=OuterRef("top"))
    return beliefs.annotate(top=_TOP).filter(Q(status=Belief.Status.CONTESTED) | Q(Exists(dissent), several=False))
