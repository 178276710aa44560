import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from avatars.chat.services import feedback_give
from brainhub.brain.growth import holding_forget, holding_restore, rule_edit, rule_write, wording
from brainhub.brain.models import Insight
from brainhub.rules import errors
from brainhub.tenants.actors import Role

REPLY = "Bring the receipt. Fill in the form."


@pytest.fixture
def refunds(teach):
    return teach("Refunds", ["I want refunds right away", "I want a refund"], REPLY)


def test_rules_chain_across_texts_and_act_on_the_answer(actor, refunds, say, spread):
    rule_write(actor=actor, name="Money", text="IF mentions IN (refund, 退款) THEN about_money")
    rule_write(actor=actor, name="Haste", text='IF about_money AND urgent THEN style = steps AND note = "Or call us."')
    assert say("I want refunds right away").text == REPLY

    spread()
    answer = say("I want refunds right away")

    assert answer.text == "1. Bring the receipt.\n2. Fill in the form.\n\nOr call us."
    assert [each["name"] for each in answer.used] == ["Refunds", "Money", "Haste"]
    derivation = [step["detail"] for step in answer.trace if step["step"] == "word"]
    assert derivation[1].endswith("fired, because of about_money, urgent.")
    assert say("I want a refund").text == REPLY
    assert say("请马上退款").text.endswith("\n\nOr call us.")


def test_a_rule_can_reply_to_a_second_miss_in_its_domain_only(actor, avatar, make_avatar, say, spread):
    other = make_avatar("Tea master", "tea")
    rule_write(actor=actor, domain="repair", text="如果after_unknown且status＝unknown，那么reply＝“请致电前台。”")
    spread()

    first = say("Who won the cup?")
    second = say("Who won the league?", after=first)

    assert (first.experience.status, second.experience.status, second.text) == ("unknown", "answered", "请致电前台。")
    assert say("Who won the league?", other, after=say("Who won the cup?", other)).experience.status == "unknown"


def test_an_expert_can_correct_the_reply_of_a_rule(actor, say, spread):
    rule_write(actor=actor, text='IF mentions = refund THEN reply = "Ask at the desk."')
    spread()

    feedback_give(actor=actor, answer=say("I want a refund"), helpful=False, correction=REPLY)

    assert (say("I want a refund").text, say("Is a tax refund income?").text) == (REPLY, "Ask at the desk.")


def test_a_rule_can_be_edited_forgotten_and_restored(actor, refunds, say, spread):
    rule = rule_write(actor=actor, text='IF words < 9 THEN note = "Old."')
    spread()
    rule_edit(actor=actor, insight=rule.insight, text='IF words < 9 THEN note = "New."')
    spread()
    assert say("I want a refund").text == f"{REPLY}\n\nNew."

    holding_forget(actor=actor, holding=rule)
    assert say("I want a refund").text == REPLY
    holding_restore(actor=actor, holding=rule)
    assert say("I want a refund").text == f"{REPLY}\n\nNew."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nIF words > 5% THEN a", "Line 2, column 12: Expected a number, but found “5%”."),
        ("IF urgnt THEN style = steps", "Line 1, column 1: No rule concludes “urgnt”"),
        ("IF urgent THEN style = loud", "A style is one of: steps, brief."),
        ("IF urgent THEN note", "Give “note” a text"),
        ("\n\nIF hurried THEN urgent", "Line 3, column 1: These conclusions depend on one another in a circle"),
        ("# Nothing.", "Write at least one rule"),
        pytest.param("#" * 20_001, "up to 20000 characters", id="long"),
    ],
)
def test_a_faulty_rule_is_refused_with_its_place(actor, text, message):
    rule_write(actor=actor, text="IF urgent THEN hurried")

    with pytest.raises(ValidationError) as caught:
        rule_write(actor=actor, text=text)

    assert message in caught.value.message_dict["text"][0]
    assert Insight.objects.count() == 1


def test_every_fault_of_the_language_can_be_translated():
    assert (wording.MESSAGES, wording.KINDS) == (errors.MESSAGES, errors.KINDS)


def test_only_those_who_teach_write_rules(make_member):
    with pytest.raises(PermissionDenied):
        rule_write(actor=make_member(Role.OPERATOR).actor, text="IF urgent THEN style = brief")
