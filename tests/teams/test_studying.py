import json

import pytest

from avatars.character.values.services import tenets_add
from avatars.expertise.bone.services import rules_save
from avatars.expertise.selectors import expertise_of
from avatars.teams.goals.services import goal_start, step_reply
from avatars.teams.models import Goal
from brainhub.brain.models import Insight
from brainhub.rules import parse
from knowledge.beliefs.models import Claim

ROSES = """## Light

- Full sun: expect many roses
- Shade

## Soil

| Soil | Watering |
|---|---|
| Clay | Once a week |
| Sand | Twice a week |

## Weather

If the temperature is above 30 °C, shade the roses at noon.
"""


@pytest.fixture
def study(actor, avatar, run_jobs):
    def study(text="Study growing roses", replies=(), **options):
        goal = goal_start(actor=actor, avatar=avatar, kind="study", text=text, options=options)
        run_jobs()
        for reply in replies:
            step_reply(actor=actor, step=goal.steps.get(status="asking"), reply=reply)
            run_jobs()
        goal = Goal.objects.get(pk=goal.pk)
        assert goal.status == "done", list(goal.steps.values_list("kind", "status", "result"))
        return goal.result

    return study


def test_the_library_gives_an_outline_rules_and_open_questions(study, add_text, avatar, actor):
    add_text(ROSES, "Growing roses")
    rules_save(actor=actor, avatar=avatar, text="IF soil = chalk THEN conclusion = chlorosis")

    result = study()

    assert result["rules"] == [
        'IF Light = "Full sun" THEN advice = "expect many roses"',
        'IF Soil = Clay THEN Watering = "Once a week"',
        'IF Soil = Sand THEN Watering = "Twice a week"',
        'IF "temperature (°C)" > 30 THEN advice = "shade the roses at noon"',
    ]
    assert result["open"] == [
        "In growing roses, what follows if Light is Shade?",
        "In growing roses, what follows if Soil is chalk?",
    ]
    assert all(each in result["text"] for each in [*result["rules"], *result["open"], "### Soil"])
    assert "Clay" not in expertise_of(avatar).rules


def test_it_studies_in_chinese(study, add_text):
    add_text("月季的土壤分为黏土、沙土和壤土三种。如果土壤是黏土，就每周浇水一次。", "月季养护")

    result = study("研究月季养护")

    assert len(list(parse("\n".join(result["rules"])))) == 1
    assert "土壤 = 黏土" in result["rules"][0]
    assert ["沙土" in result["open"][0], "壤土" in result["open"][1]] == [True, True]


def test_the_model_neither_unsettles_the_documents_nor_overrides_a_stance(
    study, add_text, provider, ask, actor, avatar
):
    add_text(ROSES, "Growing roses")
    tenets_add(actor=actor, avatar=avatar, tenets=[{"kind": "stance", "thing": "pesticide", "worth": -1}])
    question = "In growing roses, what follows if Soil is Clay?"
    before = ask(question)["text"]
    soil = {"name": "Soil", "states": [{"name": "Clay", "implies": "Every day"}]}
    pests = [{"name": "Aphids", "implies": "Use pesticide"}, {"name": "Slugs", "implies": "Set traps"}]
    provider.say(
        json.dumps({"dimensions": [soil, {"name": "Pests", "states": pests}], "questions": [{"text": "Why?"}]})
    )

    result = study()

    assert "pesticide" not in result["text"]
    assert not any("Every day" in rule or "traps" in rule for rule in result["rules"])
    assert all(any(words in each for each in result["open"]) for words in ("Every day", "Set traps", "Why?"))
    assert Claim.objects.filter(source__kind="model", value="Set traps").exists()
    assert ask(question)["text"] == before
    assert "traps" not in ask("In growing roses, what follows if Pests is Slugs?")["text"]


def test_the_expert_is_asked_each_kind_of_question_and_believed(study):
    result = study(ask_expert=True, replies=["soil, light", "clay or sand", "Add grit.", "Which variety is it?"])

    assert result["rules"] == ['IF soil = clay THEN advice = "Add grit"']
    assert "Which variety is it?" in result["open"]
    assert Claim.objects.filter(source__kind="expert", value="Add grit").exists()


def test_a_colleague_tells_only_what_its_scope_allows(study, make_avatar, api):
    grower = make_avatar("Grower", "garden")
    skill = {"name": "Roses", "examples": ["growing roses"], "response": "If the soil is clay, add grit."}
    assert api.post(f"/api/v1/avatars/{grower.pk}/skills", {**skill, "scope": "avatar"}).status_code == 201
    assert "grit" not in study()["text"]

    Insight.objects.all().delete()
    assert api.post(f"/api/v1/avatars/{grower.pk}/skills", {**skill, "scope": "tenant"}).status_code == 201
    assert "clay → add grit (Grower, unconfirmed)" in study()["text"]
