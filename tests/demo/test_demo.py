import re

from django.apps import apps

from avatars.chat.models import Handoff, Message
from avatars.chat.services import ask
from avatars.demo.history import HISTORY_JOB, history_play
from avatars.demo.scenes import EXPERT, SCENES
from avatars.demo.services import demo_load
from avatars.expertise.models import Case, Consultation
from avatars.expertise.selectors import expertise_of
from avatars.expertise.vocabulary import Vocabulary
from avatars.gateways.models import Widget
from avatars.profiles.models import Avatar
from avatars.teams.models import Goal
from brainhub.brain.models import Experience, Insight, Transfer
from brainhub.events.models import Job
from brainhub.tenants.actors import Actor
from brainhub.tenants.authentication import tenants_of
from brainhub.tenants.models import EndUser
from brainhub.tenants.scope import tenant_scope
from brainhub.webhooks.models import Webhook
from knowledge.library.models import Document

ANSWERS = {
    "When should I replace my chain?": "0.5% wear",
    "What causes a pinch flat?": "kerb or pothole",
    "Why do my disc brakes squeal?": "oil has got onto the pads",
    "How tight should the stem bolts be?": "cross pattern",
    "Why are the lower leaves turning yellow?": "overwatering",
    "How do I get rid of fungus gnats?": "sticky traps",
    "How often should I water a snake plant?": "every 2 to 4 weeks",
    "Which houseplants are safe for cats?": "parlour palm",
    "泡绿茶用多少度的水？": "80至85度",
    "普洱生茶和熟茶有什么区别？": "是否经过渥堆发酵",
    "哪些茶适合放冰箱保存？": "清香型铁观音",
    "新买的紫砂壶怎么开壶？": "洗去泥屑",
    "Which frame size fits a rider of 175 cm?": "medium frame",
    "Can I return a helmet?": "still sealed",
    "Within how many days can I return unused parts?": "sources disagree",
    "What does silica gel do in a display case?": "absorbs damp",
    "Give me ideas for stopping rust on stored bicycles": "A thin coat of hard wax",
    "Give me ideas for preventing leaf fungus": "Two weeks of isolation",
    "给我一些防止茶叶发霉的点子": "硅胶干燥剂",
    "Can I clean my bike with a pressure washer?": "water into the bearings",
    "What causes a pinch flat, and how do I get rid of fungus gnats?": "sticky traps",
    "How often should I water a snake plant? When should I replace my chain?": "0.5% wear",
}
# What the user replies when asked for a finding, if it is not "no", and how the consultation ends.
CONSULTATIONS = {
    "My plant has yellow leaves and the soil is wet.": ({"soft_stem": "yes, mushy", "bad_smell": "a bit"}, "root rot"),
    "The leaves are drooping, and I last watered it three weeks ago.": ({"soil": "bone dry"}, "soak the pot"),
    "There are tiny webs on my basil, but no yellow leaves.": ({"speckled_leaves": "yes"}, "rinse the leaves"),
    "My cat ate some of the leaves.": ({}, "Ring a vet"),
    "我怕冷，流清鼻涕，不出汗，也不口渴。": ({"高血压": "有", "病程": "两天了", "头痛": "疼"}, "风寒表实"),
    "嗓子疼，口渴，烧到39度。": ({"舌苔": "黄的"}, "风热犯表"),
    "最近总是没力气，手脚冰凉，大便稀。": ({"怕冷": "怕", "病程": "一个月", "食欲不振": "是的"}, "脾胃虚寒"),
    "我咳嗽，胸口疼，喘不上气。": ({}, "急救电话"),
}
# What the pages list, and so what the history must leave behind.
SHOWN = """
    memory.Fact brain.Feedback chat.FollowUp chat.Retraction beliefs.Review creativity.Idea creativity.Collision
    teams.Note exams.Result character.Tenet tenants.QuestionCount
"""


def consult(actor, avatar, opening):
    replies, _ = CONSULTATIONS[opening]
    message = ask(actor=actor, avatar=avatar, question=opening)
    while message.experience.status == "asking":
        reply = replies.get(message.interview["pending"], "no")
        message = ask(actor=actor, avatar=avatar, question=reply, conversation=message.conversation_id)
    return message.text


def check_history():
    assert set(EndUser.objects.values_list("name", flat=True)) == {*SCENES, EXPERT}
    assert all(re.match("Made-up|虚构", name) for name in [*SCENES, EXPERT])
    assert not Job.objects.exclude(status=Job.Status.DONE).exists()
    assert [label for label in SHOWN.split() if not apps.get_model(label).objects.exists()] == []
    assert not Experience.objects.filter(status=Experience.Status.REFUSED).exists()
    assert "I live in Bristol" in Message.objects.get(experience__request="Where do I live?").text
    assert set(Handoff.objects.values_list("status", flat=True)) == {"waiting", "done"}
    assert set(Consultation.objects.values_list("status", flat=True)) == {"held", "confirmed"}
    assert set(Goal.objects.values_list("status", flat=True)) == {"done"}
    assert not Widget.objects.get().enabled

    received = Transfer.objects.filter(receiver__avatar__name="Bicycle shop assistant")
    assert {each.version.name: each.status in Transfer.IN_FORCE for each in received} == {
        "Washing a bicycle": True,
        "Where should I lock up in town?": True,
        "Lending tools": False,
    }


def test_the_demo_has_a_history_and_answers_every_suggestion(run_jobs):
    tenant = demo_load()
    with tenant_scope(tenant.pk):
        run_jobs()

        check_history()
        assert demo_load() == tenant
        assert not Job.objects.filter(finished_at=None).exists()

        actor = Actor.system(tenant.pk)
        expected = ANSWERS | {opening: end for opening, (_, end) in CONSULTATIONS.items()}

        found = {
            question: consult(actor, avatar, question)
            if question in CONSULTATIONS
            else ask(actor=actor, avatar=avatar, question=question).text
            for avatar in Avatar.objects.all()
            for question in avatar.suggestions
        }

        assert found.keys() == expected.keys()
        assert {question: text for question, text in found.items() if expected[question] not in text} == {}
        held = Consultation.objects.filter(status=Consultation.Status.HELD).order_by("created_at")
        assert [each.held for each in held] == [["处方"]] * 4
        assert "麻黄" not in held[0].outcomes["处方"]
        assert not any("甘草" in text for text in found.values())
        assert all("Made up" in document.text or "虚构" in document.text for document in Document.objects.all())


def test_loading_twice_adds_nothing_and_every_finding_has_its_question(db):
    tenant = demo_load()

    assert demo_load() == tenant
    with tenant_scope(tenant.pk):
        assert list(Avatar.objects.values_list("visibility", flat=True)) == ["members"] * 8
        assert Document.objects.count() == 19
        assert Job.objects.filter(kind=HISTORY_JOB).count() == 1
        assert Insight.objects.count() == 13
        assert Case.objects.count() == Case.objects.filter(reference__regex="made-up|虚构").count() == 113
        for avatar in Avatar.objects.filter(pk__in=Case.objects.values("avatar")):
            assert all(term.question for term in Vocabulary.from_json(expertise_of(avatar).terms).findings)

        Webhook.objects.create(url="https://hooks.example/")
        assert history_play(patience=0) == [], "Made-up users must reach nothing outside."


def test_a_demo_that_is_loaded_after_set_up_belongs_to_the_first_admin(owner):
    assert demo_load() in tenants_of(owner.user)
