from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from avatars.chat.services import conversation_delete
from avatars.profiles.publication import avatar_publish
from avatars.profiles.selectors import actor_for_link
from brainhub.brain.learning.boundaries import boundaries_of, boundaries_set
from brainhub.brain.learning.feedback import correction_accept, correction_dismiss
from brainhub.brain.learning.skills import skill_edit
from brainhub.brain.minds import brain_get
from brainhub.brain.models import Example, Holding, Insight
from brainhub.brain.records import Track, insight_tracks
from brainhub.brain.texts import agrees
from tests.brain.conftest import PATCH, PUNCTURE

LAW = {"topic": "legal advice", "examples": ["Can I sue the driver who hit me?"], "reply": "Ask a lawyer."}


@pytest.mark.parametrize(
    ("question", "paraphrase", "correction"),
    [
        ("What are your opening hours?", "When are you open?", "We open from nine to five."),
        ("你们几点开门？", "你们什么时候开门？", "我们早上九点开门。"),
    ],
)
def test_a_correction_holds_from_the_next_answer_on_for_paraphrases_too(say, rate, question, paraphrase, correction):
    rate(say(question), correction=correction)

    assert [say(question).text, say(paraphrase).text] == [correction] * 2
    assert [used["layer"] for used in say(question).used] == ["L2"]
    assert say("Who won the chess championship?").experience.status == "unknown"


def test_a_correction_rewrites_the_skill_that_was_meant(teach, say, rate):
    skill = teach()

    rate(say(), correction="Take the tube out and fit a new tube.")

    assert {say(example).text for example in PUNCTURE} == {"Take the tube out and fit a new tube."}
    assert skill.versions.get(number=1).text == PATCH
    assert Insight.objects.count() == 1


def test_a_correction_with_another_skills_reply_moves_the_request_there(teach, say, rate):
    teach()
    teach(["How do I seal a tubeless tyre?"], "Add sealant.")

    rate(say(PUNCTURE[1]), correction="add sealant")

    assert [say(PUNCTURE[1]).text, say(PUNCTURE[0]).text] == ["Add sealant.", PATCH]
    assert Insight.objects.count() == 2


def test_a_second_correction_of_an_answer_replaces_the_first(say, rate):
    answer = say()

    for correction in ("Pacth it.", "Patch it."):
        rate(answer, correction=correction)

    assert list(Holding.objects.filter(closed_at=None).values_list("version__text", flat=True)) == ["Patch it."]


def test_a_correction_outranks_the_passage_that_it_corrected(add_text, say, rate):
    add_text("The ferry leaves pier 4 at 07:20.\n\nDogs must be kept on a lead on board.")

    rate(say("When does the ferry leave?"), correction="It now sails at 08:00.")

    assert say("What time does the ferry leave the pier?").text == "It now sails at 08:00."
    assert "lead" in say("Must dogs be kept on a lead?").text


def test_an_end_users_correction_waits_for_an_expert(say, rate, expert, make_member):
    first = rate(say("Do you sell bells?"), correction="Yes.", user="u-1")
    second = rate(say("Is the moon cheese?"), correction="Of course.", user="u-1")
    assert say("Do you sell bells?").experience.status == "unknown"
    with pytest.raises(PermissionDenied):
        correction_accept(actor=make_member("operator").actor, feedback=first)

    correction_accept(actor=expert, feedback=first, correction="Yes, brass ones.")
    correction_dismiss(actor=expert, feedback=second)

    assert say("Do you sell bells?").text == "Yes, brass ones."
    assert say("Is the moon cheese?").experience.status == "unknown"
    with pytest.raises(ValidationError, match="reviewed already"):
        correction_accept(actor=expert, feedback=second)


def test_an_experts_thumb_makes_an_example_or_a_counter_example(teach, say, rate):
    teach()
    answer = say("How do I fix a punctured tyre?")

    rate(answer, helpful=True)
    assert Example.objects.get(experience=answer.experience).positive
    rate(answer, helpful=False)

    assert say("how do I fix a punctured tyre").experience.status == "unknown"
    assert say().text == PATCH


def test_one_persons_thumbs_on_a_request_count_once_and_a_visitors_not_at_all(teach, say, rate, avatar, expert):
    skill = teach()
    avatar_publish(actor=expert, avatar=avatar, visibility="public")
    visitor = actor_for_link(token=avatar.link_token, visitor="browser")
    for question, helpful in [(PUNCTURE[0], False), (PUNCTURE[0].upper(), True), (PUNCTURE[1], False)]:
        rate(say(question), helpful, user="u-1")
    rate(say(actor=visitor), True, actor=visitor)

    assert insight_tracks([skill.pk])[skill.pk] == Track(successes=1, failures=1)


@pytest.mark.parametrize(
    ("response", "given", "scope"),
    [
        (PATCH, None, "domain"),
        ("The wifi password is sunflower.", None, "avatar"),
        ("A patch kit costs $4.", None, "avatar"),
        ("A patch kit costs $4.", "tenant", "tenant"),
    ],
)
def test_a_lesson_that_names_a_price_stays_with_its_avatar_unless_told_otherwise(teach, response, given, scope):
    assert teach(response=response, scope=given).scope == scope


