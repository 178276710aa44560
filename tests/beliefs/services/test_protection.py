import pytest
from django.core.exceptions import ValidationError

from knowledge.beliefs.models import Claim, Review
from knowledge.beliefs.services.verifying import belief_decide, review_decide, review_undo

GOOD = ("atlas", "gazette", "survey")


@pytest.fixture
def challenged(desk):
    """A firm belief in 30, and the review of a newcomer's 14."""
    desk.prove(*GOOD)
    desk.say(*((source, "returns", "30") for source in GOOD))
    desk.say(("blog", "returns", "14"))
    return Review.objects.get()


def test_fifty_new_sources_do_not_overturn_three_with_good_records(desk):
    desk.prove(*GOOD)

    desk.say(*((s, "returns", "30") for s in GOOD), *((f"new {n}", "returns", "90") for n in range(50)))
    desk.say(*((f"newer {n}", "returns", "90") for n in range(50)))

    assert desk.belief("returns").value == "30"


def test_a_rejected_challenge_costs_its_source_and_an_undo_repays_it(desk, actor, challenged):
    before = desk.standing("blog").value
    assert (challenged.kind, desk.verdict("returns")) == ("challenge", ("held", "30"))

    review_decide(actor=actor, review=challenged, decision="true", values=["30"])
    assert desk.standing("blog").value < before - 0.03

    review_undo(actor=actor, review=challenged)
    assert desk.standing("blog").value == pytest.approx(before)
    assert Review.objects.get().decision == ""
    assert Claim.objects.get(value="14").status == "challenge"


@pytest.mark.parametrize(("decision", "wrong"), [("true", 1), ("changed", 0)])
def test_an_accepted_challenge_blames_the_others_unless_the_fact_has_changed(desk, actor, challenged, decision, wrong):
    review_decide(actor=actor, review=challenged, decision=decision, values=["14"])
    assert (desk.verdict("returns"), desk.standing("atlas").wrong) == (("held", "14"), wrong)

    review_undo(actor=actor, review=challenged)
    assert (desk.verdict("returns"), desk.standing("atlas").wrong) == (("held", "30"), 0)


def test_a_matter_of_judgement_costs_nobody(desk, actor, challenged):
    review_decide(actor=actor, review=challenged, decision="judgement")

    assert desk.standing("blog").wrong == 0
    assert not Review.objects.filter(decision="").exists()


def test_a_review_is_decided_once_and_only_the_last_decision_can_be_undone(desk, actor, challenged):
    review_decide(actor=actor, review=challenged, decision="true", values=["30"])
    with pytest.raises(ValidationError, match="settled already"):
        review_decide(actor=actor, review=challenged, decision="true", values=["14"])

    belief_decide(actor=actor, belief=desk.belief("returns"), decision="true", values=["14"])

    with pytest.raises(ValidationError, match="settled again"):
        review_undo(actor=actor, review=challenged)


def test_a_belief_follows_once_all_its_supporters_have_changed_their_word(desk, challenged):
    desk.say(("atlas", "returns", "14"))
    assert desk.belief("returns").value == "30"

    desk.say(("gazette", "returns", "14"), ("survey", "returns", "14"))

    assert desk.verdict("returns") == ("held", "14")
    assert not Review.objects.exists()


def test_a_source_cannot_wash_its_record_by_changing_its_word(desk):
    desk.say(("blog", "returns", "14"))
    desk.verify(("returns", "30"))

    desk.say(("blog", "returns", "30"))

    assert (desk.standing("blog").right, desk.standing("blog").wrong) == (0, 1)


def test_facts_verified_beforehand_grade_the_first_claims(desk):
    desk.verify(("returns", "30"))

    desk.say(("atlas", "returns", "30"), ("blog", "returns", "14"))

    assert desk.standing("atlas").value > desk.standing("blog").value


def test_a_latecomer_is_judged_by_facts_that_were_verified_before_it_spoke(desk):
    desk.prove("atlas", right=8)

    desk.say(*((s, f"atlas quiz {n}", value) for s, value in (("honest", "true"), ("liar", "false")) for n in range(8)))

    assert desk.standing("liar").value < 0.4 < 0.8 < desk.standing("honest").value
    assert Review.objects.count() == 8


def test_verifying_settles_a_question_that_arose_between_documents(desk, avatar):
    desk.say(("policy", "returns", "30"), ("leaflet", "returns", "14"), collection_id=avatar.collection_id)

    desk.verify(("Returns", "14"))

    assert desk.verdict("returns") == ("held", "14")
