"""The gate: three tests that an insight passes before another mind uses it. Pure."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from brainhub.brain.models import Layer, Policy, Transfer

# A test's result: {"test", "code", "passed"} and the numbers behind it. `reasons` words them.
Finding = dict[str, Any]

LOW_TRUST = 0.5


@dataclass(frozen=True, slots=True)
class Standing:
    """What the layer's rule looks at."""

    layer: str
    in_scope: bool
    same_domain: bool
    trust: float  # The sender's.
    quarantined: bool = False
    missing_needs: int = 0
    relevance: float = 1
    proficiency: float = 1
    abstraction: int = 0
    overlap: float = 0
    compatible: bool = True


@dataclass(frozen=True, slots=True)
class Clash:
    kind: str  # boundary, stance, skill, belief or document
    score: float
    rival_id: UUID | None = None


@dataclass(frozen=True, slots=True)
class Replay:
    replayed: int
    broken: int


def finding(test: str, code: str, passed: bool, *, trial: bool = False, **numbers: float) -> Finding:
    rounded = {name: round(number, 3) for name, number in numbers.items()}
    return {"test": test, "code": code, "passed": passed, **rounded, **({"trial": True} if trial else {})}


def layer_test(standing: Standing, policy: Policy) -> Iterator[Finding]:
    def above(code: str, value: float, limit: float) -> Finding:
        return finding("layer", code, value > limit, value=value, limit=limit)

    if standing.layer == Layer.BOUNDARY:
        yield finding("layer", "never", False)
    elif not standing.in_scope:
        yield finding("layer", "scope", False)
    elif standing.quarantined:
        yield finding("layer", "quarantined", False)
    elif standing.layer == Layer.SKILL:
        if standing.missing_needs:
            yield finding("layer", "needs", False, count=standing.missing_needs)
        yield above("relevance", standing.relevance, policy.relevance)
        yield above("proficiency", standing.proficiency, policy.proficiency)
    elif standing.layer == Layer.THOUGHT:
        abstract = standing.abstraction >= policy.abstraction
        yield finding("layer", "abstraction", abstract, count=standing.abstraction, least=policy.abstraction)
        yield above("overlap", standing.overlap, policy.overlap)
    elif standing.layer == Layer.RULE:
        yield finding("layer", "free", True)
    elif standing.layer == Layer.PRINCIPLE:
        yield finding("layer", "compatible", standing.compatible)
    else:
        yield finding(
            "layer", "same_domain" if standing.same_domain else "other_domain", True, trial=not standing.same_domain
        )
    if standing.trust < LOW_TRUST:
        yield finding("layer", "low_trust", True, trial=True, value=standing.trust)


def conflict_test(clashes: list[Clash], policy: Policy) -> Finding:
    worst = max(clashes, key=lambda clash: clash.score, default=Clash("", 0))
    passed = worst.score < policy.conflict or not worst.score
    return finding(
        "conflict", "no_conflict" if passed else worst.kind, passed, value=worst.score, limit=policy.conflict
    )


def replay_test(replay: Replay) -> Finding:
    if not replay.replayed:
        return finding("replay", "nothing_to_replay", True, trial=True)
    return finding("replay", "replay", not replay.broken, count=replay.replayed, broken=replay.broken)


def all_pass(findings: list[Finding]) -> bool:
    return all(each["passed"] for each in findings)


def verdict(findings: list[Finding]) -> Transfer.Status:
    if not all_pass(findings):
        return Transfer.Status.REFUSED
    return Transfer.Status.ON_TRIAL if any(each.get("trial") for each in findings) else Transfer.Status.APPLIED
