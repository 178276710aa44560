import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from avatars.chat.models import Conversation
from avatars.exams.grading import passes

FERRY, DEPOSIT, MOON = "When does the ferry leave?", "What is the deposit?", "How heavy is the moon?"


@pytest.fixture
def tests(avatar):
    return f"/api/v1/avatars/{avatar.pk}/tests"


@pytest.fixture
def run(api, tests, run_jobs):
    def run():
        assert api.post(f"{tests}/runs").status_code == 202
        run_jobs()
        return api.get(f"{tests}/runs").json()["results"][0]

    return run


@pytest.mark.parametrize(
    ("expected", "answer", "passed"),
    [
        ("30 Euros.", "The deposit is 30 euros.", True),
        ("30", "The deposit is 300 euros.", False),
        ("2.5", "It weighs 12.55 kg.", False),
        ("The ferry leaves at 07:20", "Our ferry leaves pier 4 at 07:20.", True),
        ("Dogs are allowed", "Dogs are not allowed.", False),
        ("零下18度", "冷库温度应保持在零下18度。", True),
        ("", "Anything.", False),
    ],
)
def test_an_answer_passes_if_it_says_what_was_expected(expected, answer, passed):
    assert passes(expected=expected, answer=answer, answered=True) == passed


def test_a_run_shows_what_a_change_made_better_and_worse(api, owner, avatar, tests, add_text, run):
    ferry = add_text("The ferry leaves pier 4 at 07:20.")
    sheet = f"Tests\n\nQUESTION;Expected answer\n{FERRY};07:20\n{DEPOSIT};30 euros\n{MOON};\n".encode("utf-16")
    api.post(tests, {"file": SimpleUploadedFile("tests.csv", sheet)}, format="multipart")
    assert run()["passed"] == 2

    api.delete(f"/api/v1/documents/{ferry.pk}")
    add_text("The deposit is 30 euros.")
    second = run()

    assert (second["asked"], second["passed"], second["better"], second["worse"]) == (3, 2, 1, 1)
    page = owner.get(f"/avatars/{avatar.pk}/tests").text
    assert page.index(FERRY) < page.index(DEPOSIT)
    assert not Conversation.objects.exists()


def test_only_what_an_expert_confirmed_or_corrected_joins_the_set(api, tests, add_text, ask):
    add_text("The ferry leaves pier 4 at 07:20.")
    for question, feedback in [
        (FERRY, {"helpful": True}),
        (DEPOSIT, {"helpful": False, "correction": "30 euros."}),
        (MOON, {"helpful": False, "correction": "Light.", "user": "guest"}),
    ]:
        api.post(f"/api/v1/answers/{ask(question)['id']}/feedback", feedback)

    added = api.post(tests, {"confirmed": True}).json()["results"]

    assert {each["question"]: each["expected"] for each in added} == {
        FERRY: "The ferry leaves pier 4 at 07:20.",
        DEPOSIT: "30 euros.",
    }
    assert api.post(tests, {"confirmed": True}).json()["results"] == []


def test_a_sheet_with_a_bad_row_names_it_and_adds_nothing(api, tests):
    sheet = SimpleUploadedFile("tests.csv", b"question,answer\nWhen?,Now\n,Never\n")

    assert "Row 3" in api.post(tests, {"file": sheet}, format="multipart").json()["error"]["message"]
    assert api.get(tests).json()["results"] == []
    assert api.post(f"{tests}/runs").status_code == 400
