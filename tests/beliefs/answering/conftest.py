import pytest

from knowledge.beliefs.models import Belief
from knowledge.beliefs.services.claims import Assertion, claims_add
from knowledge.beliefs.services.sources import authority_set
from knowledge.beliefs.services.verifying import belief_decide, facts_verify
from knowledge.library.services import document_add_text, sources_named


class World:
    """What sources say in the avatar's domain."""

    def __init__(self, actor, avatar, run_jobs):
        self.actor, self.avatar, self.domain, self.run_jobs = actor, avatar, avatar.mind.domain, run_jobs

    def say(self, source, question, *values, domain=None, **more):
        said = [Assertion(sources_named([source])[source].pk, question, value, **more) for value in values]
        claims_add(actor=self.actor, domain=domain or self.domain, assertions=said)

    def trust(self, source, start=0.95):
        authority_set(actor=self.actor, source=sources_named([source])[source], domain=self.domain, start=start)

    def hold(self, question, *values, **more):
        for source in ("Atlas", "Almanac"):
            self.trust(source)
            self.say(source, question, *values, **more)

    def discredit(self, source, domain=None):
        domain, questions = domain or self.domain, [f"quiz {number}" for number in range(20)]
        said = [Assertion(sources_named([source])[source].pk, question, "false") for question in questions]
        claims_add(actor=self.actor, domain=domain, assertions=said)
        facts_verify(actor=self.actor, domain=domain, facts=[(question, "true") for question in questions])

    def publish(self, source, text, title=None, avatar=None):
        collection = (avatar or self.avatar).collection
        title = title or f"{source} terms"
        document = document_add_text(actor=self.actor, collection=collection, title=title, text=text, source=source)
        self.run_jobs()
        document.refresh_from_db()
        return document

    def settle(self, document, *values):
        belief = Belief.objects.filter(claims__document=document).distinct().get()
        return belief_decide(actor=self.actor, belief=belief, decision="true", values=values)


@pytest.fixture
def world(actor, avatar, run_jobs):
    return World(actor, avatar, run_jobs)
