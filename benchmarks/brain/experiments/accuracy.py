"""One avatar is taught every intent with 10 examples, and is asked held-out and out-of-scope requests."""

from benchmarks.brain.figures import Figures
from benchmarks.brain.world import HELD_OUT, World
from brainhub.brain.flows import flow_run


def run(world: World) -> Figures:
    avatar, intents = world.avatar("Generalist"), world.intents()
    for intent in intents:
        world.teach(avatar, intent)
    flow_run("distill")  # As it would overnight. Its thoughts ask back where the avatar would not have known.
    return {
        "Test requests": world.score(avatar, world.held_out(intents, world.sized(HELD_OUT))),
        "Out of scope": world.score(avatar, world.out_of_scope(world.sized(500))),
    }
