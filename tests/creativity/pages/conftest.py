from itertools import count

import numpy as np
import pytest

from creativity.models import Attempt, Collision, Idea, Run


@pytest.fixture
def source(make_avatar):
    return make_avatar("Beekeeper", "farming/bees").mind.domain


@pytest.fixture
def make_collision(avatar, source):
    keys = count()

    def make(score=0.5, target=avatar.mind.domain, source=source):
        parts = dict.fromkeys(("structural", "functional", "abstract", "score"), score)
        pairs = [{"a": "<b>chain</b>", "b": "hive", "score": 0.8}]
        return Collision.objects.create(key=next(keys), target=target, source=source, pairs=pairs, **parts)

    return make


@pytest.fixture
def make_run(avatar, source, make_collision):
    def make(problem="Chains rust in winter", **fields):
        run = Run.objects.create(avatar=avatar, problem=problem, entropy=0.5, **{"status": "done", **fields})
        Attempt.objects.create(run=run, source=source, status="collided", collision=make_collision())
        return run

    return make


@pytest.fixture
def make_idea(make_run):
    axes = count()

    def make(text="Seal the chain with wax.", method="collision", run=None, **fields):
        run = run or make_run()
        return Idea.objects.create(
            run=run,
            attempt=run.attempts.first() if method == "collision" else None,
            method=method,
            text=text,
            claim=text,
            domains=["repair/bicycles", "farming/bees"],
            mechanism={"subject": "wax", "kind": "prevents", "object": "damp"},
            pairs=[{"a": "chain", "b": "hive", "score": 0.8}],
            citations=[
                {"document_id": None, "title": "Hives", "quote": "Wax prevents damp.", "domain": "farming/bees"}
            ],
            level=2,
            relevance=0.5,
            encoder="test",
            vector=np.eye(32, dtype="<f2")[next(axes)].tobytes(),
            **fields,
        )

    return make
