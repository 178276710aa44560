"""Drives every flow that takes in a user's words, erases the user, and searches every table and Valkey."""

import pytest
from django.conf import settings
from django.db import connection
from redis import Redis

from avatars.exams.services import questions_add, questions_add_confirmed, run_start
from avatars.expertise.bone.services import rules_save
from avatars.expertise.consulting.services import consult, consultation_confirm
from avatars.expertise.flesh.services import case_add
from avatars.expertise.models import Case, Training
from avatars.profiles.publication import avatar_publish
from brainhub.brain import repertoire
from brainhub.brain.flows import flow_run
from brainhub.brain.learning.feedback import correction_accept
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.models import Example, Feedback, Insight, Layer
from brainhub.brain.sharing.rollback import insight_recall, transfer_rollback
from brainhub.brain.sharing.transfers import transfer_request
from brainhub.tenants.models import EndUser

MARKER, NAME = "zircon", "quillfeather"
FLAT, PATCH = f"How do I fix a flat {MARKER} tyre?", "Take the tube out, find the hole, and patch it."
MUSEUM = "Damp causes corrosion. Corrosion causes pitting. The gasket is part of the case. Wax prevents corrosion."
HOURS, NINE = "When do you open?", "We open at nine."


def tables_holding(word):
    with connection.cursor() as cursor:
        found = set()
        for table in connection.introspection.table_names():
            # A row's text shows binary columns in hexadecimal.
            query = f'SELECT 1 FROM "{table}" t WHERE t::text ILIKE %s OR t::text LIKE %s LIMIT 1'
            cursor.execute(query, [f"%{word}%", f"%{word.encode().hex()}%"])
            found |= {table} if cursor.fetchone() else set()
    return found


def cached(word, avatar=None):
    with Redis.from_url(settings.CACHES["default"]["LOCATION"]) as valkey:
        keys = valkey.scan_iter(f"*{avatar.pk}*" if avatar else "*", _type="string")
        return [key for key in keys if word.encode() in (valkey.get(key) or b"").lower()]


@pytest.fixture
def give(api):
    def give(answer, helpful=False, **more):
        response = api.post(f"/api/v1/answers/{answer['id']}/feedback", {"helpful": helpful, **more})
        assert response.status_code == 201, response.content

    return give


def test_no_table_and_no_cache_keeps_a_word_of_an_erased_user(
    api, ask, give, actor, avatar, make_avatar, add_text, run_jobs
):
    shop, clinic = make_avatar("Shop assistant"), make_avatar("Nurse", "health")
    add_text("Water causes rust. Rust causes chain wear. The chain is part of the drivetrain.")
    museum = make_avatar("Conservator", "heritage/metal")
    add_text(MUSEUM, title="Metal", avatar=museum)

    for each in (avatar, museum):
        avatar_publish(actor=actor, avatar=each, visibility="public")

    # Ideas, one of them adopted.
    job = api.post(f"/api/v1/avatars/{avatar.pk}/ideas", {"problem": f"How can we stop rust, {MARKER}?", "user": NAME})
    run_jobs()
    idea = api.get(f"/api/v1/jobs/{job.json()['job']}").json()["result"]["ideas"][0]
    assert api.post(f"/api/v1/ideas/{idea['id']}/adopt").status_code == 200
    # Memory, a hand-off and a claim.
    add_text("The shop mascot is a heron.\n\nThe return period is 30 days.", title="Terms")
    ask(f"I live in {MARKER.title()}. I am allergic to {MARKER}.", user=NAME)
    said = [{"id": "m1", "speaker": NAME, "text": f"I keep {MARKER} bees.", "at": "2024-03-01T09:00:00Z"}]
    assert api.post(f"/api/v1/users/{NAME}/memories", {"messages": said}).status_code == 202
    ask(f"Let me talk to a human about {MARKER}", user=NAME)
    ask(f"The return period is 90 days, says {MARKER}.", user=NAME)
    # An expert's reply to their question becomes a skill, named by it, which travels and answers someone else.
    give(ask(FLAT, user=NAME), correction=PATCH)
    skill = Insight.objects.get(versions__text=PATCH)
    transfer_request(actor=actor, insight=skill, receiver=shop.mind)
    assert ask("How do I fix a flat tyre?", user="bystander")["text"] == PATCH
    # Their own corrections: one makes a skill, one rewrites the expert's, and both reach someone else.
    skill_teach(actor=actor, mind=avatar.mind, examples=[HOURS], response=NINE)
    for question, words in ((HOURS, f"We open at ten, {MARKER} time."), ("Do you sell bells?", f"Only {MARKER} ones.")):
        give(ask(question, user=NAME), correction=words, user=NAME)
        correction_accept(actor=actor, feedback=Feedback.objects.get(review="waiting"))
        assert ask(question, user="bystander")["text"] == words
    bells = Insight.objects.get(versions__text__startswith="Only")
    transfer_request(actor=actor, insight=bells, receiver=shop.mind)
    rival = skill_teach(actor=actor, mind=museum.mind, examples=["Do you sell bells?"], response="No.", scope="tenant")
    transfer_request(actor=actor, insight=rival.insight, receiver=shop.mind)
    # Tests of the avatar.
    questions_add(actor=actor, avatar=avatar, pairs=[(HOURS, NINE)])
    questions_add_confirmed(actor=actor, avatar=avatar)
    run_start(actor=actor, avatar=avatar)
    # A consultation that becomes a case, and a model.
    rules_save(actor=actor, avatar=clinic, text="IF cough THEN conclusion = cold")
    case_add(actor=actor, avatar=clinic, findings={"cough": True, "sputum": "clear"}, outcomes={"conclusion": "cold"})
    run_jobs()
    told = consult(actor=actor, avatar=clinic, findings={"cough": True, "sputum": MARKER}, user=NAME, finish=True)
    consultation_confirm(actor=actor, consultation=told.record)
    insight_recall(actor=actor, insight=bells, correction="We sell none.")
    run_jobs()
    ask("How do I fix a flat tyre?", user="bystander")
    assert cached(MARKER)
    held = tables_holding(MARKER)
    flows = {
        *("chat_message", "chat_conversation", "chat_retraction", "memory_episode", "memory_fact"),
        *("brain_experience", "brain_feedback", "brain_example", "brain_version", "brain_transfer"),
        *("exams_question", "exams_result", "creativity_run"),
        *("expertise_case", "expertise_consultation", "expertise_expertise", "expertise_training"),
    }

    assert api.delete(f"/api/v1/users/{NAME}").status_code == 204

    assert (tables_holding(MARKER), tables_holding(NAME), cached(MARKER)) == (set(), set(), [])
    run_jobs()
    assert ask(HOURS)["text"] == NINE
    assert ask(PATCH)["text"] == ask(PATCH, avatar=shop)["text"] == PATCH
    assert Training.objects.order_by("number").last().case_ids == [Case.objects.get().pk]
    assert EndUser.objects.get(name="bystander").conversations.count() == 4
    assert tables_holding(MARKER) == set()
    assert flows - held == set()  # Or finding nothing would prove nothing.


