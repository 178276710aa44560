"""Five product avatars of one domain have their own replies to the same intents, and share all that they may."""

from benchmarks.brain.data import keyword, reply
from benchmarks.brain.figures import Figures
from benchmarks.brain.world import EXAMPLES, World
from brainhub.brain.flows import flow_run

PRODUCTS = ("VK-3127", "VK-3199", "VK-4050", "TR-200", "TR-900")
SKILLS = 6


def run(world: World) -> Figures:
    cases = {
        "Replies name the product": (True, True),
        "They do not; same examples": (False, True),
        "They do not; other examples": (False, False),
    }
    figures = {}
    for name, (named, same_examples) in cases.items():
        with World(world.data, world.random, world.size).entered() as fresh:
            figures[name] = _measure(fresh, named=named, same_examples=same_examples)
    return figures


def _measure(world: World, *, named: bool, same_examples: bool) -> dict[str, float]:
    intents = world.intents(world.sized(SKILLS))
    shared = {intent: world.draw(intent, EXAMPLES) for intent in intents if same_examples}
    avatars = {product: world.avatar("Product adviser") for product in PRODUCTS}
    for product, avatar in avatars.items():
        for intent in intents:
            response = f"For the {product}: " * named + reply(intent, product)
            world.share(world.teach(avatar, intent, response, shared.get(intent, ())))
    flow_run("upload")
    flow_run("transfer")

    held_out, own, foreign = world.held_out(intents, 5), 0, 0
    for product, avatar in avatars.items():
        others = [keyword(intent, other) for intent in intents for other in PRODUCTS if other != product]
        for request in held_out:
            text = world.probe(avatar, request.text).text
            own += keyword(request.intent, product) in text
            foreign += any(word in text for word in others)
    asked = len(held_out) * len(avatars)
    return {"Answers": asked, "Its own, right %": 100 * own / asked, "Another product's": foreign}
