import pytest
from pytest_django.asserts import assertContains, assertNotContains

from avatars.chat.services import ask as ask_as
from avatars.profiles.publication import avatar_publish
from brainhub.brain.domains import domain_for
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.models import Transfer
from brainhub.brain.sharing.reasons import word
from brainhub.brain.sharing.transfers import insight_share
from brainhub.brain.texts import vector_of
from brainhub.tenants.actors import Role
from knowledge.beliefs.answering.conflicts import conflict_with_beliefs
from knowledge.beliefs.answering.outlook import Outlook
from knowledge.beliefs.models import Belief

CAPITAL = "What is the capital of Australia?"
BEST = "What is the best chain oil?"


def test_a_held_belief_answers_with_its_sources_and_confidence(world, ask):
    world.hold("capital of Australia", "Canberra")

    answer = ask(CAPITAL)

    assert answer["text"] == "Capital of Australia: Canberra\n\nAccording to Atlas, Almanac."
    [belief] = answer["beliefs"]
    assert belief["values"] == [
        {"value": "Canberra", "confidence": answer["confidence"], "sources": ["Atlas", "Almanac"]}
    ]
    assert answer["confidence"] == Belief.objects.get(pk=belief["id"]).confidence
    assert ask("What is the capital of Austria?")["status"] == "unknown"


def test_beliefs_are_found_from_natural_wording_in_both_languages(world, ask):
    asked = {
        "boiling point of water": ("At what temperature does water boil?", "100 °C"),
        "humidity/austin": ("How humid is it in Austin?", "94"),
        "return period": ("How many days do I have to return an item?", "30 days"),
        "水的冰点": ("请问水的冰点是多少度？", "0度"),
    }
    for question, (_, value) in asked.items():
        world.hold(question, value)

    assert [message for message, value in asked.values() if value not in ask(message)["text"]] == []


def test_only_beliefs_of_the_avatars_line_of_domains_answer(world, ask, make_avatar):
    world.hold("capital of Australia", "Canberra")
    avatars = [make_avatar(path, path) for path in ("repair", "repair/bicycles/tandems", "repair/cars")]

    assert [ask(CAPITAL, avatar=each)["status"] for each in avatars] == ["answered", "answered", "unknown"]


def test_several_values_are_all_given(world, ask):
    world.hold("languages of Belgium", "Dutch", "French", "German", several=True)

    assert "Dutch, French, German" in ask("What are the languages of Belgium?")["text"]


def test_a_doubted_belief_is_not_stated_and_a_contested_one_gives_both_sides(world, ask):
    world.trust("Rumour", 0.4)
    world.say("Rumour", "capital of Australia", "Sydney")
    for source in ("North", "South"):
        world.trust(source, 0.78)
    world.say("North", "height of Ben Nevis", "1345 m")
    world.say("South", "height of Ben Nevis", "1309 m")

    assert ask(CAPITAL)["status"] == "unknown"
    text = ask("How tall is Ben Nevis?")["text"]
    assert all(words in text for words in ("disagree", "North: 1345 m", "South: 1309 m"))


def test_a_document_that_the_avatar_does_not_read_is_neither_cited_nor_quoted(world, ask, make_avatar):
    secret = world.publish("Atlas", "Canberra, says the board.", title="Minutes", avatar=make_avatar("Other"))
    world.trust("Atlas")
    world.say("Atlas", "capital of Australia", "Canberra", document_id=secret.pk, start=0, end=25)
    world.hold("capital of Australia", "Canberra")

    answer = ask(CAPITAL)

    assert "Canberra" in answer["text"]
    assert answer["citations"] == []
    assert "Minutes" not in str(answer)
    assert "board" not in str(answer)


def test_only_reviewers_get_the_link_to_why_it_is_held(world, ask, owner, make_member, avatar, actor):
    world.hold("capital of Australia", "Canberra")
    avatar_publish(actor=actor, avatar=avatar, visibility="members")
    pages = []
    for client in (owner, make_member(Role.MEMBER)):
        answer = ask_as(actor=client.actor, avatar=avatar, question=CAPITAL)
        pages.append(client.get(f"/avatars/{avatar.pk}/chat/{answer.conversation_id}"))

    assertContains(pages[0], str(Belief.objects.get().pk))
    assertContains(pages[0], "Atlas, with authority")
    assertContains(pages[1], "Confidence in “Canberra”")
    assertNotContains(pages[1], "with authority")