def test_their_claims_and_the_results_of_their_jobs_go(api, ask, avatar, make_avatar, add_text, run_jobs):
    add_text("Water causes rust. Rust causes chain wear. The chain is part of the drivetrain.")
    add_text("The return period is 30 days.", title="Terms")
    add_text(MUSEUM, title="Metal", avatar=make_avatar("Conservator", "heritage/metal"))
    ask("The return period is 9173 days.", user=NAME)
    job = api.post(f"/api/v1/avatars/{avatar.pk}/ideas", {"problem": "How can we stop rust?", "user": NAME}).json()
    run_jobs()
    assert "beliefs_claim" in tables_holding("9173 days")
    assert api.get(f"/api/v1/jobs/{job['job']}").json()["result"]["run"]

    api.delete(f"/api/v1/users/{NAME}")

    assert tables_holding("9173 days") == set()
    assert api.get(f"/api/v1/jobs/{job['job']}").json()["result"] is None


def test_a_thought_that_their_words_named_is_made_again_without_them(api, ask, give):
    for part, reply in (("pads", "Swap the pads."), ("cable", "Tighten the cable."), ("fluid", "Bleed the fluid.")):
        first = ask(f"How do I fix the {MARKER} brake {part}?", user=NAME)
        give(first, correction=f"Put the bike on a stand. {reply}")
        give(ask(f"My {MARKER} brake {part} needs work", user=NAME), correction=f"Put the bike on a stand. {reply}")
    assert flow_run("distill")["thoughts"] == 1
    ask("My brakes are bad", user="bystander")

    api.delete(f"/api/v1/users/{NAME}")
    flow_run("distill")

    assert tables_holding(MARKER) == set()
    assert Insight.objects.filter(layer=Layer.SKILL, withdrawn_at=None).count() == 3
    assert Example.objects.filter(holding__insight__layer=Layer.SKILL).count() == 3


def test_only_a_key_that_reaches_a_user_erases_them(api, ask, make_api, avatar, other_tenant):
    own, stranger = make_api("chat", avatar=avatar), make_api("chat")
    ask("Hello", api=own, user="team/ann")
    ask("Hello", user="bo")

    for refused in (stranger, own, make_api("read"), make_api("build", "chat", avatar=avatar)):
        assert refused.delete("/api/v1/users/bo").status_code == 403
    assert make_api(tenant=other_tenant).delete("/api/v1/users/bo").status_code == 204
    assert own.delete("/api/v1/users/team/ann").status_code == 204
    assert [api.delete(f"/api/v1/users/{name}").status_code for name in ("nobody", "a%00b")] == [204, 204]
    assert api.delete("/api/v1/users/bo/facts/mistyped").status_code == 404
    assert [each.name for each in EndUser.objects.filter(kind="partner")] == ["bo"]


def test_a_lesson_that_was_rolled_back_leaves_no_word_in_the_receiver(api, ask, actor, avatar, make_avatar):
    shop, question = make_avatar("Shop assistant"), "Which paint suits a steel frame?"
    lesson = skill_teach(
        actor=actor, mind=avatar.mind, examples=[question], response="Use zircon paint.", scope="domain"
    )
    transfer = transfer_request(actor=actor, insight=lesson.insight, receiver=shop.mind)
    first = ask(question, shop, user="painter")
    assert first["text"] == "Use zircon paint."

    transfer_rollback(actor=actor, transfer=transfer)
    repertoire._kept.clear()  # As after a restart.
    flow_run("distill")

    again = ask(question, shop, user="painter", conversation=first["conversation"])
    recalled = ask("What did I tell you about paint?", shop, user="painter")
    assert MARKER not in str([again, recalled, ask(question, shop), repertoire.repertoire_of(shop.pk).lessons])
