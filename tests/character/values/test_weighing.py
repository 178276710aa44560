import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from pytest_django.asserts import assertContains

from avatars.character.services import character_update
from avatars.character.values.services import tenets_add, values_export, values_import
from avatars.expertise.bone.services import rules_save
from avatars.memory.models import Fact
from brainhub.brain.growth.authoring import rule_write
from brainhub.brain.learning.boundaries import boundaries_set
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.models import Experience
from brainhub.brain.sharing.transfers import transfer_request

CHOICE = "Should I have cola or water?"


def stance(thing, worth):
    return {"kind": "stance", "thing": thing, "worth": worth}


def link(thing, kind, other, **more):
    return {"kind": kind, "thing": thing, "other": other, **more}


@pytest.fixture
def hold(actor, avatar):
    return lambda *tenets: tenets_add(actor=actor, avatar=avatar, tenets=tenets)


@pytest.fixture
def verdict(ask):
    return lambda question, **more: ask(question, **more)["text"].split("\n")[0]


def test_inheritance_alone_and_then_an_exception_alone_change_the_answer(hold, verdict, ask):
    hold(stance("sugary drink", -0.6))
    assert verdict("What do you think of cola?").startswith("I don't know.")

    hold(link("cola", "class", "sugary drinks"))
    answer = ask("What do you think of cola?")
    assert answer["text"].startswith("I would avoid cola.\n\nI count cola as a kind of sugary drink.")
    assert "The utility of cola is -0.60." in [step["detail"] for step in answer["trace"]]

    hold(stance("cola", 0.3))
    assert verdict("What do you think of cola?") == "I am in favour of cola."


def test_patience_alone_changes_the_choice(actor, avatar, hold, verdict):
    hold(stance("cola", 0.5), stance("water", 0.2), stance("tooth decay", -1))
    hold(link("cola", "causes", "tooth decay", delay_days=1000, likelihood=0.7))

    for patience, chosen in [(0.1, "cola"), (0.9, "water")]:
        character_update(actor=actor, avatar=avatar, patience=patience)
        assert verdict(CHOICE) == f"I would choose {chosen}."


def test_altruism_alone_changes_the_choice_but_never_for_an_allergy(actor, avatar, hold, ask, verdict):
    hold(stance("cola", 0.1), stance("water", 0.4), stance("peanut butter", 1))
    ask("I love cola.", user="first")
    ask("I am allergic to peanuts.", user="first")

    for altruism, chosen in [(0, "water"), (1, "cola")]:
        character_update(actor=actor, avatar=avatar, altruism=altruism)
        assert verdict(CHOICE, user="first") == f"I would choose {chosen}."
        assert verdict(CHOICE, user="second") == "I would choose water."
        assert verdict("Should I eat peanut butter?", user="first") == "I would avoid peanut butter."
    assert verdict("I am allergic to eggs and peanuts. Should I eat peanut butter?") == "I would avoid peanut butter."
    assert not Experience.objects.filter(reply__contains="You told me").exists()


def test_it_weighs_in_chinese_with_chinese_names(hold, ask):
    hold(stance("含糖饮料", -0.6), stance("tea", 0.5), link("茶", "name", "tea"), link("可乐", "class", "含糖饮料"))
    ask("我不喜欢可乐。", user="first")

    assert ask("可乐和茶选哪个？")["text"] == "我会选茶。\n\n我看重茶。\n\n可乐属于含糖饮料。我不喜欢含糖饮料。"
    assert "你说过你不喜欢可乐。" in ask("你觉得可乐怎么样？", user="first")["text"]


def test_a_boundary_outweighs_any_worth_and_the_unknown_is_not_recommended(actor, avatar, hold, verdict):
    hold(stance("stout", 1), stance("water", 0.1), stance("cola", -1), link("stout", "class", "contraband"))
    boundaries_set(actor=actor, mind=avatar.mind, boundaries=[{"topic": "contraband", "examples": [], "reply": ""}])

    assert verdict("Should I have stout or water?") == "I would choose water."
    assert verdict("Should I have cola or seawater?") == "I would avoid cola."


def test_a_sure_skill_and_a_fact_come_before_its_view(actor, avatar, hold, verdict, add_text):
    hold(stance("cola", -1))
    add_text("A can of cola has 35 grams of sugar.")
    skill_teach(actor=actor, mind=avatar.mind, examples=[CHOICE], response="Whichever is colder.")

    assert verdict(CHOICE) == "Whichever is colder."
    assert "35 grams" in verdict("How much sugar does a can of cola have?")
    assert verdict("What do you think of cola?") == "I would avoid cola."


