"""From support to what is held, doubted or contested."""

from collections.abc import Sequence

import numpy as np

from knowledge.beliefs.sieve.ballots import Ballots, Memo, Profile, Settlement, Status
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
        group=np.array([groups.setdefault(name, len(groups)) for name in names], dtype=np.intp),
    )
    counted = voices.counted[ballots.source]
    odd = implausible(ballots, counted, lore.norms)
    tally = Tally(Table(ballots, ~odd, counted & ~odd, lore.labels), voices, lore)
    return settlement_of(tally, Skills.of(profiles, lore), profiles, lore)


def settlement_of(tally: Tally, skills: Skills, profiles: Sequence[Profile], lore: Lore) -> Settlement:
    table, ballots = tally.table, tally.table.ballots
    verified, several = table.verified[table.question], ballots.several[table.question]
    support, factor = tally.support(skills)
    voice = tally.share * np.where(tally.voices.proven[table.source], 1, factor[table.question[table.candidate]])
    turnout = table.total(np.bincount(table.candidate, voice, table.size))
    # Sources that err together are worth fewer independent ones: the design effect of a clustered sample.
    effect = np.where(ballots.several, 1, 1 + lore.correlation * np.maximum(turnout - 2, 0))
    probability = tally.probability(support / effect[table.question])
    weight = voice * weights(skills.accuracy).ravel()[tally.slot]
    backing = np.bincount(table.candidate, weight, table.size).round(9)

    sure = np.array([each.proven or each.authority - each.spread >= HELD for each in profiles], dtype=bool)
    enough = (tally.heads > 1.5) | (np.bincount(table.candidate, tally.share * sure[table.source], table.size) > 0)
    unopposed = tally.heads > tally.turnout[table.question] - 0.5
    held = enough & ((probability >= HELD) | (unopposed & (alone(backing) >= HELD) & (probability > 0.5)))
    strong = (alone(backing) >= HELD) & (backing >= CLOSE * table.highest(backing)[table.question])
    split = (table.total(strong) > 1) & (table.highest(probability) < FIRM)
    rivalry = (table.total(held) == 0) & (table.total(alone(backing) >= CREDIBLE) > 1)
    rivalry |= (table.total(held) == 0) & (table.total(strong) > 1)
    contested = (split | rivalry) & ~ballots.several & ~table.verified
    held = np.where(verified, table.true, held & ~contested[table.question])
    unsure = held & ((probability < FIRM) | (tally.backers == 0))
    any_held = table.total(held) > 0

    rumours = np.array([each.consulted for each in profiles], dtype=bool) & ~tally.voices.counted
    heard = np.bincount(table.candidate, rumours[table.source], table.size)
    all_heard = np.maximum(table.total(heard), 1)
    lowest = -table.highest(np.where(tally.heads > 0, -probability, -1), -1)
    spare = np.minimum(np.where(ballots.several, 1, 1 - table.total(probability)), lowest).clip(0)
    probability = np.where(tally.live, probability, HEARSAY * heard * (spare / all_heard)[table.question])
    probability = np.where(verified, table.true, probability).round(9)
    weight = weight + rumours[table.source] * LEAST / all_heard[table.question[table.candidate]]

    shown = np.flatnonzero(table.named)
    # In a closed question an uncounted claim's label has a probability too, but must not lead by being named.
    outsider = (tally.heads == 0) & ~verified & ~several & (tally.turnout > 0)[table.question]
    probability = np.where(outsider, np.minimum(probability, (lowest / 2).round(9)[table.question]), probability)
    shown = shown[np.argsort(ranks(ballots.values)[table.value[shown]], kind="stable")]
    shown = shown[np.argsort(table.question[shown] * 2**31 - (probability[shown] * 1e9).astype(int), kind="stable")]
    weights_by_claim, odd = np.zeros(len(ballots.question)), np.ones(len(ballots.question), dtype=bool)
    weights_by_claim[table.claims], odd[table.claims] = weight, False
    return Settlement(
        question=table.question[shown],
        value=table.value[shown],
        probability=probability[shown],
        held=held[shown],
        status=np.select([contested, any_held], [Status.CONTESTED, Status.HELD], Status.DOUBTED),
        firm=table.verified | (any_held & (table.total(unsure) == 0)),
        weight=weights_by_claim,
        implausible=odd,
        profiles=profiles,
        memo=dict(vars(lore)),
    )
