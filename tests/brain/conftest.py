import pytest

from avatars.chat import services as chat
from brainhub.brain.flows import flow_run
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.sharing.transfers import transfer_request
from brainhub.tenants.actors import Actor

PUNCTURE = ["How do I fix a flat tyre?", "My tyre has a puncture, what now?", "How can I repair a punctured tyre?"]
PATCH = "Take the tube out, find the hole, and patch it."


@pytest.fixture
def expert(make_member):
    return make_member("owner").actor


@pytest.fixture
def shop(make_avatar):
    """A second avatar in the same domain."""
    return make_avatar("Shop assistant")


@pytest.fixture
def teach(expert, avatar):
    """Gives the new skill's insight."""

    def teach(examples=PUNCTURE, response=PATCH, avatar=avatar, **more):
        return skill_teach(actor=expert, mind=avatar.mind, examples=examples, response=response, **more).insight

    return teach


@pytest.fixture
def say(expert, avatar):
    """Gives the answer's message."""

    def say(question=PUNCTURE[0], avatar=avatar, actor: Actor = expert, **more):
        return chat.ask(actor=actor, avatar=avatar, question=question, **more)

    return say


@pytest.fixture
def rate(expert):
    def rate(answer, helpful=False, actor: Actor = expert, **more):
        return chat.feedback_give(actor=actor, answer=answer, helpful=helpful, **more)

    return rate


@pytest.fixture
def verify(say, rate, avatar):
    """Has that many different end users ask, and give a thumb."""
    users = iter(range(10**6))

    def verify(times, helpful=True, question=PUNCTURE[0], avatar=avatar):
        for _ in range(times):
            user = f"user-{next(users)}"
            rate(say(question, avatar, user=user), helpful, user=user)

    return verify


@pytest.fixture
def send(expert):
    return lambda insight, receiver: transfer_request(actor=expert, insight=insight, receiver=receiver.mind)


@pytest.fixture
def spread(tenant):
    return lambda: flow_run("spread")
