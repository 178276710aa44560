"""From support to what is held, doubted or contested."""

from collections.abc import Sequence

import numpy as np

from knowledge.beliefs.sieve.ballots import Ballots, Memo, Profile, Settlement, Status
from knowledge.beliefs.sieve.calibration import lapsed
from knowledge.beliefs.sieve.model import Lore, Skills
from knowledge.beliefs.sieve.plausibility import implausible
from knowledge.beliefs.sieve.table import Table, ranks
from knowledge.beliefs.sieve.tally import LEAST, Tally, Voices, alone, weights

HELD = 0.75
FIRM = 0.95
CREDIBLE = 0.5  # What a value must reach without its rivals to contest anything.
CLOSE = 0.65  # A rival with this share of the leader's support is a second side.
HEARSAY = 0.3  # The share of the probability that others leave over which all hearsay together may take.


def judge(ballots: Ballots, profiles: Sequence[Profile], memo: Memo) -> Settlement:
    """Settles questions by what was learned before."""
    lore, groups = Lore.of(memo), dict[str, int]()
    names = (profile.copies or source for source, profile in zip(ballots.sources, profiles, strict=True))
    voices = Voices(
        counted=np.array([each.consulted and not each.memo.get("hearsay") for each in profiles], dtype=bool),
        proven=np.array([each.proven for each in profiles], dtype=bool),
        tested=np.array([each.memo.get("tested", False) for each in profiles], dtype=bool),
        group=np.array([groups.setdefault(name, len(groups)) for name in names], dtype=np.intp),
    )
    counted = voices.counted[ballots.source]
    odd = implausible(ballots, counted, lore.norms)
    tally = Tally(Table(ballots, ~odd, counted & ~odd, lore.labels), voices, lore)
    return settlement_of(tally, Skills.of(profiles, lore), profiles, lore)


def settlement_of(tally: Tally, skills: Skills, profiles: Sequence[Profile], lore: Lore) -> Settlement:
    table, ballots = tally.table, tally.table.ballots
    support, factor = tally.support(skills)
    voice = tally.voice(factor)
    probability = tally.probability(support / tally.effect(voice, lore.correlation)[table.question]).round(9)
    weight = voice * weights(skills.accuracy).ravel()[tally.slot]
    held, contested = _verdicts(tally, probability, np.bincount(table.candidate, weight, table.size).round(9), profiles)
    any_held = table.total(held) > 0
    all_sure = table.total(held & ((probability < FIRM) | (tally.backers == 0))) == 0

    rumour = (np.array([each.consulted for each in profiles], dtype=bool) & ~tally.voices.counted)[table.source]
    heard = np.bincount(table.candidate, rumour, table.size)
    all_heard = np.maximum(table.total(heard), 1)[table.question]
    probability = _with_hearsay(tally, lapsed(tally, probability, lore), heard / all_heard)
    probability = np.where(table.verified[table.question], table.true, probability).round(9)

    shown = np.flatnonzero(table.named)
    shown = shown[_order(table.question[shown], probability[shown], ranks(ballots.values)[table.value[shown]])]
    weight_by_claim, odd = np.zeros(len(ballots.question)), np.ones(len(ballots.question), dtype=bool)
    weight_by_claim[table.claims], odd[table.claims] = weight + rumour * (LEAST / all_heard)[table.candidate], False
    return Settlement(
        question=table.question[shown],
        value=table.value[shown],
        probability=probability[shown],
        held=held[shown],
        status=np.select([contested, any_held], [Status.CONTESTED, Status.HELD], Status.DOUBTED),
        firm=table.verified | (any_held & all_sure),
        weight=weight_by_claim,
        implausible=odd,
        profiles=profiles,
        memo=dict(vars(lore)),
    )


def _verdicts(
    tally: Tally, probability: np.ndarray, backing: np.ndarray, profiles: Sequence[Profile]
) -> tuple[np.ndarray, np.ndarray]:
    """Which candidates are held, and which questions are contested."""
    table, by_itself = tally.table, alone(backing)
    sure = np.array([each.proven or each.authority - each.spread >= HELD for each in profiles], dtype=bool)
    enough = (tally.heads > 1.5) | (np.bincount(table.candidate, tally.share * sure[table.source], table.size) > 0)
    unopposed = (tally.heads > tally.turnout[table.question] - 0.5) & (probability > 0.5)
    held = enough & ((probability >= HELD) | (unopposed & (by_itself >= HELD)))

    close = backing >= CLOSE * table.highest(backing)[table.question]
    split = (table.total(close & (by_itself >= HELD)) > 1) & (table.highest(probability) < FIRM)
    sides = (tally.heads > 0) & (close | (by_itself >= CREDIBLE))
    undecided = (table.total(held) == 0) & (table.total(sides) > 1)
    contested = (split | undecided) & ~table.ballots.several & ~table.verified
    return np.where(table.verified[table.question], table.true, held & ~contested[table.question]), contested


def _with_hearsay(tally: Tally, probability: np.ndarray, heard: np.ndarray) -> np.ndarray:
    """Values that no counted source names get a little by their share of what is `heard`, and come after all others."""
    table, counted = tally.table, tally.heads > 0
    lowest = -table.highest(np.where(counted, -probability, -1), -1)
    spare = np.where(table.ballots.several, 1, 1 - table.total(probability * counted))
    return np.where(counted, probability, HEARSAY * heard * np.minimum(spare, lowest).clip(0)[table.question])


def _order(question: np.ndarray, probability: np.ndarray, rank: np.ndarray) -> np.ndarray:
    """By question, then likeliest first, then by rank. Both sorts are quick, since the questions are in order."""
    order = np.argsort(question * (rank.max(initial=0) + 1) + rank, kind="stable")
    return order[np.argsort((question * 2**31 - (probability * 1e9).astype(np.int64))[order], kind="stable")]
