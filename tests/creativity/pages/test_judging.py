import json
import re

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from creativity.models import Rating

NEXT, RATINGS, SCORES = "/api/v1/idea-ratings/next", "/api/v1/idea-ratings", "/api/v1/idea-scores"
GOOD, POOR = ({"novelty": mark, "usefulness": 4, "feasibility": 3} for mark in (3, 2))


def rate_all(api, user, marks_for):
    seen = []
    while ballot := api.get(NEXT, {"user": user}).json()["idea"]:
        given = {"ticket": ballot["ticket"], "user": user, **marks_for(ballot["text"])}
        assert api.post(RATINGS, given).status_code == 201
        seen.append(ballot)
    return seen


def test_each_rater_gets_the_kept_ideas_and_the_controls_in_an_order_of_their_own(api, make_run, make_idea):
    run = make_run()
    texts = [make_idea(f"Idea {n}", method, run).text for n, method in enumerate(["collision", "single", "random"] * 4)]
    make_idea("Dropped", run=run, flaw="known")

    first, second = (rate_all(api, user, lambda _: GOOD) for user in ("first", "second"))

    assert sorted(each["text"] for each in first) == sorted(texts)
    assert texts != [each["text"] for each in first] != [each["text"] for each in second]
    assert {each["ticket"] for each in first}.isdisjoint(each["ticket"] for each in second)
    assert set(first[0]) == {"ticket", "problem", "text"}


def test_the_rating_page_is_the_same_whatever_the_method(owner, make_idea):
    idea, pages = make_idea(experiment="Try one chain."), set()
    for method in ("collision", "single", "random"):
        idea.method = method
        idea.save()
        page = owner.get(reverse("creativity:rate")).text
        pages.add(re.sub(r"\w{64}", "", page))  # The CSRF token differs each time.

    assert len(pages) == 1
    assert idea.text in page
    assert not any(clue in page for clue in (str(idea.pk), idea.pk.hex, "bees", "Wax prevents", "Try one"))


def test_a_member_skips_forgets_a_mark_and_rates(owner, make_member, make_idea):
    make_idea("One"), make_idea("Two")
    url = reverse("creativity:rate")
    first = owner.get(url).context["ballot"]
    second = owner.get(url, {"after": first.ticket}).context["ballot"]

    assertContains(owner.post(url, {"ticket": first.ticket, "novelty": 3}), "Give all three marks.")
    assert owner.post(url, {"ticket": first.ticket, **GOOD}, follow=True).context["ballot"] == second != first
    assertContains(owner.post(url, {"ticket": second.ticket, **GOOD}, follow=True), "Nothing left to rate")
    assert make_member("member").get(url).status_code == 403


def test_a_rating_is_checked_final_and_the_raters_own(api, make_idea):
    make_idea()
    given = {"ticket": api.get(NEXT).json()["idea"]["ticket"], **GOOD}

    assert api.post(RATINGS, {**given, "novelty": 6}).status_code == 400
    assert api.post(RATINGS, {**given, "user": "another"}).status_code == 404
    assert [api.post(RATINGS, given).status_code for _ in range(2)] == [201, 201]
    assertContains(api.post(RATINGS, {**given, **POOR}), "already", status_code=400)
    assert Rating.objects.get().novelty == 3


def test_there_is_no_score_until_two_people_have_rated(api, owner, make_idea, count_queries):
    make_idea("Good"), make_idea("Poor"), make_idea("Poor control", "single")
    page = reverse("creativity:scores")

    def marks_for(text):
        return GOOD if text == "Good" else POOR

    assertContains(owner.get(page), "No ratings, no score")
    assert api.get(SCORES).json()["people"]["methods"]["collision"]["share"] is None
    queries = count_queries(lambda: owner.get(page))

    rate_all(api, "first", marks_for)
    alone = api.get(SCORES).json()["people"]["methods"]["collision"]
    assert (alone["share"], alone["kappa"], alone["score"]) == (0.5, None, None)

    rate_all(api, "second", marks_for)
    methods = api.get(SCORES).json()["people"]["methods"]
    assert methods["collision"]["score"] == pytest.approx(0.75)
    assert (methods["single"]["share"], methods["random"]["share"]) == (0, None)
    assertContains(owner.get(page), "0.75")
    assert count_queries(lambda: owner.get(page)) == queries


def test_a_models_ratings_are_marked_and_kept_apart(api, owner, provider, make_idea, run_jobs):
    make_idea("One"), make_idea("Two")
    provider.say(json.dumps(GOOD), json.dumps({**GOOD, "novelty": 9}))

    job = api.post("/api/v1/idea-ratings/model").json()["job"]
    run_jobs()

    assert api.get(f"/api/v1/jobs/{job}").json()["result"] == {"rated": 1, "unusable": 1}
    scores = api.get(SCORES).json()
    assert scores["people"]["methods"]["collision"]["rated"] == 0
    [panel] = scores["models"]
    assert panel["methods"]["collision"]["share"] == 1
    assert api.get(NEXT).json()["left"] == 2
    page = owner.get(reverse("creativity:scores"))
    assertContains(page, panel["model"])
    assertContains(page, "No ratings, no score")


def test_no_model_can_be_asked_where_there_is_none(api, owner):
    assertContains(api.post("/api/v1/idea-ratings/model"), "No language model", status_code=400)
    assertNotContains(owner.get(reverse("creativity:scores")), "Have the model rate")
