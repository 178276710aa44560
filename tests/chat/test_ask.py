import pytest
from django.http import Http404

from avatars.chat import services
from avatars.chat.models import Conversation
from brainhub.brain.models import Experience, Feedback
from brainhub.tenants.models import JournalEntry

FERRY = "Tickets are sold on board. The ferry leaves pier 4 at 07:20. Dogs travel free."
WHEN = "When does the ferry leave?"


def test_an_answer_quotes_the_sentence_and_cites_its_document(ask, add_text, avatar):
    document = add_text(FERRY, title="Timetable")

    answer = ask(WHEN)

    assert (answer["status"], answer["avatar"], answer["used"]) == ("answered", str(avatar.pk), [])
    assert "07:20" in answer["text"]
    [citation] = answer["citations"]
    assert (citation["document_id"], citation["title"]) == (str(document.pk), "Timetable")
    assert document.text[citation["start"] : citation["end"]] == citation["quote"] == answer["text"]
    assert [step["step"] for step in answer["trace"]][-2:] == ["gather", "choose"]
    assert Experience.objects.get(pk=answer["id"]).request == WHEN


@pytest.mark.parametrize(
    ("question", "words"), [("Who painted the Mona Lisa?", "I don't know"), ("月亮有多重？", "我不知道")]
)
def test_it_says_that_it_does_not_know_in_the_language_of_the_question(ask, add_text, question, words):
    add_text(FERRY)

    answer = ask(question)

    assert (answer["status"], answer["citations"]) == ("unknown", [])
    assert words in answer["text"]


def test_a_deleted_document_is_never_quoted_again(api, ask, add_text):
    document = add_text("The ferry leaves pier 4 at 07:20.")
    first = ask(WHEN)
    api.delete(f"/api/v1/documents/{document.pk}")

    assert first["status"] == "answered"
    assert ask(WHEN, conversation=first["conversation"])["status"] == ask(WHEN)["status"] == "unknown"
    add_text("The ferry leaves pier 4 at 07:20.")
    assert "07:20" in ask(WHEN)["text"]


def test_an_avatar_answers_from_another_avatars_documents_only_while_it_borrows_them(api, ask, add_text, make_avatar):
    collection = add_text(FERRY).collection_id
    guide = make_avatar("Tour guide", "travel")
    statuses = []
    for borrowed in ([], [collection], []):
        api.patch(f"/api/v1/avatars/{guide.pk}", {"collections": borrowed})
        statuses.append(ask(WHEN, avatar=guide)["status"])

    assert statuses == ["unknown", "answered", "unknown"]


def test_a_conversation_keeps_its_messages_in_order(api, ask):
    first = ask("One?", user="u-1")
    ask("Two?", conversation=first["conversation"])
    url = f"/api/v1/conversations/{first['conversation']}/messages"

    messages = api.get(url).json()["results"]

    assert [message["role"] for message in messages] == ["user", "avatar"] * 2
    for after in (first["id"], first["created_at"]):
        assert api.get(url, {"after": after}).json()["results"] == messages[2:]
    assert api.get(api.get(url, {"limit": 3}).json()["next"]).json() == {"results": messages[3:], "next": None}
    assert [each["user"] for each in api.get("/api/v1/conversations").json()["results"]] == ["u-1"]


def test_a_conversation_cannot_pass_to_another_user_or_avatar(api, ask, avatar, make_avatar):
    conversation = ask("One?", user="u-1")["conversation"]

    for target, more in [(avatar, {"user": "u-2"}), (make_avatar("Guide"), {}), (avatar, {"conversation": "nonsense"})]:
        body = {"question": "Two?", "conversation": conversation, **more}
        assert api.post(f"/api/v1/avatars/{target.pk}/ask", body).status_code == 404


def test_a_key_that_may_only_chat_gets_a_plain_reason_and_only_its_own_conversations(make_api, ask, add_text, avatar):
    add_text(FERRY)
    others = ask(WHEN)
    outsider = make_api("chat", avatar=avatar)

    answer = ask(WHEN, api=outsider)

    assert answer["citations"] == others["citations"]
    assert answer["trace"] == [{"step": "reason", "detail": answer["reason"]}]
    assert outsider.get(f"/api/v1/conversations/{answer['conversation']}/messages").status_code == 200
    assert outsider.get(f"/api/v1/conversations/{others['conversation']}/messages").status_code == 404
    assert outsider.post(f"/api/v1/answers/{others['id']}/feedback", {"helpful": True}).status_code == 404


@pytest.mark.parametrize(
    "body", [{}, {"question": " "}, {"question": "x" * 4001}, {"question": "a\0"}, {"question": []}]
)
def test_a_bad_question_is_refused_by_name(api, avatar, body):
    response = api.post(f"/api/v1/avatars/{avatar.pk}/ask", body)

    assert response.status_code == 400
    assert response.json()["error"]["message"].startswith("question: ")
    assert not Conversation.objects.exists()


def test_feedback_is_an_experts_only_with_no_user_named_and_a_key_that_may_teach(api, make_api, ask, avatar):
    outsider = make_api("chat", avatar=avatar)
    url = f"/api/v1/answers/{ask(WHEN, api=outsider)['id']}/feedback"

    given = [
        api.post(url, {"helpful": False, "correction": "At 07:20."}),
        api.post(url, {"helpful": False, "user": "u-1"}),
        outsider.post(url, {"helpful": True}),
    ]

    assert [(each.status_code, each.json()["by_expert"]) for each in given] == [(201, True), (201, False), (201, False)]
    assert [each["correction"] for each in api.get(url).json()["results"]] == ["At 07:20.", "", ""]


def test_a_second_thumb_replaces_the_first(api, ask):
    url = f"/api/v1/answers/{ask(WHEN)['id']}/feedback"
    for body in ({"helpful": True}, {"helpful": False, "correction": "At 07:20."}, {"helpful": False}):
        api.post(url, {**body, "user": "u-1"})

    assert Feedback.objects.values_list("helpful", "correction").get() == (False, "At 07:20.")


@pytest.mark.parametrize(
    ("text", "question"), [(FERRY, "How much is a ferry ticket?"), ("更换滤芯前必须关闭进水阀。", "滤芯多少钱？")]
)
def test_a_price_is_not_answered_by_a_sentence_that_names_none(ask, add_text, text, question):
    add_text(text.replace(" Dogs travel free.", ""))

    assert ask(question)["status"] == "unknown"


def test_an_answer_to_a_conversation_that_was_deleted_meanwhile_is_not_stored(actor, avatar):
    conversation = services.ask(actor=actor, avatar=avatar, question="One?").conversation

    def delete(step, words):
        Conversation.objects.all().delete()

    with pytest.raises(Http404):
        services.ask(actor=actor, avatar=avatar, question="Two?", conversation=conversation.pk, listener=delete)


def test_null_and_empty_optional_fields_read_as_not_given(ask):
    assert ask(WHEN, user=None, conversation="")["status"] == "unknown"


def test_no_word_of_a_deleted_conversation_is_left(api, ask):
    answer = ask("Is zircon paint safe?")
    api.post(f"/api/v1/answers/{answer['id']}/feedback", {"helpful": False, "correction": "zircon", "user": "u-1"})

    assert api.delete(f"/api/v1/conversations/{answer['conversation']}").status_code == 204
    assert not Experience.objects.exists()
    assert not Feedback.objects.exists()
    assert "zircon" not in str(list(JournalEntry.objects.values()))
