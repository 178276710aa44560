"""The time of `ask`, encoding included, with 100 avatars and 10,000 insights against 10 and 1,000, asked in turn."""

from itertools import cycle, islice
from statistics import median

from avatars.profiles.models import Avatar
from benchmarks.brain.data import reply
from benchmarks.brain.figures import Figures
from benchmarks.brain.vectors import fresh_vectors
from benchmarks.brain.world import World, statistics_refresh
from brainhub.brain.learning.examples import examples_prepare
from brainhub.brain.minds import revise
from brainhub.brain.models import Example, Holding, Insight, Layer, Scope, Version
from brainhub.brain.texts import text_key
from brainhub.tenants.scope import tenant_scope

AVATARS = (10, 100)
SKILLS = 100  # Of each avatar.
EXAMPLES = 2
ASKED = 60
WARM_UP = 10


def run(world: World) -> Figures:
    tenants = []
    for count in AVATARS:
        with World(world.data, world.random, world.size).entered() as tenant:
            tenants.append((tenant, _fill(tenant, count)))
    statistics_refresh()

    figures = {}
    for place, name in enumerate(("An avatar with its own 100", "An avatar that holds them all")):
        requests = world.shuffled(world.held_out(world.intents(), 1))[: WARM_UP + world.sized(ASKED)]
        times: list[list[float]] = [[], []]
        for request in requests:
            for taken, (tenant, avatars) in zip(times, tenants, strict=True):
                with tenant_scope(tenant.expert.tenant_id), fresh_vectors():
                    taken.append(tenant.time(avatars[place], request.text)[0])
        small, large = (median(taken[WARM_UP:]) for taken in times)
        figures[name] = {
            "1,000: ms": small,
            "10,000: ms": large,
            "Ratio": large / small,
            "First answer, 10,000: ms": times[1][0],
        }
    return figures


def _fill(world: World, count: int) -> list[Avatar]:
    """Writes the rows in bulk, since teaching 10,000 skills one by one takes minutes. The second avatar holds all."""
    avatars = [world.avatar("Adviser") for _ in range(count)]
    insights, versions, holdings, examples = [], [], [], []
    for number, avatar in enumerate(avatars):
        for intent in islice(cycle(world.intents()), SKILLS):
            text, requests = reply(intent, str(number)), world.draw(intent, EXAMPLES)
            insight = Insight(layer=Layer.SKILL, origin=avatar.mind, domain=avatar.mind.domain, scope=Scope.DOMAIN)
            insights.append(insight)
            versions.append(Version(insight=insight, number=1, name=intent, text=text, text_key=text_key(text)))
            for mind in {avatar.mind, avatars[1].mind}:
                holdings.append(Holding(mind=mind, insight=insight, version=versions[-1]))
                for example in examples_prepare(requests):
                    example.holding = holdings[-1]
                    examples.append(example)
    for model, rows in ((Insight, insights), (Version, versions), (Holding, holdings), (Example, examples)):
        model.objects.bulk_create(rows, batch_size=1000)
    revise(avatar.mind_id for avatar in avatars)
    return avatars
