import pytest

from brainhub.brain.models import Example

HOURS = ["What time do you open on Saturday?", "When do you open on Saturdays?"]


@pytest.fixture
def gaps(api, avatar):
    return lambda **query: api.get(f"/api/v1/avatars/{avatar.pk}/gaps", query).json()["results"]


def texts(gaps):
    return [sorted(request["text"] for request in gap["requests"]) for gap in gaps]


def test_unanswered_questions_are_grouped_until_they_are_taught(api, avatar, ask, gaps):
    for question in [*HOURS, HOURS[0], "Do you sell helmets?"]:
        ask(question)

    assert texts(gaps()) == [HOURS, ["Do you sell helmets?"]]
    assert [gap["asked"] for gap in gaps(limit=1) + gaps(offset=1)] == [3, 1]

    answers = [request["answer"] for request in gaps()[0]["requests"]]
    api.post(f"/api/v1/avatars/{avatar.pk}/skills", {"answers": answers, "response": "At ten."})

    assert texts(gaps()) == [["Do you sell helmets?"]]
    assert {str(example.experience_id) for example in Example.objects.all()} == set(answers)


def test_a_rejected_reply_stays_until_the_skill_says_something_else(api, teach, ask, react, gaps):
    skill = teach()
    react(ask("How do I wash my bike?", user="rider"), helpful=False, user="rider")

    assert [gap["rejected"] for gap in gaps()] == [1]

    api.patch(f"/api/v1/skills/{skill.pk}", {"response": "Use a sponge."})
    assert gaps() == []


def test_a_question_that_a_document_has_answered_since_is_gone(ask, add_text, gaps):
    ask("When does the ferry leave pier 4?")
    add_text("The ferry leaves pier 4 at 07:20.")
    ask("When does the ferry leave pier 4?")

    assert gaps() == []
