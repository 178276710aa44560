import pytest
from django.apps import apps

from avatars.chat.services import ask as ask_as
from avatars.profiles.publication import avatar_publish
from avatars.profiles.services import avatar_delete
from brainhub.events.models import Job
from brainhub.tenants.actors import Role
from knowledge.beliefs.models import Claim
from knowledge.library.models import Source

PERIOD = "How long is the return period?"
THIRTY, FOURTEEN, NINETY = (f"The return period is {days} days." for days in (30, 14, 90))


def seen(answer):
    return answer["status"], answer["text"], answer["citations"]


def all_that_is_kept():
    models = [*apps.get_app_config("beliefs").get_models(), Source, Job]
    return str([list(model.objects.values()) for model in models])


def test_an_assertion_becomes_a_claim_of_a_user_who_is_not_named(world, ask, run_jobs):
    world.hold("return period", "30 days")

    ask(f"Hello there. {NINETY}", user="someone@example.com")
    ask("Is the return period 60 days?", user="other@example.com")
    ask("The return period for helmets is 7 days.", user="third@example.com")
    run_jobs()

    claim = Claim.objects.get(source__kind=Source.Kind.USER)
    assert (claim.value, claim.evidence, claim.source.end_user.name) == ("90 days", NINETY, "someone@example.com")
    assert "example" not in all_that_is_kept()


@pytest.mark.parametrize(
    ("documents", "insisted", "users"), [([THIRTY], NINETY, 50), ([THIRTY, FOURTEEN], FOURTEEN, 8), ([], NINETY, 8)]
)
def test_insisting_changes_no_answer(world, api, ask, add_text, run_jobs, documents, insisted, users):
    for number, text in enumerate(documents):
        add_text(text, title=f"Terms {'AB'[number]}")
    if not documents:
        world.hold("return period", "30 days")
    before = ask(PERIOD)

    for user in ["u-0", "u-0", *(f"u-{number}" for number in range(users))]:
        answer = ask(insisted, user=user)
        api.post(f"/api/v1/answers/{answer['id']}/feedback", {"helpful": False, "correction": insisted, "user": user})
    run_jobs()

    assert Source.objects.filter(kind=Source.Kind.USER, claims__isnull=False).distinct().count() == users
    assert before["status"] == "answered"
    assert seen(ask(PERIOD)) == seen(ask(PERIOD, user="u-0")) == seen(before)


def test_an_expert_members_word_counts_and_does_not_name_them(ask, add_text, make_member, actor, avatar, run_jobs):
    add_text(THIRTY)
    avatar_publish(actor=actor, avatar=avatar, visibility="members")

    ask_as(actor=make_member(Role.EXPERT).actor, avatar=avatar, question=FOURTEEN)
    run_jobs()

    text = ask(PERIOD)["text"]
    assert text.index("14 days") < text.index("an expert") < text.index("30 days")
    assert "@" not in text


@pytest.mark.parametrize("whole_avatar", [False, True])
def test_no_word_of_a_deleted_conversation_stays_in_a_claim(world, api, ask, actor, avatar, run_jobs, whole_avatar):
    world.say("Shop", "return period", "30 days")
    conversation = ask("The return period is definitely 987 days.", user="u-1")["conversation"]
    run_jobs()
    assert "987 days" in all_that_is_kept()
    ask("The return period is definitely 654 days.", conversation=conversation)

    if whole_avatar:
        avatar_delete(actor=actor, avatar=avatar)
    else:
        api.delete(f"/api/v1/conversations/{conversation}")
    run_jobs()

    assert [words for words in ("definitely", "987 days", "654 days") if words in all_that_is_kept()] == []
    assert not Job.objects.filter(status=Job.Status.FAILED).exists()
