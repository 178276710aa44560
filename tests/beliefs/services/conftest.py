import pytest

from brainhub.brain.domains import domain_for
from knowledge.beliefs.models import Authority, Belief
from knowledge.beliefs.services.claims import Assertion, claims_add
from knowledge.beliefs.services.verifying import facts_verify
from knowledge.library.services import sources_named


class Desk:
    """The services in short, for one domain."""

    def __init__(self, actor, path="shop"):
        self.actor, self.domain = actor, domain_for(path)

    def at(self, path):
        return Desk(self.actor, path)

    def say(self, *rows, **more):
        sources = sources_named(source for source, _, _ in rows)
        assertions = [Assertion(sources[source].pk, question, value, **more) for source, question, value in rows]
        return claims_add(actor=self.actor, domain=self.domain, assertions=assertions)

    def verify(self, *facts):
        facts_verify(actor=self.actor, domain=self.domain, facts=facts)

    def prove(self, *sources, right=10, wrong=0):
        """Gives them a verified record."""
        questions = [f"{sources[0]} quiz {n}" for n in range(right + wrong)]
        self.say(*((s, q, "true" if n < right else f"{s} erred") for s in sources for n, q in enumerate(questions)))
        self.verify(*((question, "true") for question in questions))

    def belief(self, question):
        return Belief.objects.get(domain=self.domain, question=question)

    def verdict(self, question):
        belief = self.belief(question)
        return belief.status, belief.value

    def standing(self, source):
        return Authority.objects.get(domain=self.domain, source__name=source)


@pytest.fixture
def desk(actor):
    return Desk(actor)
