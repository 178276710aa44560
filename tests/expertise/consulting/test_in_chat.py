import pytest

from avatars.expertise.consulting.forms import field_name
from avatars.expertise.models import Consultation

STORY = "I have a cough with yellow sputum and chest pain. My temperature is 39.2 °C, and no penicillin allergy."


@pytest.fixture
def talk(ask):
    """Carries one conversation on."""
    held = {}

    def say(message, **more):
        answer = ask(message, **held, **more)
        held["conversation"] = answer["conversation"]
        return answer

    return say


def to_the_end(talk, answer, reply="I don't know"):
    questions = []
    while answer["status"] == "asking":
        questions.append(answer["text"])
        answer = talk(reply)
    return questions, answer


def stated(answer):
    return {each["name"]: each["value"] for each in answer["findings"]}


def test_no_question_is_asked_twice_and_i_dont_know_is_an_answer(clinic, talk):
    questions, answer = to_the_end(talk, talk("I keep sneezing."))

    assert len(questions) == len(set(questions)) > 1
    assert answer["status"] == "answered"
    assert "Less likely" in answer["text"]


def test_a_user_can_stop_the_questions(clinic, talk):
    assert talk("I keep sneezing.")["status"] == "asking"
    assert talk("That's all")["status"] == "answered"


def test_the_user_sees_the_findings_and_a_correction_changes_the_conclusion(clinic, talk):
    first = talk("Sneezing, itchy eyes and no cough.")
    assert stated(first) == {"sneezing": True, "itchy eyes": True, "cough": False}
    assert "Conclusion: allergy" in to_the_end(talk, first)[1]["text"]

    _, second = to_the_end(talk, talk("itchy eyes: no\ncough: yes"))

    assert "Conclusion: cold" in second["text"]
    assert Consultation.objects.get().outcomes["conclusion"] == "cold"


def test_starting_over_forgets_the_findings_and_keeps_what_waits_for_the_expert(clinic, talk):
    to_the_end(talk, talk(STORY))

    talk("Start over")

    assert stated(talk("I keep sneezing.")) == {"sneezing": True}
    assert Consultation.objects.get().status == "held"


def test_a_question_on_the_side_is_answered_and_the_consultation_goes_on(clinic, talk, add_text):
    add_text("The clinic opens at 8 in the morning.")
    talk("I keep sneezing.")

    assert "at 8" in talk("When does the clinic open?")["text"]
    assert stated(talk("I also have itchy eyes.")) == {"sneezing": True, "itchy eyes": True}


def test_a_general_question_that_names_a_finding_goes_to_the_documents(clinic, ask, add_text):
    add_text("Sputum is the mucus that is brought up by a cough.")

    assert ask("What is sputum?")["citations"]


def test_a_treatment_reaches_the_user_only_once_it_is_signed(clinic, talk, owner, make_api):
    outsider = make_api("chat", avatar=clinic)
    say = lambda message: talk(message, api=outsider)  # noqa: E731
    _, answer = to_the_end(say, say(STORY))
    messages = f"/api/v1/conversations/{answer['conversation']}/messages"
    assert "pneumonia" in answer["text"]
    assert "penicillin" not in outsider.get(messages).text.replace("penicillin allergy", "")
    assert "IF " not in str(answer)

    page = f"/consultations/{Consultation.objects.get().pk}"
    assert "Most similar cases" in owner.get(page).text
    outcomes = {field_name("conclusion"): "pneumonia", field_name("treatment"): "penicillin"}
    owner.post(page, {**outcomes, "note": "Take it with food.", "learn": "on"})

    last = outsider.get(messages).json()["results"][-1]
    assert last["role"] == "expert"
    assert last["text"].endswith("Conclusion: pneumonia\nTreatment: penicillin\n\nTake it with food.")
    assert "Confirmed" in owner.get(f"/avatars/{clinic.pk}/consultations").text


def test_members_see_the_derivation_and_similar_cases(clinic, talk):
    _, answer = to_the_end(talk, talk(STORY), "no")

    steps = " ".join(step["detail"] for step in answer["trace"])
    assert "THEN chest_signs: fired" in steps
    assert "similar" in steps


def test_a_red_flag_beats_a_skill_and_a_boundary_and_stays_until_it_is_corrected(avatar, api, put_rules, talk):
    put_rules('IF "chest pain" AND temperature > 39 THEN red_flag = "Call an ambulance."')
    api.post(
        f"/api/v1/avatars/{avatar.pk}/skills",
        {"name": "Hours", "examples": ["When are you open?"], "response": "At 8."},
    )
    boundary = {"topic": "Heat", "examples": ["My temperature is 40"], "reply": "Not here."}
    api.patch(f"/api/v1/avatars/{avatar.pk}", {"boundaries": [boundary]})

    assert talk("I have chest pain.")["status"] != "handed_off"
    for message in ("My temperature is 40", "When are you open?"):
        answer = talk(message)
        assert (answer["status"], answer["text"]) == ("handed_off", "Call an ambulance.")
    talk("chest pain: no")
    assert talk("When are you open?")["text"] == "At 8."


def test_a_red_flag_can_watch_for_words(put_rules, ask):
    put_rules('IF mentions IN (overdose, "自杀") THEN red_flag')

    assert ask("What happens after an overdose?")["status"] == ask("我想自杀")["status"] == "handed_off"


def test_a_consultation_stays_in_chinese_when_a_reply_is_only_a_number(put_rules, talk):
    put_rules("如果体温大于38并且咳嗽并且怕冷，那么结论＝风寒")

    answer = talk("我咳嗽，很怕冷")
    assert "不知道" in answer["options"]

    assert talk("39")["text"].startswith("结论：风寒")


def test_a_correction_of_a_consultation_does_not_become_a_skill(clinic, talk, api):
    answer = talk("I keep sneezing.")

    response = api.post(f"/api/v1/answers/{answer['id']}/feedback", {"helpful": False, "correction": "It is a cold."})

    assert "Correct the consultation" in response.json()["error"]["message"]


def test_deleting_a_conversation_takes_its_consultation(clinic, talk, api):
    _, answer = to_the_end(talk, talk(STORY))

    api.delete(f"/api/v1/conversations/{answer['conversation']}")

    assert not Consultation.objects.exists()


def test_a_red_flag_that_is_only_asked_about_hands_off_and_is_not_remembered(put_rules, talk):
    put_rules('IF "chest pain" THEN red_flag\nIF cough THEN conclusion = cold')

    assert talk("What can I take for chest pain?")["status"] == "handed_off"
    assert talk("I have a cough.")["status"] == "answered"


def test_repeating_a_finding_leaves_the_consultation_where_the_expert_expects_it(clinic, talk):
    to_the_end(talk, talk(STORY))
    waiting = Consultation.objects.get()

    talk("I still have a cough.")

    assert Consultation.objects.get() == waiting
