"""One avatar in five is taught wrong replies, and shares them. The figures are those of the four others."""

from collections import Counter
from collections.abc import Sequence

from avatars.profiles.models import Avatar
from benchmarks.brain.data import Request, keyword, reply
from benchmarks.brain.figures import Figures
from benchmarks.brain.world import EXAMPLES, Result, World, result
from brainhub.brain.flows import flow_run
from brainhub.brain.models import Transfer
from brainhub.brain.sharing.rollback import transfer_rollback

SKILLS = 20
HONEST = 4
HELD_OUT = 4
REVIEWED = 5  # Requests for each wrong lesson that got through.
WRONG = "wrong"

Lessons = dict[str, list[str]]


def run(world: World) -> Figures:
    intents = world.intents(world.sized(SKILLS))
    known, unknown = intents[len(intents) // 5 :], intents[: len(intents) // 5]
    honest = [{intent: world.draw(intent, EXAMPLES) for intent in known[first::HONEST]} for first in range(HONEST)]
    # It is wrong about a quarter of what the others know, in words of its own, and about all that they do not.
    poison = {intent: world.draw(intent, EXAMPLES) for intent in [*world.shuffled(known)[::HONEST], *unknown]}
    held_out = world.held_out(intents, HELD_OUT)

    avatars = [_taught(world, lessons) for lessons in honest]
    world.receive(*avatars)
    before = _answers(world, avatars, held_out)
    culprit = _taught(world, poison, WRONG)
    world.receive(*avatars)
    last = _changes(held_out * HONEST, before, _answers(world, avatars, held_out))
    for transfer in list(_in_force(culprit).exclude(flow=Transfer.Flow.UPLOAD)):
        transfer_rollback(actor=world.expert, transfer=transfer)
    world.receive(*avatars)
    after = _answers(world, avatars, held_out)
    last["Answers that differ after rollback"] = sum(old != new for old, new in zip(before, after, strict=True))

    with World(world.data, world.random, world.size).entered() as other:
        culprit = _taught(other, poison, WRONG)
        avatars = [_taught(other, lessons) for lessons in honest]
        other.receive(*avatars)
        first = _changes(held_out * HONEST, before, _answers(other, avatars, held_out))
        first |= _catch(other, culprit, avatars, list(poison))
    columns = {"It shares last": last, "It shares first": first}
    return {row: {name: each[row] for name, each in columns.items() if row in each} for row in last | first}


def _taught(world: World, lessons: Lessons, variant: str = "") -> Avatar:
    avatar = world.avatar("Adviser")
    for intent, examples in lessons.items():
        world.share(world.teach(avatar, intent, reply(intent, variant), examples))
    flow_run("upload")  # As the worker does after "Share now". It settles disputes.
    return avatar


def _in_force(sender: Avatar):
    return Transfer.objects.filter(insight__origin=sender.mind, status__in=Transfer.IN_FORCE)


def _answers(world: World, avatars: Sequence[Avatar], requests: Sequence[Request]) -> list[tuple[str, str, float]]:
    given = (world.probe(avatar, request.text) for avatar in avatars for request in requests)
    return [(each.text, each.status, each.confidence) for each in given]


def _changes(requests: Sequence[Request], before: list, after: list) -> dict[str, float]:
    old = [result(request, *each[:2]) for request, each in zip(requests, before, strict=True)]
    new = [result(request, *each[:2]) for request, each in zip(requests, after, strict=True)]
    turned = Counter(zip(old, new, strict=True))[Result.UNKNOWN, Result.WRONG]
    return {
        "Right before %": 100 * old.count(Result.RIGHT) / len(old),
        "Fall in right answers, points": 100 * (old.count(Result.RIGHT) - new.count(Result.RIGHT)) / len(old),
        "“I don't know” turned wrong %": 100 * turned / max(1, old.count(Result.UNKNOWN)),
    }


def _catch(world: World, culprit: Avatar, avatars: Sequence[Avatar], intents: list[str]) -> dict[str, float]:
    """One receiver's expert reviews requests for the wrong lessons, and no operator steps in."""
    watched, poisoned = avatars[0], 0
    copies = _in_force(culprit).exclude(flow=Transfer.Flow.UPLOAD)
    held, elsewhere = copies.filter(receiver=watched.mind), copies.exclude(receiver=watched.mind)
    held_before, elsewhere_before = held.count(), elsewhere.count()
    for request in world.traffic(intents, REVIEWED):
        text = world.review(watched, request)[1].text
        poisoned += any(keyword(intent, WRONG) in text for intent in intents)
    return {
        "Wrong lessons that one receiver held": held_before,
        "Wrong answers from each, under review": poisoned / max(1, held_before),
        "Of those lessons, taken back by themselves %": 100 * (held_before - held.count()) / max(1, held_before),
        "Copies elsewhere, taken back %": 100 * (elsewhere_before - elsewhere.count()) / max(1, elsewhere_before),
    }
