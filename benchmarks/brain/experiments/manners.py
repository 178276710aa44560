"""Users who ask how to do something are pleased only by steps. Do rules and principles learn that?"""

from collections.abc import Sequence
from uuid import uuid4

from avatars.chat.services import feedback_give
from avatars.profiles.models import Avatar
from benchmarks.brain.data import Request, keyword, reply
from benchmarks.brain.figures import Figures
from benchmarks.brain.world import World
from brainhub.brain.flows import flow_run
from brainhub.brain.manner import reply_manners, request_features
from brainhub.brain.models import Layer
from brainhub.brain.repertoire import Repertoire, repertoire_of

SKILLS = 16  # In each of two domains. Half of them are taught as steps.
RATED = 3  # Requests a skill that ask how, and as many that do not.


def run(world: World) -> Figures:
    intents = sorted(world.intents(), key=lambda intent: -sum(map(_asks_how, world.data.train[intent])))
    intents = world.shuffled(intents[: 2 * world.sized(SKILLS)])
    asked = []
    for first, domain in enumerate(("banking", "travel")):
        avatar, own = world.avatar("Adviser", domain), intents[first::2]
        for place, intent in enumerate(own):
            sentences = reply(intent), f"Then turn to {keyword(intent, 'next')}."
            world.teach(avatar, intent, ("1. {}\n2. {}" if place % 2 else "{} {}").format(*sentences))
        asked += [(avatar, request) for intent in own for request in _rated(world, intent)]
    for number, (adviser, request) in enumerate(world.shuffled(asked)):
        message = world.ask(adviser, request.text)
        feedback_give(
            actor=world.expert, answer=message, helpful=_pleases(request, message.text), user=f"User {number}"
        )

    held_out = [each for each in world.held_out(own, 30) if _asks_how(each.text)]
    figures = {"No flow": _measure(world, avatar, held_out)}
    for flow in ("distill", "elevate", "transfer"):
        flow_run(flow)
    figures["+ distill, elevate, empower"] = _measure(world, avatar, held_out)
    for layer in (Layer.RULE, Layer.PRINCIPLE):
        figures[f"All but {layer.value}"] = _measure(world, avatar, held_out, without=layer)
    return figures


def _asks_how(text: str) -> bool:
    return "asks_how" in request_features(text, turn=1, last_status=None)


def _rated(world: World, intent: str) -> list[Request]:
    pool = world.shuffled(world.data.train[intent])
    kinds = ([text for text in pool if _asks_how(text) == how][:RATED] for how in (True, False))
    return [Request(text, intent) for texts in kinds for text in texts]


def _pleases(request: Request, text: str) -> bool:
    has_steps = "steps" in reply_manners(text, cited=False)
    return keyword(request.intent) in text and (has_steps or not _asks_how(request.text))


def _measure(world: World, avatar: Avatar, requests: Sequence[Request], without: str = "") -> dict[str, float]:
    known = Repertoire([each for each in repertoire_of(avatar.mind_id).lessons if each.layer != without], uuid4())
    pleased = sum(_pleases(request, world.probe(avatar, request.text, known).text) for request in requests)
    return {
        "Rules": len(known.of(Layer.RULE)),
        "Principles": len(known.of(Layer.PRINCIPLE)),
        "Users who ask how and are pleased %": 100 * pleased / max(1, len(requests)),
    }
