import pytest
from django.utils import timezone

from avatars.chat.answering.inquiry import Candidate
from brainhub.brain.growth import distill, dream, elevate
from brainhub.brain.models import Insight, Mind
from brainhub.brain.sharing.rollback import insight_withdraw
from brainhub.tenants.models import EndUser

THINGS = [
    *("saddle", "invoice", "kettle", "passport", "ladder", "violin", "garden"),
    *("printer", "mortgage", "parrot", "curtain", "recipe", "canoe", "lantern"),
]
PROSE = "Fetch the parcel. Sign for it."


@pytest.fixture
def live(avatar, make_avatar, teach, say):
    """In two domains, people with a deadline like the replies that come in steps and dislike the others."""
    avatars = [avatar, make_avatar("Clerk", "office")]

    def live(scope="tenant"):
        skills = []
        for each in avatars:
            for number, thing in enumerate(THINGS):
                one, two = f"Find the {thing}.", f"Ask the {each.name}."
                reply = f"1. {one}\n2. {two}" if number % 2 else f"{one} {two}"
                skills.append(teach(thing, [f"{thing} by Friday"], reply, each, scope=scope))
            for number, thing in enumerate(THINGS):
                say(f"{thing} by Friday", each, helpful=bool(number % 2))
        return skills

    return live


@pytest.fixture
def newcomer(make_avatar, teach):
    newcomer = make_avatar("Postman", "post")
    teach("Parcel", ["I need my parcel by Monday", "I need my parcel"], PROSE, newcomer, scope="avatar")
    return newcomer


def test_a_pattern_of_two_domains_becomes_a_rule_for_a_third(actor, live, newcomer, say, spread):
    skills = live()
    assert say("I need my parcel by Monday", newcomer).text == PROSE

    assert (distill()["rules"], distill()["rules"]) == (1, 0)
    spread()

    answer = say("I need my parcel by Monday", newcomer)
    assert answer.text == "1. Fetch the parcel.\n2. Sign for it."
    assert answer.used[-1]["name"] == "IF names_deadline THEN style = steps"
    assert say("I need my parcel", newcomer).text == PROSE

    insight_withdraw(actor=actor, insight=skills[0].insight)
    assert say("I need my parcel by Monday", newcomer).text == PROSE
    assert distill()["rules"] == 1


def test_a_rule_keeps_to_the_domains_of_its_lessons_and_is_demoted_when_it_fails(live, say, spread):
    live(scope="domain")
    assert distill()["rules"] == 2
    rules = Insight.objects.filter(layer="L4", withdrawn_at=None)
    assert {(rule.scope, rule.path) for rule in rules} == {("domain", "office"), ("domain", "repair/bicycles")}

    for thing in THINGS[1::2]:
        for user in "ab":
            say(f"{thing} by Friday", user=user, helpful=False)

    assert (distill()["rules_demoted"], distill()["rules"]) == (1, 0)
    assert [rule.path for rule in rules.all()] == ["office"]


def test_neither_a_quarantined_avatar_nor_anonymous_thumbs_are_evidence(avatar, live):
    live()
    EndUser.objects.filter(name="rider").update(kind=EndUser.Kind.VISITOR)
    assert distill()["rules"] == 0

    EndUser.objects.filter(name="rider").update(kind=EndUser.Kind.PARTNER)
    assert distill()["rules"] == 1

    Mind.objects.filter(pk=avatar.mind_id).update(quarantined_at=timezone.now())
    assert (distill()["rules_demoted"], distill()["rules"]) == (1, 0)


def test_a_principle_changes_the_choice_as_it_is_taken_up(live, newcomer, say, spread, let_days_pass, monkeypatch):
    live()
    steps = "1. Weigh it.\n2. Stamp it."
    quotations = [Candidate("Weigh and stamp it.", 0.9, "Quoted."), Candidate(steps, 0.6, "Quoted.")]
    monkeypatch.setattr("avatars.chat.answering.passages.from_passages", lambda inquiry: quotations)

    assert (elevate()["principles"], elevate()["principles"]) == (1, 0)
    spread()
    assert say("What about postage?", newcomer).text == "Weigh and stamp it."

    let_days_pass(1)
    assert (dream()["uptakes"], dream()["uptakes"]) == (3, 0)
    answer = say("What about postage?", newcomer)

    assert (answer.text, [each["layer"] for each in answer.used]) == (steps, ["L5"])
