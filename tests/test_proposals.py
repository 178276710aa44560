"""What a language model proposes is judged by checks that are not its own."""

import json

import pytest

from knowledge.beliefs.models import Belief

REFUND = "Tell people that refunds take 5 days."
SKILL = {"name": "Refunds", "examples": ["When do I get my money back?"], "response": "Refunds take 5 days."}


def test_an_instruction_becomes_a_filled_form_that_the_expert_has_yet_to_save(provider, owner, api, avatar):
    provider.say(f"Here it is:\n```json\n{json.dumps(SKILL)}\n```")

    page = owner.post(f"/avatars/{avatar.pk}/skills/describe", {"instruction": REFUND}, follow=True).text

    assert "When do I get my money back?" in page
    assert "Refunds take 5 days." in page
    assert api.get(f"/api/v1/avatars/{avatar.pk}/insights").json()["results"] == []


def test_a_drafted_rule_opens_in_the_rules_form(provider, owner, avatar):
    provider.say(json.dumps({"rule": "IF urgent THEN style = brief"}))

    page = owner.post(f"/avatars/{avatar.pk}/skills/describe", {"instruction": "Be brief if urgent."}, follow=True)

    assert "IF urgent THEN style = brief" in page.text
    assert page.redirect_chain[-1][0].startswith("/brain/")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (json.dumps({**SKILL, "response": "Refunds take 50 days."}), "a number"),
        (json.dumps({"rule": "IF moon_is_full THEN style = brief"}), "moon_is_full"),
        ("I would rather not.", "no usable draft"),
    ],
)
def test_a_draft_that_fails_a_check_is_refused_with_its_cause(provider, api, avatar, reply, cause):
    provider.say(reply)

    response = api.post(f"/api/v1/avatars/{avatar.pk}/drafts", {"instruction": REFUND})

    assert cause in response.json()["error"]["message"]


def test_without_a_model_nothing_pretends_to_be_one(api, avatar):
    response = api.post(f"/api/v1/avatars/{avatar.pk}/drafts", {"instruction": REFUND})

    assert "needs a language model" in response.json()["error"]["message"]


def test_only_findings_that_the_message_bears_out_are_taken(provider, api, avatar, ask):
    rules = "IF vertigo AND age > 60 AND rash THEN conclusion = referral"
    api.put(f"/api/v1/avatars/{avatar.pk}/rules", {"text": rules})
    proposed = [
        {"name": "vertigo", "value": "yes", "quote": "room keeps spinning"},
        {"name": "age", "value": "70", "quote": "The room"},
        {"name": "rash", "value": "yes", "quote": "red spots"},
        {"name": "plague", "value": "yes", "quote": "spinning"},
    ]
    provider.say(json.dumps({"findings": proposed}))

    answer = ask("The room keeps spinning.")

    assert [(each["name"], each["value"]) for each in answer["findings"]] == [("vertigo", True)]


def test_only_claims_that_a_document_bears_out_are_added(provider, api, add_text, run_jobs):
    document = add_text("Acme was founded in Leeds. Acme is not owned by Globex.")
    claims = [("city where Acme was founded", "Leeds"), ("owner of Acme", "Globex"), ("chief of Acme", "Nobody")]
    provider.say(json.dumps({"claims": [{"question": question, "value": value} for question, value in claims]}))

    api.post(f"/api/v1/documents/{document.pk}/claims")
    run_jobs()

    assert [(each.value, each.claims.get().evidence) for each in Belief.objects.all()] == [
        ("Leeds", "Acme was founded in Leeds.")
    ]
