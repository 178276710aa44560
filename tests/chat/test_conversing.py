import pytest

from avatars.chat.answering import passages
from brainhub.language.encoders import EncoderUnavailable
from knowledge.library.models import Document

DOSES = "Adults take 500 mg of the syrup every six hours.\n\nThe bottle is brown.\n\nChildren take 120 mg of the syrup."


def test_a_follow_up_uses_its_own_conversation_and_no_other(add_text, ask):
    add_text(DOSES)
    add_text("Tickets for children cost 2 euros. Tickets for adults cost 5 euros.", title="Fares")
    doses, fares = ask("How much syrup for adults?"), ask("What do tickets cost for adults?")

    assert "120 mg" in ask("and for children?", conversation=doses["conversation"])["text"]
    assert "2 euros" in ask("and for children?", conversation=fares["conversation"])["text"]


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("Hi there!", "Hello."),
        ("ok, thanks a lot", "You are welcome."),
        ("Thanks, bye", "Goodbye."),
        ("你好！", "你好"),
    ],
)
def test_a_courtesy_is_returned(ask, message, reply):
    answer = ask(message)

    assert (answer["status"], answer["citations"]) == ("answered", [])
    assert answer["text"].startswith(reply)


def test_a_greeting_before_a_question_does_not_hide_the_question(ask):
    assert ask("Hello, who painted the Mona Lisa?")["status"] == "unknown"


def test_strictness_holds_from_the_next_answer(add_text, ask, api, avatar, monkeypatch):
    add_text("The ferry leaves pier 4 at 07:20.")
    sureness = ask("When does the ferry leave?")["confidence"]
    monkeypatch.setitem(passages.THRESHOLDS, "strict", sureness + 1e-6)

    api.patch(f"/api/v1/avatars/{avatar.pk}", {"strictness": "strict"})

    assert ask("When does the ferry leave?")["status"] == "unknown"


def test_a_document_for_members_answers_nobody_else_even_from_the_cache(add_text, ask, make_api, avatar):
    add_text("The door code is 4711.")
    Document.objects.update(members_only=True)
    question = "What is the door code?"

    assert "4711" in ask(question)["text"]
    assert "4711" not in str(ask(question, user="customer"))
    assert "4711" not in str(ask(question, api=make_api("chat", avatar=avatar)))


def test_a_document_for_members_is_not_named_as_dissent_to_others(add_text, ask):
    add_text("Returns are accepted within 30 days.", title="Policy")
    secret = add_text("Returns are accepted within 90 days.", title="Staff memo")
    Document.objects.filter(pk=secret.pk).update(members_only=True)
    question = "Within how many days are returns accepted?"

    assert "90 days" in ask(question)["text"]
    told = ask(question, user="customer")["text"]
    assert "30 days" in told
    assert "90" not in told


def test_only_the_rows_that_were_asked_about_are_given(add_text, ask):
    add_text("| Part | Torque |\n|---|---|\n| hinge | 4 Nm |\n| bracket | 6 Nm |\n| latch | 9 Nm |")

    answer = ask("What is the torque for the hinge and the latch?")

    assert answer["text"] == "Part: hinge; Torque: 4 Nm\nPart: latch; Torque: 9 Nm"
    assert len(answer["citations"]) == 2


def test_an_encoder_that_is_away_gives_a_503_without_its_address(api, avatar, monkeypatch):
    def away():
        raise EncoderUnavailable("The provider at encoder.internal does not answer.")

    monkeypatch.setattr("avatars.chat.answering.inquiry.default_encoder", away)

    response = api.post(f"/api/v1/avatars/{avatar.pk}/ask", {"question": "When does the ferry leave?"})

    assert (response.status_code, response.json()["error"]["code"]) == (503, "unavailable")
    assert "internal" not in response.text
