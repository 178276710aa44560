"""Trains a replica."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from avatars.expertise.learning.encoding import Encoding, labels_of
from avatars.expertise.learning.memory import Memory, loyalty_of
from avatars.expertise.learning.model import Head, Model
from avatars.expertise.learning.panels import Trainer
from avatars.expertise.learning.practice import earlier_features
from avatars.expertise.learning.replica import Replica
from avatars.expertise.learning.theory import Theory
from avatars.expertise.learning.trust import trust_of
from avatars.expertise.vocabulary import Kind, Role, Sample, Term, Vocabulary
from brainhub.rules import RuleSet
from brainhub.rules.grading import TRUE, UNKNOWN

MOST_CASES = 20_000  # That one outcome is trained on.
MOST_CELLS = 10_000_000  # In any one table of cases.
MOST_EXEMPLARS = 1000
MOST_LABELS = 300
MOST_CONCLUSIONS = 150  # Intermediate ones that become features.
RARE = 5  # So many cases of each label are taken before any others.


def fit(
    vocabulary: Vocabulary,
    rules: RuleSet,
    samples: Sequence[Sample],
    *,
    progress: Callable[[float], None] | None = None,
) -> Replica:
    """The rules must be bound to the vocabulary. The same input always gives the same replica."""
    theory = Theory(vocabulary, rules)
    report = progress or (lambda share: None)
    model = train(vocabulary, theory, samples, report) if samples else None
    report(1.0)
    return Replica(vocabulary, theory, model)


def train(vocabulary: Vocabulary, theory: Theory, samples: Sequence[Sample], report: Callable[[float], None]) -> Model:
    first = vocabulary.outcomes[0].name if vocabulary.outcomes else ""
    samples = _spread(
        [samples[place] for place in np.random.default_rng(0).permutation(len(samples))], first, MOST_EXEMPLARS
    )
    terms = [term for term in vocabulary if term.role != Role.OUTCOME]
    encoding = Encoding.of(terms, [sample.findings for sample in samples[:MOST_CASES]])
    kept = samples[: MOST_CELLS // max(1, len(encoding.slots))]
    cells = encoding.cells([sample.findings for sample in kept])
    exemplars = kept[:MOST_EXEMPLARS]
    numbers: dict[frozenset[str], int] = {}
    groups = np.array(
        [numbers.setdefault(frozenset(labels_of(each.outcomes.get(first))), len(numbers)) for each in exemplars]
    )
    loyalty = loyalty_of(encoding, cells[: len(exemplars)], groups)
    limits = Memory(encoding, cells[: len(exemplars)], groups, loyalty).limits()
    read = theory.circuit.read([sample.findings for sample in exemplars])
    # A blank counts as it does in the records: as nothing where they are sparse, and as the mean where they are full.
    known = read.truth != UNKNOWN
    usual = ((read.grade * known).sum(1) + 0.5) / (len(exemplars) + 1)
    report(0.2)
    heads: list[Head] = []
    for place, term in enumerate(vocabulary.outcomes):
        labelled = [sample for sample in samples if sample.outcomes.get(term.name) is not None]
        if any(labels_of(sample.outcomes[term.name]) for sample in labelled):
            before = [each.name for each in vocabulary.outcomes[:place]]
            heads.append(_head(term, before, heads, theory, usual, encoding, labelled, exemplars))
        report(0.2 + 0.75 * (place + 1) / len(vocabulary.outcomes))
    return Model(
        terms=[[term.name, term.kind, term.role] for term in vocabulary],
        fingerprint=theory.fingerprint,
        slots=list(encoding.slots),
        ids=np.array([sample.id for sample in kept]),
        cells=cells,
        groups=groups,
        loyalty=loyalty,
        limits=limits,
        usual=usual.astype(np.float32),
        truths=read.truth,
        grades=read.grade.astype(np.float16),
        heads=heads,
    )


def _spread(samples: list[Sample], outcome: str, room: int) -> list[Sample]:
    """The same samples, in an order whose first `room` leave out no rare label."""
    if len(samples) <= room:
        return samples
    seen: Counter[object] = Counter()
    early, late = list[Sample](), list[Sample]()
    for sample in samples:
        seen[label := sample.outcomes.get(outcome)] += 1
        (early if seen[label] <= RARE and len(early) < room // 2 else late).append(sample)
    return early + late


def _head(
    term: Term,
    before: list[str],
    heads: list[Head],
    theory: Theory,
    usual: np.ndarray,
    encoding: Encoding,
    samples: list[Sample],
    exemplars: list[Sample],
) -> Head:
    several, claims = term.kind == Kind.SET, theory.claims[term.name]
    counts = Counter(label for sample in samples for label in labels_of(sample.outcomes[term.name]))
    labels = sorted(label for label, _ in counts.most_common(MOST_LABELS))
    earlier = [[head.name, label] for head in heads for label in head.labels]
    width = len(encoding.slot_of_feature) + len(earlier) + 3 * len(labels) + len(claims.drawn) // 8
    room = min(MOST_CASES, MOST_CELLS // width)
    samples = _spread(samples, term.name, room)[:room]
    truth = _has(samples, term.name, labels)
    if not several:
        samples, truth = [each for each, has in zip(samples, truth, strict=True) if has.any()], truth[truth.any(1)]
    findings = encoding.features(encoding.cells([sample.findings for sample in samples]))
    plain = np.hstack([findings, earlier_features(earlier, [sample.outcomes for sample in samples])])

    rows = [{**each.findings, **{name: each.outcomes.get(name) for name in before}} for each in samples]
    nodes = np.array(list(dict.fromkeys(theory.derived.values())), dtype=np.intp)
    if len(nodes) > MOST_CONCLUSIONS:
        spreads = next(theory.circuit.batches(rows, usual)).grade[nodes].std(1)
        nodes = nodes[np.argsort(-spreads, kind="stable")[:MOST_CONCLUSIONS]]
    ruled, fired = [], []
    for batch in theory.circuit.batches(rows, usual):
        ruled.append(theory.features(term.name, labels, nodes, batch))
        fired.append(batch.truth[theory.circuit.rules[claims.rules]] == TRUE)

    trainer = Trainer(plain, np.vstack(ruled), truth, several)
    members, informed = trainer.alone(), None
    alone, held_out, reliance = trainer.convene(members)
    if heeding := trainer.informed():
        informed, held_out, reliance = trainer.convene(members + heeding)
    places = claims.places(labels)
    seen = (places >= 0)[:, None]
    trust = trust_of(np.hstack(fired), truth.T[places] & seen, trainer.judges, held_out.T[places] * seen, trainer.merit)
    remembered = _has(exemplars, term.name, labels)
    return Head(term.name, term.kind, labels, earlier, remembered, alone, informed, nodes, trust, reliance)


def _has(samples: Sequence[Sample], outcome: str, labels: list[str]) -> np.ndarray:
    places = {label: place for place, label in enumerate(labels)}
    has = np.zeros((len(samples), len(labels)), dtype=bool)
    for row, sample in enumerate(samples):
        for label in labels_of(sample.outcomes.get(outcome)):
            if label in places:
                has[row, places[label]] = True
    return has
