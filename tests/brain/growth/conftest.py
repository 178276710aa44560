from dataclasses import replace
from datetime import timedelta

import pytest
from django.db.models import F

from avatars.chat import services
from brainhub.brain.flows import flow_run
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.models import Holding
from brainhub.tenants.actors import Ability
from brainhub.tenants.services import key_create


@pytest.fixture
def teach(actor, avatar):
    def teach(name, examples, response, avatar=avatar, **more):
        return skill_teach(actor=actor, mind=avatar.mind, name=name, examples=examples, response=response, **more)

    return teach


@pytest.fixture
def say(actor, avatar):
    """Gives the answer's message. With `helpful`, the user gives it their thumb."""
    actor = replace(actor, key_id=key_create(actor=actor, name="Partner", scopes=Ability.values)[0].pk)

    def say(question, avatar=avatar, *, user="rider", helpful=None, after=None):
        conversation = after and after.conversation_id
        answer = services.ask(actor=actor, avatar=avatar, question=question, user=user, conversation=conversation)
        if helpful is not None:
            services.feedback_give(actor=actor, answer=answer, helpful=helpful, user=user)
        return answer

    return say


@pytest.fixture
def spread(tenant):
    return lambda: flow_run("transfer")


@pytest.fixture
def let_days_pass(tenant):
    return lambda days: Holding.objects.update(strength_at=F("strength_at") - timedelta(days=days))