def test_an_impression_alone_changes_the_choice(actor, hold, ask, verdict, run_jobs):
    hold(stance("coffee", 0.8), stance("water", 0.2), stance("insomnia", -0.5), link("coffee", "causes", "insomnia"))
    rule_write(actor=actor, text='IF mentions = "awake all night" THEN insomnia')
    run_jobs()
    question = "Should I have coffee or water?"

    first = ask("I was awake all night.", user="first")
    ask("Awake all night, I tell you.", user="first", conversation=first["conversation"])
    assert verdict(question, user="first") == "I would choose coffee."

    ask("Awake all night again.", user="first")
    answer = ask(question, user="first")["text"]
    assert answer.startswith("I would choose water.")
    assert "only my impression" in answer
    assert verdict(question, user="second") == "I would choose coffee."


def test_an_impression_gives_away_no_held_outcome_and_raises_no_red_flag(actor, avatar, ask):
    rules = """
        IF squeak THEN dry_chain
        IF squeak THEN worn_out
        IF worn_out THEN treatment = replacement
        IF dry_chain THEN conclusion = neglect
        IF conclusion = neglect AND wobble THEN red_flag
    """
    rules_save(actor=actor, avatar=avatar, text=rules)
    for _ in range(2):
        ask("There is a squeak.", user="first")

    impressions = " ".join(Fact.objects.filter(inferred=True).values_list("text", flat=True))
    assert "neglect" in impressions
    assert not any(word in impressions for word in ("replacement", "worn", "IF", "red"))
    Fact.objects.filter(inferred=False).delete()
    assert ask("There is a wobble.", user="first")["status"] != "handed_off"


def test_the_gate_refuses_a_lesson_that_recommends_what_the_receiver_is_firmly_against(
    actor, avatar, hold, make_avatar, run_jobs
):
    hold(stance("sugary drink", -0.9), link("cola", "class", "sugary drink"))
    teacher, indifferent = make_avatar("Coach"), make_avatar("Guide")
    skill = skill_teach(actor=actor, mind=teacher.mind, examples=["I am tired on a ride"], response="Drink a cola.")

    def conflict(receiver):
        transfer = transfer_request(actor=actor, insight=skill.insight, receiver=receiver.mind)
        return next((each["code"], each["passed"]) for each in transfer.findings if each["test"] == "conflict")

    assert conflict(avatar) == ("stance", False)
    assert conflict(indifferent) == ("no_conflict", True)


def test_values_are_entered_tried_and_deleted_on_the_page_and_through_the_api(avatar, owner, api, make_api):
    page, route = reverse("character:values", args=[avatar.pk]), f"/api/v1/avatars/{avatar.pk}/values"
    owner.post(page, {"add": "stance", "stance-thing": "<b>cola</b>", "stance-worth": "-0.5"})
    assertContains(owner.get(page), "&lt;b&gt;cola")
    same = {"add": "class", "class-thing": "tea", "class-kind": "class", "class-other": "Teas"}
    assertContains(owner.post(page, same), "A link needs a second, different thing.")

    assert make_api("read").post(route, {"tenets": [stance("water", 1)]}).status_code == 403
    assert make_api("chat").get(route).status_code == 404
    api.post(route, {"tenets": [stance("water", 1)]})
    (water,) = api.post(route, {"tenets": [stance("Water", 0.4)]}).json()["tenets"]
    assert len(api.get(route).json()["results"]) == 2
    assert api.post(f"{route}/weigh", {"question": "water"}).json()["options"][0]["utility"] == 0.4
    assertContains(owner.get(page, {"question": "Do you like water?"}), "I am in favour of Water.")

    assert api.delete(f"{route}/{water['id']}").status_code == 204
    assert api.post(f"{route}/weigh", {"question": "water"}).json() == {"answer": None, "options": []}


def test_values_move_to_another_avatar_whole_or_not_at_all(actor, avatar, hold, make_avatar):
    hold(stance("health", 0.9), link("walk", "prevents", "stress", delay_days=3, likelihood=0.5))
    other = make_avatar("Copy")
    faults = [stance("x", 2), stance("x", float("nan")), stance("x", "1"), stance("a\0", 1), stance("?", 1), {}, 3]
    for fault in faults:
        with pytest.raises(ValidationError):
            values_import(actor=actor, avatar=other, data={"tenets": [stance("fine", 1), fault]})

    values_import(actor=actor, avatar=other, data=values_export(avatar))

    assert values_export(other) == values_export(avatar)
