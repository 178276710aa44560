"""The corrections that a new avatar needs until 80% of held-out requests are right, by what others know already."""

from math import inf

from avatars.profiles.models import Avatar
from benchmarks.brain.data import Request
from benchmarks.brain.figures import Figures
from benchmarks.brain.world import Result, World
from brainhub.brain.flows import flow_run

SKILLS = 20
TARGET = 0.8
VERIFIED = 8  # Requests a skill that its first avatar has had reviewed, which is how it comes to be uploaded.
REQUESTS = 20  # A skill, at most, that reach the new avatar.


def run(world: World) -> Figures:
    chosen = world.intents(min(world.sized(SKILLS), len(world.data.train) * 2 // 3))
    others = [intent for intent in world.intents() if intent not in chosen][: len(chosen) // 2]
    traffic, held_out = world.traffic(chosen, REQUESTS), world.held_out(chosen)

    alone = _corrections(world, world.avatar("Alone"), traffic, held_out)
    figures = {"Without the brain": {"Corrections": alone}}
    half, most = len(chosen) // 2, len(chosen) * 3 // 4
    for share, added in ((0, others), (50, chosen[:half]), (75, chosen[half:most])):
        _learn(world, added)
        newcomer = world.avatar("Newcomer")
        world.receive(newcomer)
        at_first = world.score(newcomer, held_out)[Result.RIGHT]
        needed = _corrections(world, newcomer, traffic, held_out)
        figures[f"Others know {share}%"] = {
            "Corrections": needed,
            "Times fewer": alone / needed if needed else inf,
            "Right at first %": at_first,
        }
    return figures


def _learn(world: World, intents: list[str]) -> None:
    colleague = world.avatar("Colleague")
    for intent in intents:
        world.teach(colleague, intent)
    for request in world.traffic(intents, VERIFIED):
        world.review(colleague, request)
    flow_run("upload", mind=colleague.mind)


def _corrections(world: World, avatar: Avatar, traffic: list[Request], held_out: list[Request]) -> float:
    """Checked before each correction, so that the confirmations since the last one have had their effect."""
    corrections, order = 0, list(held_out)
    for request in traffic:
        if world.judge(avatar, request) != Result.RIGHT and _reaches(world, avatar, order):
            return corrections
        corrections += world.review(avatar, request)[0] != Result.RIGHT
    return corrections if _reaches(world, avatar, order) else inf


def _reaches(world: World, avatar: Avatar, order: list[Request]) -> bool:
    """Moves each miss to the front of `order`, where it ends the next check early."""
    misses = 0
    for place in range(len(order)):
        if world.judge(avatar, order[place]) != Result.RIGHT:
            order.insert(0, order.pop(place))
            misses += 1
            if (len(order) - misses) / len(order) < TARGET:
                return False
    return True
