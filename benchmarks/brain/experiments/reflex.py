"""The time of `ask`, encoding included, for an avatar whose skills are reflexes and for a twin whose are not."""

from statistics import median
from unittest import mock

from avatars.chat.answering import passages
from benchmarks.brain.figures import Figures
from benchmarks.brain.vectors import fresh_vectors
from benchmarks.brain.world import EXAMPLES, World
from brainhub.brain.growth import strength_fold
from brainhub.brain.models import Experience
from brainhub.events.runner import job_run_next
from knowledge.library.services import document_add_text

SKILLS = 5
DOCUMENTS = 20  # Of one passage each, made of out-of-scope requests.
USES = 5


def run(world: World) -> Figures:
    twins = practised, _ = world.avatar("Practised"), world.avatar("Unpractised")
    filler = [request.text.capitalize() + "." for request in world.out_of_scope(5 * world.sized(DOCUMENTS))]
    for avatar in twins:
        for first in range(0, len(filler), 5):
            text = " ".join(filler[first : first + 5])
            document_add_text(actor=world.expert, collection=avatar.collection, title="Notes", text=text)
    while job_run_next():
        pass
    examples = {intent: world.draw(intent, EXAMPLES) for intent in world.intents(world.sized(SKILLS))}
    for intent, texts in examples.items():
        for avatar in twins:
            world.teach(avatar, intent, examples=texts)
        for text in texts[:USES]:
            world.ask(practised, text)
    strength_fold()

    kinds = {
        "A new wording": [request.text for request in world.held_out(examples)],
        "A taught wording": [text for texts in examples.values() for text in texts[USES:]],
    }
    figures = {}
    for kind, texts in kinds.items():
        quick, full, searches = [], [], 0
        for text in texts:
            with fresh_vectors(), mock.patch.object(passages, "search", wraps=passages.search) as search:
                took, message = world.time(practised, text)
                if message.experience.tier == Experience.Tier.REFLEX:
                    searches += search.call_count
                    quick.append(took)
                    full.append(world.time(twins[1], text)[0])
        figures[kind] = {
            "By reflex %": 100 * len(quick) / len(texts),
            "Searches by reflexes": searches,
            "Reflex ms": median(quick),
            "Full path ms": median(full),
            "Times faster": median(full) / median(quick),
        }
    return figures
