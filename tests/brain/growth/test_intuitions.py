import pytest

from brainhub.brain.flows import policy_update
from brainhub.brain.growth import elevate, holding_forget
from brainhub.brain.learning.skills import skill_edit
from brainhub.brain.models import Example
from brainhub.brain.sharing.rollback import transfer_rollback
from brainhub.brain.sharing.transfers import transfer_request

REQUEST = "How do I stop my chain squeaking?"
PRIVATE = "My chain squeaks, write to rider@example.com"
REPLY = "Clean it and oil it."


@pytest.fixture
def skill(actor, teach):
    policy_update(actor=actor, intuition_verifications=4)
    return teach("Chain", [REQUEST, PRIVATE], REPLY, scope="domain")


@pytest.fixture
def verify(say):
    return lambda users, helpful=True: [say(REQUEST, user=user, helpful=helpful) for user in users]


def test_a_much_verified_skill_answers_first_here_and_next_door(skill, verify, make_avatar, say, spread):
    neighbour = make_avatar("Wheel builder")
    verify("aaaabc")
    assert elevate()["intuitions"] == 0

    assert say(PRIVATE, user="d", helpful=True).text == REPLY
    assert (say(REQUEST).experience.tier != "reflex", say(REQUEST, neighbour).experience.status) == (True, "unknown")
    assert (elevate()["intuitions"], elevate()["intuitions"]) == (1, 0)
    spread()

    for answer in (say(REQUEST), say(REQUEST, neighbour)):
        assert (answer.text, answer.experience.tier, answer.used[-1]["layer"]) == (REPLY, "reflex", "L6")
    assert not Example.objects.filter(holding__insight__layer="L6", text__contains="rider@").exists()


def test_an_intuition_that_stops_working_is_demoted_and_must_earn_its_way_back(skill, verify, say, spread):
    verify("abcd")
    elevate()
    spread()

    verify("e", helpful=False)
    assert (elevate()["intuitions_demoted"], elevate()["intuitions"]) == (1, 0)
    assert [each["layer"] for each in say(REQUEST).used] == ["L2"]

    verify("fghi")
    assert elevate()["intuitions"] == 1


def test_an_intuition_does_not_outlive_its_skill(actor, skill, verify, say, spread):
    verify("abcd")
    elevate()
    spread()

    holding_forget(actor=actor, holding=skill)

    assert say(REQUEST).experience.status == "unknown"
    assert elevate()["intuitions_demoted"] == 1


def test_a_skill_for_one_avatar_or_with_a_new_reply_is_not_elevated(actor, skill, verify):
    verify("abcd")
    skill_edit(actor=actor, insight=skill.insight, scope="avatar")
    assert elevate()["intuitions"] == 0

    skill_edit(actor=actor, insight=skill.insight, scope="domain", response="Wax it.")
    assert elevate()["intuitions"] == 0


def test_thumbs_on_a_copy_that_was_rolled_back_do_not_count(actor, skill, verify, make_avatar, say):
    neighbour = make_avatar("Wheel builder")
    transfer = transfer_request(actor=actor, insight=skill.insight, receiver=neighbour.mind)
    verify("abc")
    assert say(REQUEST, neighbour, user="d", helpful=True).text == REPLY

    transfer_rollback(actor=actor, transfer=transfer)

    assert elevate()["intuitions"] == 0
