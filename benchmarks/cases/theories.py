"""Made-up fields, each with cases and an expert's imperfect rules, and rules that are random or wrong."""

from collections.abc import Callable
from random import Random

from avatars.expertise.vocabulary import CONCLUSION, Kind, Sample, Term, Value
from benchmarks.cases.data import Cases, conclusion_of

SIZE = 600
NOISE = 0.04


def _cases(draw: Callable[[Random], tuple[dict[str, Value], str]], rules: list[str]) -> Cases:
    random = Random(0)
    drawn = [draw(random) for _ in range(SIZE)]
    samples = [
        Sample(number, findings, {CONCLUSION: random.choice(drawn)[1] if random.random() < NOISE else label})
        for number, (findings, label) in enumerate(drawn)
    ]
    kinds = {bool: Kind.FLAG, float: Kind.NUMBER, str: Kind.CHOICE}
    return Cases([Term(name, kinds[type(value)]) for name, value in drawn[0][0].items()], samples, "\n".join(rules))


def thresholds() -> Cases:
    """Ten numbers and four conclusions. The expert's bounds are a little off, and one conclusion has no rule."""

    def draw(random: Random) -> tuple[dict[str, Value], str]:
        n = [random.gauss(50, 10) for _ in range(10)]
        label = "a" if n[0] > 52 and n[1] > 48 else "b" if n[0] <= 52 and n[2] < 47 else "c" if n[3] > 50 else "d"
        return {f"n{place}": number for place, number in enumerate(n)}, label

    return _cases(
        draw,
        [
            "IF n0 > 54 AND n1 > 47 THEN conclusion = a",
            "IF n0 <= 54 AND n2 < 45 THEN conclusion = b",
            "IF n3 > 52 AND n2 >= 45 AND n1 <= 47 THEN conclusion = c",
        ],
    )


def intermediates() -> Cases:
    """Rules name three patterns among 24 flags, and only the cases say what follows from them."""

    def draw(random: Random) -> tuple[dict[str, Value], str]:
        flags = [random.random() < 0.45 for _ in range(24)]
        cold, weak, damp = (sum(flags[first : first + 4]) >= 2 for first in (0, 4, 8))
        label = "warm_and_feed" if cold and weak else "warm" if cold else "dry" if damp else "rest"
        return {f"f{place}": flag for place, flag in enumerate(flags)}, label

    names = {"cold": 0, "weak": 4, "damp": 8}
    return _cases(
        draw, [f"IF AT LEAST 2 OF (f{n}, f{n + 1}, f{n + 2}, f{n + 3}) THEN {name}" for name, n in names.items()]
    )


def syndromes() -> Cases:
    """Eight conclusions with five typical signs each. Rules cover six, and each names one sign wrongly."""
    random = Random(1)
    signs = [random.sample(range(30), 5) for _ in range(8)]

    def draw(random: Random) -> tuple[dict[str, Value], str]:
        label = random.randrange(8)
        return {f"s{n}": random.random() < (0.75 if n in signs[label] else 0.15) for n in range(30)}, f"d{label}"

    named = [" AND ".join(f"s{n}" for n in (*own[:4], random.randrange(30))) for own in signs[:6]]
    return _cases(draw, [f"IF {condition} THEN conclusion = d{label}" for label, condition in enumerate(named)])


def exceptions() -> Cases:
    """Choices that matter only in pairs. Two of the expert's rules are right and one is wrong."""

    def draw(random: Random) -> tuple[dict[str, Value], str]:
        c = [random.choice("xyz") for _ in range(12)]
        label = "pass" if c[0] == c[1] != "z" or (c[2] == "x" and c[3] != "x") else "fail"
        return {f"c{place}": value for place, value in enumerate(c)}, label

    return _cases(
        draw,
        [
            "IF (c0 = x AND c1 = x) OR (c0 = y AND c1 = y) THEN conclusion = pass",
            "IF c2 = x AND c3 != x THEN conclusion = pass",
            "IF c7 = z AND c8 = y THEN conclusion = pass",
        ],
    )


MADE_UP = (thresholds, intermediates, syndromes, exceptions)


def random_rules(cases: Cases, seed: int, count: int = 12) -> str:
    """Rules of two to four checks, half of them through intermediate conclusions."""
    random = Random(seed)

    stated = [sample.findings for sample in cases.samples if sample.findings]

    def check() -> str:
        name, value = random.choice(list(random.choice(stated).items()))
        if isinstance(value, bool):
            return f'"{name}"' if value else f'NOT "{name}"'
        return f'"{name}" > {value:.2f}' if isinstance(value, float) else f'"{name}" = "{value}"'

    lines = []
    for number in range(count):
        condition = " AND ".join(check() for _ in range(random.randint(2, 4)))
        conclusion = f'conclusion = "{conclusion_of(random.choice(cases.samples))}"'
        lines += (
            [f"IF {condition} THEN step{number}", f"IF step{number} THEN {conclusion}"]
            if number % 2
            else [f"IF {condition} THEN {conclusion}"]
        )
    return "\n".join(lines)


def wrong_rules(cases: Cases) -> str:
    """The set's own rules, each concluding the next conclusion instead of its own."""
    labels = sorted({conclusion_of(sample) for sample in cases.samples})
    following = dict(zip(labels, [*labels[1:], labels[0]], strict=True))
    parted = (line.partition("THEN conclusion = ") for line in cases.rules.splitlines())
    return "\n".join(start + then + following.get(label, label) for start, then, label in parted)
