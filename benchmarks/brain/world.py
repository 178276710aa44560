"""One seed's tenant, with a simulated expert who knows the right reply to every request."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from time import perf_counter

from django.db import connection

from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.chat.answering.path import answer
from avatars.chat.models import Message
from avatars.chat.services import ask, feedback_give
from avatars.profiles.models import Avatar
from avatars.profiles.services import avatar_create
from benchmarks.brain.data import Intents, Request, keyword, reply
from brainhub.brain.flows import flow_run
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.models import Experience, Holding
from brainhub.brain.repertoire import Repertoire
from brainhub.brain.sharing.transfers import insight_share
from brainhub.brain.sharing.waiting import obstacles
from brainhub.tenants.actors import Actor
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.services import tenant_create

EXAMPLES = 10  # That a skill is taught with.
HELD_OUT = 10  # Test requests a skill.


class Result(StrEnum):
    RIGHT = "Right %"
    WRONG = "Wrong %"
    ASKED = "Asks back %"
    UNKNOWN = "Does not know %"


def result(request: Request, text: str, status: str) -> Result:
    if status == Experience.Status.ANSWERED:
        return Result.RIGHT if request.intent and keyword(request.intent) in text else Result.WRONG
    return Result.ASKED if status == Experience.Status.ASKING else Result.UNKNOWN


def shares(results: Iterable[Result]) -> dict[str, float]:
    counts = Counter(results)
    return {str(kind): 100 * counts[kind] / counts.total() for kind in Result}


@dataclass
class World:
    data: Intents
    random: Random
    size: float

    @contextmanager
    def entered(self) -> Iterator["World"]:
        """Enters a new tenant."""
        tenant = tenant_create(name="Benchmark")
        self.expert = Actor.system(tenant.pk)
        self._unused: dict[str, list[str]] = {}
        with tenant_scope(tenant.pk):
            yield self

    def sized(self, count: int) -> int:
        return round(count * self.size)

    def intents(self, count: int | None = None) -> list[str]:
        """Whole domains in turn, so that they have their siblings, as one avatar's skills do. Shuffled."""
        domains = self.shuffled(sorted(set(self.data.domains.values())))
        chosen = sorted(self.shuffled(self.data.train), key=lambda intent: domains.index(self.data.domains[intent]))
        return self.shuffled(chosen[:count])

    def shuffled(self, items: Iterable) -> list:
        listed = list(items)
        return self.random.sample(listed, len(listed))

    def draw(self, intent: str, count: int) -> list[str]:
        """Training requests, none of which comes twice until all have."""
        unused = self._unused.setdefault(intent, [])
        while len(unused) < count:
            unused += self.shuffled(self.data.train[intent])
        drawn, unused[:] = unused[:count], unused[count:]
        return drawn

    def traffic(self, intents: Iterable[str], each: int) -> list[Request]:
        return self.shuffled(Request(text, intent) for intent in intents for text in self.draw(intent, each))

    def held_out(self, intents: Iterable[str], each: int = HELD_OUT) -> list[Request]:
        return [Request(text, intent) for intent in intents for text in self.shuffled(self.data.test[intent])[:each]]

    def out_of_scope(self, count: int) -> list[Request]:
        return [Request(text, None) for text in self.shuffled(self.data.out_of_scope)[:count]]

    def avatar(self, name: str, domain: str = "support") -> Avatar:
        return avatar_create(actor=self.expert, name=name, domain=domain)

    def teach(self, avatar: Avatar, intent: str, response: str = "", examples: Sequence[str] = ()) -> Holding:
        examples = examples or self.draw(intent, EXAMPLES)
        return skill_teach(actor=self.expert, mind=avatar.mind, response=response or reply(intent), examples=examples)

    def share(self, holding: Holding) -> None:
        """Presses "Share now", which an expert cannot do for a lesson that must stay or an avatar in quarantine."""
        holding.insight.origin.refresh_from_db()
        if not obstacles(holding.insight):
            insight_share(actor=self.expert, insight=holding.insight)

    def receive(self, *avatars: Avatar) -> None:
        for avatar in avatars:
            flow_run("transfer", mind=avatar.mind)

    def ask(self, avatar: Avatar, text: str) -> Message:
        return ask(actor=self.expert, avatar=avatar, question=text)

    def time(self, avatar: Avatar, text: str) -> tuple[float, Message]:
        began = perf_counter()
        message = self.ask(avatar, text)
        return 1000 * (perf_counter() - began), message

    def review(self, avatar: Avatar, request: Request) -> tuple[Result, Message]:
        """Asks. The expert confirms a right answer and corrects any other."""
        message = self.ask(avatar, request.text)
        outcome = result(request, message.text, message.experience.status)
        correction = None if outcome == Result.RIGHT else reply(request.intent)
        feedback_give(actor=self.expert, answer=message, helpful=not correction, correction=correction)
        return outcome, message

    def inquiry(self, avatar: Avatar, text: str, repertoire: Repertoire | None = None) -> Inquiry:
        inquiry = Inquiry(avatar, text)
        if repertoire:
            inquiry.repertoire = repertoire
        return inquiry

    def probe(self, avatar: Avatar, text: str, repertoire: Repertoire | None = None) -> Candidate:
        """The answer path with nothing recorded, so that a held-out request stays unseen."""
        return answer(self.inquiry(avatar, text, repertoire)).worded

    def judge(self, avatar: Avatar, request: Request) -> Result:
        given = self.probe(avatar, request.text)
        return result(request, given.text, given.status)

    def score(self, avatar: Avatar, requests: Iterable[Request]) -> dict[str, float]:
        return shares(self.judge(avatar, request) for request in requests)


def statistics_refresh() -> None:
    """Tables fill faster here than PostgreSQL's background analysis looks at them."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