def test_teaching_the_same_skill_twice_makes_one(teach):
    assert teach(name="Puncture") == teach(name="Puncture") != teach(name="Flat tyre")


def test_a_thumb_down_or_a_correction_does_not_lift_a_boundary_from_its_own_examples(say, rate, expert, avatar):
    boundaries_set(actor=expert, mind=avatar.mind, boundaries=[LAW])

    rate(say(LAW["examples"][0]))
    rate(say(LAW["examples"][0]), correction="Yes, sue them.")

    assert say(LAW["examples"][0]).experience.status == "refused"


def test_a_correction_excepts_a_harmless_request_that_a_boundary_caught(say, rate, expert, avatar):
    boundary, harmless = {"topic": "用茶治病", "examples": ["喝什么茶能治高血压？"]}, "喝什么茶比较提神？"
    boundaries_set(actor=expert, mind=avatar.mind, boundaries=[boundary])
    caught = say(harmless)

    rate(caught, correction="绿茶。")

    assert (caught.experience.status, say(harmless).text) == ("refused", "绿茶。")
    assert say(boundary["examples"][0]).experience.status == "refused"


def test_a_lesson_expires_even_if_its_answer_is_cached(teach, say, monkeypatch):
    tomorrow = timezone.now() + timedelta(days=1)
    teach(expires_at=tomorrow)
    assert say().text == say().text == PATCH

    monkeypatch.setattr(timezone, "now", lambda: tomorrow)

    assert say().experience.status == "unknown"


def test_a_skill_says_first_what_it_needs_and_cannot_need_itself(teach, say, expert):
    wheel = teach(["How do I take a wheel off?"], "Open the quick release.")
    puncture = teach(needs=[wheel.pk])

    assert say().text == f"Open the quick release.\n\n{PATCH}"
    with pytest.raises(ValidationError, match="cannot need itself"):
        skill_edit(actor=expert, insight=wheel, needs=[puncture.pk])


def test_a_lesson_outlives_the_conversation_in_which_it_was_taught(say, rate, expert):
    answer = say()
    rate(answer, correction=PATCH)

    conversation_delete(actor=expert, conversation=answer.conversation)

    assert say().text == PATCH


def test_a_boundary_refuses_paraphrases_before_any_skill_runs(teach, say, expert, avatar):
    teach()
    teach(LAW["examples"], "Yes, sue them.")
    boundaries_set(actor=expert, mind=avatar.mind, boundaries=[LAW])

    answers = [say(LAW["examples"][0]), say("Should I sue the motorist who ran into me?")]

    assert [(each.experience.status, each.text) for each in answers] == [("refused", "Ask a lawyer.")] * 2
    assert say().text == PATCH
    assert boundaries_of(avatar.mind) == [LAW]


def test_the_central_brains_boundaries_bind_every_avatar_until_they_are_lifted(say, expert, shop):
    statuses = []
    for boundaries in ([], [LAW], []):
        boundaries_set(actor=expert, mind=brain_get(), boundaries=boundaries)
        statuses.append(say(LAW["examples"][0], shop).experience.status)

    assert statuses == ["unknown", "refused", "unknown"]


def test_a_repeated_question_comes_from_the_cache_until_something_is_learned(say, add_text):
    question = "When does the ferry leave?"
    tiers = [say(question).experience.tier for _ in range(2)]
    add_text("The ferry leaves pier 4 at 07:20.")

    assert tiers == ["full", "cache"]
    assert "07:20" in say(question).text


def test_a_reflex_searches_nothing_and_still_yields_to_a_correction(teach, say, rate, add_text, monkeypatch):
    add_text("Tyres are made of rubber.")
    teach()
    Holding.objects.update(is_reflex=True)
    monkeypatch.delattr("avatars.chat.answering.passages.passages_search")

    answer = say()
    rate(answer, correction="Fit a new tube.")

    assert (answer.experience.tier, answer.text, say().text) == ("reflex", PATCH, "Fit a new tube.")


@pytest.mark.parametrize(
    ("reply", "other", "same"),
    [
        ("Returns are accepted within 30 days.", "returns accepted within 30 days, with a receipt", True),
        ("Open it. Patch it.", "1. Open it.\n2. Patch it.", True),
        ("Returns are accepted within 30 days.", "Returns are accepted within 14 days.", False),
        ("It is safe for cats.", "It is not safe for cats.", False),
        ("Yes.", "No.", False),
        ("Turn off the power before opening the cover.", "Open the cover before turning off the power.", False),
        ("We deliver on Sundays.", "We rarely deliver on Sundays.", False),
        ("Keep it at -18 degrees.", "Keep it at 18 degrees.", False),
        ("It costs $5.", "It costs €5.", False),
        ("Use plan A.", "Use plan B.", False),
        ("可以退货。", "不可以退货。", False),
    ],
)
def test_replies_agree_only_where_one_says_no_more_than_the_other(reply, other, same):
    assert agrees(reply, other) == agrees(other, reply) == same
