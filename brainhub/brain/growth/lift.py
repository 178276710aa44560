"""Decides whether a manner of answering really goes better, or only seems to by chance."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from statistics import NormalDist, fmean, variance
from uuid import UUID

LEAST_LIFT = 0.1
LEAST_DOMAINS = 2
LEAST_A_SIDE = 3  # Replies with the manner, and without it, before a domain has a say.
NOTICED = 0.05  # The chance below which a pattern is worth a check.
CONFIRMED = 0.01  # The same for the check, shared among all the patterns that were noticed.
LEAST_TO_JUDGE = 10  # Verdicts on a manner since it was promoted, before they can demote it.


@dataclass(frozen=True, slots=True)
class Verdict:
    """What one person made of one answer."""

    domain: str
    reply_key: str
    features: frozenset[str]
    manners: frozenset[str]
    helpful: bool
    at: float = 0  # A timestamp.
    lessons: frozenset[UUID] = frozenset()  # The skills that gave the reply.
    narrow: bool = False  # One of them may not leave its domain.

    @property
    def held_out(self) -> bool:
        """Split by reply, so that the check meets other lessons, and no reply ever changes sides."""
        return blake2b(self.reply_key.encode(), digest_size=1).digest()[0] % 2 == 1


@dataclass(frozen=True, slots=True)
class Pattern:
    manner: str
    feature: str = ""  # Empty where it is for every request.

    def covers(self, verdict: Verdict) -> bool:
        return not self.feature or self.feature in verdict.features


@dataclass(frozen=True, slots=True)
class Measure:
    lift: float = 0  # Success with the manner less success without it, compared within each domain.
    baseline: float = 0  # Success without it.
    chance: float = 1  # Of so great a lift, if the manner made no difference.
    replies: int = 0
    domains: tuple[tuple[str, float], ...] = ()  # Each that has a say, with its own lift.

    @property
    def holds_in(self) -> list[str]:
        return [domain for domain, lift in self.domains if lift >= LEAST_LIFT]


@dataclass(frozen=True, slots=True)
class Finding:
    pattern: Pattern
    overall: Measure
    check: Measure


def measure(pattern: Pattern, verdicts: Iterable[Verdict], *, least: int = LEAST_A_SIDE) -> Measure:
    """A Mantel-Haenszel test over replies. A hundred thumbs on one good reply say no more of its manner than one."""
    thumbs: dict[tuple[str, bool, str], list[bool]] = defaultdict(list)
    for verdict in filter(pattern.covers, verdicts):
        thumbs[verdict.domain, pattern.manner in verdict.manners, verdict.reply_key].append(verdict.helpful)
    sides: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for (domain, has_manner, _), helpful in sorted(thumbs.items()):
        sides[domain][has_manner].append(fmean(helpful))
    sides = {domain: both for domain, both in sides.items() if min(map(len, both)) >= least}
    if not sides:
        return Measure()

    weights = [len(without) * len(using) / (len(without) + len(using)) for without, using in sides.values()]
    lifts = [fmean(using) - fmean(without) for without, using in sides.values()]
    lift = fmean(lifts, weights)
    spread = fmean([variance(without + using) for without, using in sides.values()], weights) / sum(weights)
    return Measure(
        lift=lift,
        baseline=fmean([fmean(without) for without, _ in sides.values()], weights),
        chance=NormalDist().cdf(-lift / spread**0.5) if spread else 1,
        replies=sum(len(without) + len(using) for without, using in sides.values()),
        domains=tuple(zip(sides, lifts, strict=True)),
    )


def discover(patterns: Iterable[Pattern], verdicts: Sequence[Verdict]) -> list[Finding]:
    """The patterns that half of the replies suggest and the other half confirm, surest first."""
    first = [verdict for verdict in verdicts if not verdict.held_out]
    second = [verdict for verdict in verdicts if verdict.held_out]
    suggested = {pattern: measure(pattern, first, least=1).chance for pattern in patterns}
    noticed = sorted((pattern for pattern in suggested if suggested[pattern] < NOTICED), key=suggested.__getitem__)
    findings: list[Finding] = []
    for pattern in noticed:
        # What a surer pattern explains is no evidence for a feature that merely goes with it.
        rivals = [found.pattern for found in findings if found.pattern.manner == pattern.manner]
        unexplained = [verdict for verdict in second if not any(rival.covers(verdict) for rival in rivals)]
        check, overall = measure(pattern, unexplained, least=1), measure(pattern, verdicts)
        if check.chance < CONFIRMED / len(noticed) and _is_general(overall) and _is_apt(pattern, overall, verdicts):
            findings.append(Finding(pattern, overall, check))
    return findings


def _is_general(overall: Measure) -> bool:
    harms = any(lift <= -LEAST_LIFT for _, lift in overall.domains)
    return len(overall.holds_in) >= LEAST_DOMAINS and not harms


def _is_apt(pattern: Pattern, overall: Measure, verdicts: Sequence[Verdict]) -> bool:
    """A rule's feature must matter. A manner that helps as much without it is a principle."""
    elsewhere = measure(Pattern(pattern.manner), (verdict for verdict in verdicts if not pattern.covers(verdict)))
    return overall.lift - elsewhere.lift >= LEAST_LIFT


def stopped_working(pattern: Pattern, since: Sequence[Verdict], *, baseline: float) -> bool:
    """Whether answers in this manner have done no better, since its promotion, than answers without it."""
    using = [verdict for verdict in since if pattern.covers(verdict) and pattern.manner in verdict.manners]
    if len(using) < LEAST_TO_JUDGE or len({verdict.reply_key for verdict in using}) < LEAST_A_SIDE:
        return False
    # A rule that always fires leaves nothing to compare with but the time before it.
    now = measure(pattern, since)
    lift = now.lift if now.domains else fmean(verdict.helpful for verdict in using) - baseline
    return lift < LEAST_LIFT / 2
