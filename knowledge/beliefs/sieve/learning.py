"""Settles a whole domain."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from knowledge.beliefs.sieve import survey
from knowledge.beliefs.sieve.ballots import Ballots, Prior, Profile, Settlement
from knowledge.beliefs.sieve.calibration import CORRELATION, herding_of, lapse_of
from knowledge.beliefs.sieve.copying import Likeness
from knowledge.beliefs.sieve.model import Lore, Skills
from knowledge.beliefs.sieve.plausibility import implausible, norms_of
from knowledge.beliefs.sieve.records import Records
from knowledge.beliefs.sieve.refit import refitted
from knowledge.beliefs.sieve.skills import Learner
from knowledge.beliefs.sieve.table import Table, ranks
from knowledge.beliefs.sieve.tally import Tally, Voices
from knowledge.beliefs.sieve.verdicts import settlement_of

MISTAKE = 0.2  # A value is taken for a mistake when it has less than this share of the leader's probability.


def settle(ballots: Ballots, priors: Sequence[Prior]) -> Settlement:
    """Learns every source's profile and settles every question."""
    outside = Records.of(priors)
    records = outside.graded(*_grades(ballots))
    voices = Voices(records.consulted & ~records.hearsay, records.proven, records.tested, np.arange(len(priors)))
    counted = voices.counted[ballots.source]
    norms = norms_of(ballots, counted)
    odd = implausible(ballots, counted, norms)
    labels, classes = survey.labels_of(ballots, counted & ~odd), survey.classes_of(ballots)
    table = Table(ballots, ~odd, counted & ~odd, labels)
    gaps = survey.gaps_of(table, voices.counted, classes)
    lore = Lore(labels, [1 / len(labels) for _ in labels], classes, gaps, norms=norms)

    learner, skills, belief = _learn(table, voices, lore, outside)
    tally, question = learner.tally, table.question[table.candidate]
    voice, expected = tally.voice(tally.support(skills)[1]), skills.accuracy.ravel()[tally.slot]
    herding = herding_of(tally, belief, expected, voice * (learner.worth > 0)[question])
    effect = tally.effect(voice, CORRELATION * herding)
    skills = refitted(tally, skills, effect)
    lapse = lapse_of(tally, tally.probability(tally.support(skills)[0] / effect[table.question]), herding)
    lore = replace(tally.lore, correlation=CORRELATION * herding, lapse=lapse)
    return settlement_of(tally, skills, _profiles(learner, records, skills, belief), lore)


def _grades(ballots: Ballots) -> tuple[np.ndarray, np.ndarray]:
    """For each source, how many of its claims were verified right, and how many wrong."""
    verified = np.zeros(len(ballots.classes), dtype=bool)
    verified[list(ballots.verified)] = True
    claims, width = (verified & ~ballots.judgement)[ballots.question], len(ballots.values)
    truths = [question * width + value for question, true in ballots.verified.items() for value in true]
    right = np.isin(ballots.question[claims] * width + ballots.value[claims], truths)
    source, sources = ballots.source[claims], len(ballots.sources)
    return np.bincount(source, right, sources), np.bincount(source, ~right, sources)


def _learn(table: Table, voices: Voices, lore: Lore, outside: Records) -> tuple[Learner, Skills, np.ndarray]:
    """Twins first count once, or they would outvote everyone. They stay so only if they then share mistakes."""
    likeness, ballots = Likeness(table), table.ballots
    claims = voices.counted[table.source] & ~ballots.judgement[table.question[table.candidate]]
    twins = likeness.twins(claims & ~voices.proven[table.source])
    learner = Learner(Tally(table, replace(voices, group=twins), lore), outside)
    skills, belief = learner.learn()

    outvoted = (belief < MISTAKE * table.highest(belief)[table.question]) & ~ballots.several[table.question]
    mistaken = np.where(table.verified[table.question], ~table.true, outvoted)[table.candidate]
    copies = likeness.copies(claims, mistaken, lore.rivals)
    if not _same_groups(copies, twins):
        learner = Learner(Tally(table, replace(voices, group=copies), lore), outside)
        skills, belief = learner.learn()
    return learner, skills, belief


def _same_groups(one: np.ndarray, other: np.ndarray) -> bool:
    return len(np.unique(one * len(one) + other)) == len(np.unique(one)) == len(np.unique(other))


def _profiles(learner: Learner, records: Records, skills: Skills, belief: np.ndarray) -> list[Profile]:
    table, voices, names = learner.tally.table, learner.tally.voices, learner.tally.table.ballots.sources
    debated = learner.debated[table.question[table.candidate]] & voices.counted[table.source]
    agreed = np.bincount(table.source, debated * belief[table.candidate], len(names))
    disagreed = np.maximum(np.bincount(table.source, debated, len(names)) - agreed, 0)
    authority, spread = records.authority(agreed, disagreed)

    originals: dict[int, str] = {}
    groups, claims = voices.group.tolist(), np.bincount(table.source, minlength=len(names))
    for source in np.lexsort((ranks(names), -authority.round(9), -claims, ~voices.proven)).tolist():
        originals.setdefault(groups[source], names[source])
    copies = [None if originals[group] == name else originals[group] for name, group in zip(names, groups, strict=True)]
    memos = skills.memos(learner.tally.lore)
    for memo, hearsay, tested in zip(memos, records.hearsay.tolist(), records.tested.tolist(), strict=True):
        memo.update(hearsay=hearsay, tested=tested)
    columns = (authority, spread, agreed.astype(float), disagreed.astype(float), voices.proven, records.consulted)
    return [Profile(*row) for row in zip(*(column.tolist() for column in columns), copies, memos, strict=True)]