def hear_opinions(world):
    for source in ("Atlas", "Almanac", "Gazette"):
        world.trust(source)
        world.say(source, "best chain oil", "wax", judgement=True)


def test_in_judgement_a_replica_follows_its_own_expert_and_names_the_dissent(world, ask, make_avatar):
    hear_opinions(world)
    world.say("Head mechanic", "best chain oil", "wet lube", judgement=True)
    replica = make_avatar("Replica")
    replica.replica_of = "head mechanic"
    replica.save()

    text = ask(BEST, avatar=replica)["text"]

    assert text.index("wet lube") < text.index("I follow Head mechanic") < text.index("Atlas") < text.index("wax")
    assert ask(BEST)["text"].startswith("Best chain oil: wax")


def test_in_judgement_its_own_skill_comes_first_and_the_dissent_after(world, ask, actor, avatar):
    hear_opinions(world)
    skill_teach(actor=actor, mind=avatar.mind, name="Oil", examples=[BEST], response="Take wet lube.")

    assert ask(BEST)["text"] == "Take wet lube.\n\nAnother view, from Atlas, Almanac, Gazette: wax"


def test_the_gate_refuses_a_skill_that_contradicts_a_held_belief(world, actor, avatar, make_avatar, run_jobs):
    world.hold("return period", "30 days")
    world.hold("warranty period", "2 years")
    teacher = make_avatar("Teacher").mind
    for name, request, reply in [
        ("Returns", "How long is the return period?", "The return period is 90 days."),
        ("Warranty", "How long is the warranty?", "The warranty period is two years."),
    ]:
        skill = skill_teach(actor=actor, mind=teacher, name=name, examples=[request], response=reply, scope="domain")
        insight_share(actor=actor, insight=skill.insight)
    run_jobs()

    sent = {each.version.name: each for each in Transfer.objects.filter(receiver=avatar.mind)}
    assert sent["Warranty"].status in Transfer.IN_FORCE
    assert sent["Returns"].status == Transfer.Status.REFUSED
    assert any("contradicts a belief" in word(each) for each in sent["Returns"].findings)


def test_a_tenant_without_beliefs_pays_one_query_for_them(ask, add_text, django_assert_max_num_queries):
    add_text("The ferry leaves pier 4 at 07:20.")

    with django_assert_max_num_queries(100) as queries:
        ask("When does the ferry leave?")

    assert sum("beliefs_" in query["sql"] for query in queries) == 1


def test_a_source_discredited_in_a_sister_domain_is_not_quoted(world, ask):
    world.publish("Tabloid", "The ferry leaves pier 4 at 07:20.")
    before = ask("When does the ferry leave?")
    world.discredit("Tabloid", domain_for("repair/cars"))

    assert (before["status"], ask("When does the ferry leave?")["status"]) == ("answered", "unknown")


def test_a_document_that_only_another_avatar_reads_is_never_told_of(world, make_avatar, ask):
    world.say("Catalogue", "price of Falcon", "100 dollars")
    world.trust("Merger memo")
    world.publish("Merger memo", "The price of Falcon is 73 dollars.", avatar=make_avatar("Board"))

    told = str(ask("What is the price of Falcon?"))

    assert "73 dollars" not in told
    assert "Merger" not in told


@pytest.mark.parametrize(
    ("reply", "clashes"), [("It is Sydney, of course.", True), ("It is Canberra, in fact.", False)]
)
def test_a_reply_that_names_another_in_passing_contradicts_a_belief(world, avatar, reply, clashes):
    world.hold("capital of Australia", "Canberra")
    request = "Which city is the capital of Australia?"

    outlook = Outlook(world.domain, lambda: [avatar.collection_id])

    assert bool(conflict_with_beliefs(outlook, requests=[(request, vector_of(request))], reply=reply)) == clashes
