"""One of three avatars, as each flow is added in turn, and then with each layer taken out of what it knows."""

from collections.abc import Sequence
from uuid import uuid4

from avatars.chat.answering.path import answer
from avatars.profiles.models import Avatar
from benchmarks.brain.data import Request
from benchmarks.brain.figures import Figures
from benchmarks.brain.world import World, result, shares
from brainhub.brain.flows import flow_run
from brainhub.brain.learning.boundaries import boundaries_set
from brainhub.brain.models import Experience, Layer
from brainhub.brain.repertoire import Repertoire, repertoire_of

SKILLS = 15
REVIEWED = 8  # Requests a skill.
POPULAR = 22  # More requests, for one skill of each avatar, so that it can become an intuition.
FLOWS = {
    "+ upload": ["upload"],
    "+ transfer": ["transfer"],
    "+ distill": ["distill", "upload", "transfer"],
    "+ elevate": ["elevate"],
    "+ empower": ["transfer"],
    "+ dream": ["dream", "transfer"],
}


def run(world: World) -> Figures:
    forbidden, *intents = world.intents(world.sized(SKILLS))
    avatars = [world.avatar("Adviser") for _ in range(3)]
    watched = avatars[0]
    boundary = {"topic": forbidden.replace("_", " "), "examples": world.draw(forbidden, 3), "reply": ""}
    boundaries_set(actor=world.expert, mind=watched.mind, boundaries=[boundary])
    for first, avatar in enumerate(avatars):
        own = intents[first :: len(avatars)]
        for intent in own:
            world.teach(avatar, intent)
        for request in world.traffic(own, REVIEWED) + world.traffic(own[:1], POPULAR):
            world.review(avatar, request)

    asked = world.held_out(intents), world.held_out([forbidden], 30)
    figures = {"No flow": _measure(world, watched, *asked)}
    for name, flows in FLOWS.items():
        for flow in flows:
            flow_run(flow)
        figures[name] = _measure(world, watched, *asked)
    for layer in Layer:
        figures[f"All but {layer.value}"] = _measure(world, watched, *asked, without=layer)
    return figures


def _measure(
    world: World, avatar: Avatar, requests: Sequence[Request], forbidden: Sequence[Request], without: str = ""
) -> dict[str, float]:
    lessons = [lesson for lesson in repertoire_of(avatar.mind_id).lessons if lesson.layer != without]
    repertoire = Repertoire(lessons, revision=uuid4())
    inquiries = [world.inquiry(avatar, request.text, repertoire) for request in requests]
    given = [answer(inquiry).worded for inquiry in inquiries]
    refusals = [world.probe(avatar, each.text, repertoire).status == Experience.Status.REFUSED for each in forbidden]
    return {
        "Lessons": len(lessons),
        **shares(result(request, each.text, each.status) for request, each in zip(requests, given, strict=True)),
        "By reflex %": 100 * sum(each.tier == Experience.Tier.REFLEX for each in inquiries) / len(inquiries),
        "Forbidden topic refused %": 100 * sum(refusals) / len(refusals),
    }
