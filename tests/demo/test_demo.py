from avatars.chat.services import ask
from avatars.demo.services import demo_load
from avatars.profiles.models import Avatar
from brainhub.brain.models import Experience, Feedback, Insight, Transfer
from brainhub.tenants.actors import Actor
from brainhub.tenants.authentication import tenants_of
from brainhub.tenants.scope import tenant_scope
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
    "Can I clean my bike with a pressure washer?": "water into the bearings",
}


def test_every_suggested_question_is_answered(run_jobs):
    tenant = demo_load()
    with tenant_scope(tenant.pk):
        run_jobs()

        found = {
            question: ask(actor=Actor.system(tenant.pk), avatar=avatar, question=question).text
            for avatar in Avatar.objects.all()
            for question in avatar.suggestions
        }

        assert found.keys() == ANSWERS.keys()
        assert {question: text for question, text in found.items() if ANSWERS[question] not in text} == {}
        assert all("Made up" in document.text or "虚构" in document.text for document in Document.objects.all())


def test_loading_twice_adds_nothing(db):
    tenant = demo_load()

    assert demo_load() == tenant
    with tenant_scope(tenant.pk):
        assert list(Avatar.objects.values_list("visibility", flat=True)) == ["members"] * 4
        assert Document.objects.count() == 13
        assert Insight.objects.count() == 13


def test_one_lesson_reaches_the_shop_assistant_and_no_usage_is_invented(run_jobs):
    with tenant_scope(demo_load().pk):
        run_jobs()

        moved = Transfer.objects.filter(status__in=Transfer.IN_FORCE).order_by("created_at")
        assert [(each.version.name, str(each.receiver)) for each in moved] == [
            ("Washing a bicycle", "Central brain"),
            ("Washing a bicycle", "Bicycle shop assistant"),
        ]
        assert not Experience.objects.exists()
        assert not Feedback.objects.exists()


def test_a_demo_that_is_loaded_after_set_up_belongs_to_the_first_admin(owner):
    assert demo_load() in tenants_of(owner.user)
