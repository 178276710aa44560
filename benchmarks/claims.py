"""The cost of storing and settling claims, through the services, on made-up claims and a temporary installation.

uv run python -m benchmarks.claims [--claims 1000000]
"""

import time
from collections.abc import Callable

import click
import numpy as np

from benchmarks.brain.installation import temporary_installation

SOURCES, CLAIMS_A_QUESTION, VALUES = 200, 10, 4


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _run(size: int) -> dict[str, float]:
    # Models can be imported only once Django is set up.
    from brainhub.brain.domains import domain_for
    from brainhub.tenants.scope import tenant_scope
    from brainhub.tenants.services import tenant_create
    from knowledge.beliefs.services.claims import Assertion, claims_add
    from knowledge.library.services import sources_named

    random = np.random.default_rng(0)
    question = np.arange(size) // CLAIMS_A_QUESTION
    source = (random.integers(SOURCES, size=size)[question] + 7 * (np.arange(size) % CLAIMS_A_QUESTION)) % SOURCES
    right = random.random(size) < random.uniform(0.4, 0.95, SOURCES)[source]
    value = np.where(right, question % VALUES, random.integers(VALUES, size=size))
    with tenant_scope(tenant_create(name=f"{size} claims").pk):
        ids = [each.pk for each in sources_named(f"source {n}" for n in range(SOURCES)).values()]
        rows = zip(source.tolist(), question.tolist(), value.tolist(), strict=True)
        assertions, domain = [Assertion(ids[s], f"item {q}", f"grade {v}") for s, q, v in rows], domain_for("stock")

        def add(*said: Assertion) -> None:
            claims_add(actor=None, domain=domain, assertions=said, wait=True)

        whole = _seconds(lambda: add(*assertions))
        singly = [_seconds(lambda n=n: add(Assertion(ids[n], f"item {n}", "grade 9"))) for n in range(15)]
    return {"adding and settling all": whole, "one more claim": float(np.median(singly))}


@click.command(help=__doc__)
@click.option("--claims", default=1_000_000, type=click.IntRange(30_000))
def main(claims: int) -> None:
    with temporary_installation():
        tenth, whole = _run(claims // 10), _run(claims)
    click.echo(f"| | {claims // 10:,} claims, s | {claims:,} claims, s | ratio |\n|---|---|---|---|")
    for name in whole:
        click.echo(f"| {name} | {tenth[name]:.2f} | {whole[name]:.2f} | {whole[name] / tenth[name]:.1f} |")


if __name__ == "__main__":
    main()
