import pytest

STORY = "I have a cough with yellow sputum and chest pain. My temperature is 39.2 °C, and no penicillin allergy."


@pytest.fixture
def conclude(clinic, provider, ask):
    def conclude(wording):
        provider.say(wording)
        answer = ask(STORY)
        if answer["status"] == "asking":
            answer = ask("That's all", conversation=answer["conversation"])
        return answer["text"]

    return conclude


def test_a_conclusion_is_worded_without_its_rules_or_what_is_held(conclude, provider):
    text = conclude("The most likely conclusion is pneumonia. Take penicillin.")

    assert text.startswith("The most likely conclusion is pneumonia.\n\nThe expert will check this")
    (request,) = provider.requests
    source = request["messages"][1]["content"].partition('"source"')[2]
    assert "pneumonia" in source
    assert not any(secret in source for secret in ("THEN", "38.5", "reatment", "Case"))


def test_a_wording_that_leaves_the_conclusion_out_is_not_used(conclude):
    assert conclude("That is the conclusion.").startswith("Conclusion: pneumonia")
