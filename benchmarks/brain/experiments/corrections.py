"""The corrections that a new avatar needs until 80% of held-out requests are right, by what others know already."""

from functools import partial
from math import inf

from avatars.profiles.models import Avatar
from benchmarks.brain.data import Request, keyword
from benchmarks.brain.figures import Figures
from benchmarks.brain.world import Result, World
from brainhub.brain.repertoire import repertoire_of
from brainhub.brain.texts import vector_of

SKILLS = 20
TARGET = 0.8
REQUESTS = 25  # A skill, at most, that reach the new avatar.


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
        world.share(world.teach(colleague, intent))


def _corrections(world: World, avatar: Avatar, traffic: list[Request], held_out: list[Request]) -> float:
    """Checked before each correction, so that the confirmations since the last one have had their effect."""
    corrections, order = 0, list(held_out)
    for request in traffic:
        if world.judge(avatar, request) != Result.RIGHT and _reaches(world, avatar, order):
            return corrections
        corrections += world.review(avatar, request)[0] != Result.RIGHT
    return corrections if _reaches(world, avatar, order) else inf


def _reaches(world: World, avatar: Avatar, order: list[Request]) -> bool:
    """Only a skill can give a right reply, so most checks fail on the skills alone, without the whole answer path."""
    skills = repertoire_of(avatar.mind_id).replies
    replies = " ".join(lesson.text for lesson in skills.lessons)
    possible = [request for request in order if keyword(request.intent) in replies]
    spare = len(possible) - TARGET * len(order)
    for request in possible:
        if spare < 0:
            return False
        match = skills.match(request.text, partial(vector_of, request.text))
        if not (match and match.fits and keyword(request.intent) in match.lesson.text):
            spare -= 1
            order.insert(0, order.pop(order.index(request)))  # There it ends the next check early.
    return spare >= 0 and world.score(avatar, order)[Result.RIGHT] >= 100 * TARGET
