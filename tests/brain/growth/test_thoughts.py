import pytest

from avatars.chat.services import feedback_give
from brainhub.brain.flows import policy_update
from brainhub.brain.growth import distill
from brainhub.brain.learning.skills import skill_edit
from brainhub.brain.models import Insight, Layer
from brainhub.brain.sharing.rollback import insight_withdraw, transfer_rollback
from brainhub.brain.sharing.transfers import transfer_request

SKILLS = {
    "Pads": (["How do I replace the brake pads?", "My brake pads are worn out"], "Pull the pin and swap the pads."),
    "Bleeding": (["How do I bleed hydraulic brakes?", "There is air in my brake hose"], "Push fluid up the hose."),
    "Cable": (["How do I tighten the brake cable?", "The brake cable is slack"], "Turn the barrel adjuster."),
}
VAGUE = "brake trouble"


@pytest.fixture
def teach_brakes(teach):
    def teach_brakes(first=""):
        teach("Opening hours", ["When do you open?", "Are you open on Sunday?"], "From nine to five.")
        return [teach(name, examples, first + reply, scope="domain") for name, (examples, reply) in SKILLS.items()]

    return teach_brakes


def thoughts():
    return Insight.objects.filter(layer=Layer.THOUGHT, withdrawn_at=None)


def test_a_thought_asks_which_skill_is_meant(teach_brakes, say):
    skills = teach_brakes()
    for request in ("I need to replace my brake pads", "bleed my hydraulic brakes", "my brake cable is too slack"):
        say(request, helpful=True)
    assert say(VAGUE).experience.status == "unknown"

    assert (distill()["thoughts"], distill()["thoughts"]) == (1, 0)
    answer = say(VAGUE)

    assert (answer.experience.status, set(answer.options)) == ("asking", set(SKILLS))
    assert [(each["layer"], each["name"]) for each in answer.used] == [("L3", "brake")]
    assert say("1", after=answer).text == SKILLS[answer.options[0]][1]
    assert say("What is the capital of Peru?").experience.status == "unknown"
    assert {row.source for row in thoughts().get().inputs.all()} == {skill.insight for skill in skills}


def test_a_thought_gives_the_steps_that_its_skills_share(actor, teach_brakes, say):
    teach_brakes("Stop riding. Put the bike on a stand. ")
    distill()

    answer = say(VAGUE)
    assert answer.text.endswith("\n\n1. Stop riding.\n2. Put the bike on a stand.")

    feedback_give(actor=actor, answer=answer, helpful=False)
    assert say(VAGUE).experience.status == "unknown"


def test_a_thought_that_keeps_failing_is_demoted_for_good(teach_brakes, say):
    teach_brakes()
    distill()
    for user in "abc":
        say(VAGUE, user=user, helpful=False)

    assert (distill()["thoughts_demoted"], distill()["thoughts"]) == (1, 0)
    assert say(VAGUE).experience.status == "unknown"


def test_unrelated_skills_give_no_thought(teach):
    for request in ("When do you open?", "My chain squeaks", "Do you take cheques?"):
        teach(request, [request], f"About this: {request}")

    assert distill()["thoughts"] == 0


def test_a_thought_is_rebuilt_with_the_narrowest_scope_and_goes_with_its_skills(actor, teach_brakes, say):
    pads, *_ = teach_brakes("Use zircon paint. ")
    distill()
    assert thoughts().get().scope == "domain"

    skill_edit(actor=actor, insight=pads.insight, scope="avatar", response="Swap the pads.")
    assert "zircon" not in say(VAGUE).text
    distill()
    assert thoughts().get().scope == "avatar"

    insight_withdraw(actor=actor, insight=pads.insight)
    assert (distill()["thoughts"], thoughts().count()) == (0, 0)


def test_a_thought_that_a_person_withdrew_stays_away(actor, teach_brakes):
    teach_brakes()
    distill()

    insight_withdraw(actor=actor, insight=thoughts().get())

    assert distill()["thoughts"] == 0


def test_a_rollback_takes_a_received_skill_out_of_the_thought(actor, avatar, make_avatar, teach, teach_brakes, say):
    teach_brakes()
    distill()
    before = say(VAGUE).text
    examples = ["How do I straighten a bent brake disc?", "My brake rotor is bent"]
    sent = teach("Zircon discs", examples, "Use a truing fork.", make_avatar("Wheel builder"), scope="domain")
    policy_update(actor=actor, conflict=1)  # The gate is wary of skills that lie this close together.
    transfer = transfer_request(actor=actor, insight=sent.insight, receiver=avatar.mind)
    assert distill(avatar.mind)["thoughts"] == 1
    assert "Zircon" in say(VAGUE).text

    transfer_rollback(actor=actor, transfer=transfer)

    assert say(VAGUE).text == before


@pytest.mark.parametrize(("proposed", "name"), [("Pads and fluid", "Pads and fluid"), ("Buy at Acme", "brake")])
def test_a_language_model_may_name_a_thought_in_its_skills_own_words(
    teach_brakes, say, provider, run_jobs, proposed, name
):
    teach_brakes()
    for request in ("I need to replace my brake pads", "bleed my hydraulic brakes", "my brake cable is too slack"):
        say(request, helpful=True)
    provider.say(f'{{"name": "{proposed}"}}')

    distill()
    run_jobs()

    assert say(VAGUE).used[0]["name"] == name
