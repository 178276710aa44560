"""What the first avatar answers as others join it, each taught two intents at random and sharing them."""

from benchmarks.brain.figures import Figures
from benchmarks.brain.world import World, statistics_refresh
from brainhub.brain.flows import flow_run

COUNTS = (1, 3, 10, 30, 100)
SKILLS = 2


def run(world: World) -> Figures:
    intents, avatars, taught, figures = world.intents(), [], set(), {}
    held_out = world.held_out(intents, world.sized(2))
    for count in COUNTS:
        while len(avatars) < count:
            avatars.append(world.avatar("Adviser"))
            for intent in world.random.sample(intents, SKILLS):
                world.share(world.teach(avatars[-1], intent))
                taught.add(intent)
        statistics_refresh()
        flow_run("upload")
        world.receive(avatars[0])
        figures[f"Avatars: {count}"] = {
            "Intents that anyone knows %": 100 * len(taught) / len(intents),
            **world.score(avatars[0], held_out),
        }
    return figures
