from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from brainhub.brain.learning.skills import skill_teach
from knowledge.beliefs.models import Review
from knowledge.library.models import Source


def test_empty_pages_say_what_to_do(owner):
    assertContains(owner.get(reverse("beliefs:list")), "Import a sheet of claims")
    assertContains(owner.get(reverse("beliefs:reviews")), "Nothing is waiting")
    assertContains(owner.get(reverse("beliefs:sources")), "No sources yet")


def test_a_review_is_settled_in_one_click_and_undone_from_its_toast(owner, challenged, listed):
    review, queue = Review.objects.get(), owner.get(reverse("beliefs:reviews"))
    undo = reverse("beliefs:review-undo", args=[review.pk])
    assertContains(queue, "This is right", count=2)
    assertContains(queue, "Return it within &lt;b&gt;14 days")
    assertContains(queue, '<span class="badge warning">1</span>', count=2)

    decision = {"decision": "true", "values": "14 days"}
    after = owner.post(reverse("beliefs:review-decide", args=[review.pk]), decision, follow=True)
    assertContains(after, f'hx-post="{undo}"')
    assertContains(owner.get(reverse("beliefs:reviews"), {"status": "settled"}), "14 days")

    assert owner.post(undo, headers={"HX-Request": "true"}).headers["HX-Refresh"] == "true"
    assert [each["value"] for each in listed("beliefs")] == ["30 days"]


def test_a_skill_that_a_document_contradicts_is_settled_in_the_queue(owner, actor, avatar, add_text, api, listed):
    skill = skill_teach(actor=actor, mind=avatar.mind, examples=["Can I return it?"], response="Within 30 days.")
    about = {"skill": "Within 30 days.", "document": "Within 14 days.", "mind": str(avatar.pk)}
    review = Review.objects.create(kind="skill", skill=skill.insight, document=add_text("Oil the chain."), about=about)
    assertContains(owner.get(reverse("beliefs:reviews")), "Within 14 days.")

    owner.post(reverse("beliefs:review-decide", args=[review.pk]), {"decision": "skill"})
    assertContains(owner.get(reverse("beliefs:reviews"), {"status": "settled"}), "The skill stands")

    api.post(f"/api/v1/reviews/{review.pk}/undo")
    assert [each["skill_id"] for each in listed("reviews")] == [str(skill.insight_id)]


def test_an_operator_reads_but_does_not_decide_and_a_member_does_neither(make_member, challenged):
    operator, url = make_member("operator"), reverse("beliefs:belief", args=[challenged["id"]])
    start = {"domain": "shop", "start": 90}

    assertNotContains(operator.get(url), "This is right")
    assert operator.post(f"{url}/decide", {"decision": "judgement"}).status_code == 403
    assert operator.post(reverse("beliefs:source", args=[Source.objects.first().pk]), start).status_code == 403
    assert make_member("member").get(url).status_code == 403


def test_a_claim_is_added_verified_and_seen_on_an_earlier_date(owner):
    fact = {"domain": "Shop", "question": "Fee", "value": "<i>0</i>"}
    page = owner.post(reverse("beliefs:claim"), {**fact, "source": "Blog", "kind": "publisher"}, follow=True)
    assertContains(page, "Weight")

    assertContains(owner.post(reverse("beliefs:verify"), fact, follow=True), "It was verified.")
    assertContains(owner.get(page.request["PATH_INFO"], {"at": "2001-01-01"}), "Nothing was believed on that date.")
    assertContains(owner.get(reverse("beliefs:list"), {"q": "fee", "at": "never"}), "&lt;i&gt;0&lt;/i&gt;")
    assertContains(owner.post(reverse("beliefs:verify"), {**fact, "domain": "/"}), "Give a path")


def test_an_import_reports_its_bad_rows_and_what_it_assumed(owner, run_jobs):
    file = SimpleUploadedFile("a.csv", b"source,question,value,date\nAtlas,Fee,3,03/04/2024\n,Fee,4\n")
    owner.post(reverse("beliefs:import"), {"domain": "shop", "file": file})
    run_jobs()
    page = owner.get(reverse("beliefs:import"))

    for text in ("1 new claim", "This row names no source.", "read with the day first"):
        assertContains(page, text)


def test_a_source_gets_a_start_shows_its_course_and_is_removed(owner, challenged):
    url = reverse("beliefs:source", args=[Source.objects.get(name="Handbook").pk])
    page = owner.post(url, {"domain": "shop", "start": 77}, follow=True)
    assertContains(page, '<td class="number">77%</td>')
    assertContains(page, "Authority over time")

    assertContains(owner.post(f"{url}/remove", follow=True), "1 claim withdrawn")
    assertContains(owner.get(url), "This source was removed")
    assertContains(owner.get(reverse("events:activity")), url)


def test_lists_cost_no_more_queries_as_they_grow(owner, api, upload, verify, count_queries):
    def grow(numbers):
        upload("source,question,value\n" + "".join(f"old{each},q{each},yes\n" for each in numbers))
        verify({f"q{each}": "yes" for each in numbers})
        upload("source,question,value\n" + "".join(f"new{each},q{each},no\n" for each in numbers))
        routes = [(client, f"{root}/{name}") for client, root in doors for name in ("beliefs", "reviews", "sources")]
        api.get("/api/v1/beliefs")
        return [count_queries(lambda client=client, url=url: client.get(url)) for client, url in routes]

    doors = [(owner, ""), (api, "/api/v1")]
    assert grow(range(1)) == grow(range(1, 4))
