import pytest

from brainhub.brain.learning.skills import skill_teach


@pytest.fixture
def teach(actor, avatar):
    """Gives the insight of a new skill: how to wash a bicycle, unless told otherwise."""

    def teach(avatar=avatar, **fields):
        washing = {
            "name": "Washing",
            "examples": ["How do I wash my bike?", "What is the best way to wash a bicycle?"],
            "response": "Use a bucket and a soft brush.",
        }
        return skill_teach(actor=actor, mind=avatar.mind, **washing | fields).insight

    return teach


@pytest.fixture
def shop(make_avatar):
    return make_avatar("Shop assistant")


@pytest.fixture
def react(api):
    def react(answer, **feedback):
        assert api.post(f"/api/v1/answers/{answer['id']}/feedback", feedback).status_code == 201

    return react
