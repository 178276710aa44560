import json

from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from creativity.board.charts import graph_chart, pair_chart
from creativity.models import Attempt, Run
from creativity.runs.services import idea_adopt
from creativity.shapes import Concept, Excerpt, Kind, Map, Pairing, Relation

BOARD = "/ideas"


def test_the_board_shows_kept_ideas_and_filters_them_but_never_a_control(owner, make_idea, make_avatar):
    make_idea("Seal it with wax."), make_idea("Oil it.", flaw="known"), make_idea("A control.", "single")

    def shown(**filters):
        return [card.idea.text for card in owner.get(BOARD, filters).context["cards"]]

    assertContains(owner.get(BOARD), "Wax prevents damp.")
    assert shown() == shown(q="WAX") == shown(q="winter") == ["Seal it with wax."]
    assert shown(show="dropped") == ["Oil it."]
    assert shown(q="control") == shown(q="\0") == shown(avatar=make_avatar().pk) == shown(show="adopted") == []


def test_a_run_is_asked_for_and_cancelled(owner, avatar):
    assertContains(owner.post(BOARD, {"avatar": avatar.pk, "problem": " "}), "required")

    page = owner.post(BOARD, {"avatar": avatar.pk, "problem": "Chains rust"}, follow=True)
    assertContains(page, "Looking for ideas")

    assertContains(owner.post(reverse("creativity:cancel", args=[Run.objects.get().pk]), follow=True), "Cancelled")


def test_a_run_says_why_it_kept_nothing(owner, make_run, make_idea):
    run = make_run(note="Nothing was new.")
    make_idea(run=run, flaw="known", flaw_detail="We wax chains already."), make_idea("A control.", "random", run)

    page = owner.get(reverse("creativity:run", args=[run.pk]))

    for words in ("Nothing was new.", "Known already", "We wax chains already.", "between 0.30 and 0.70", "0.50"):
        assertContains(page, words)
    assertNotContains(page, "A control.")


def test_an_expert_adopts_an_idea_and_undoes_it(owner, make_member, make_idea):
    idea = make_idea()
    adopt, undo = (reverse(f"creativity:{name}", args=[idea.pk]) for name in ("adopt", "roll-back"))

    assert make_member("operator").post(adopt).status_code == 403
    assert owner.post(adopt, {"next": BOARD}).url == f"{BOARD}#idea-{idea.pk}"
    assertContains(owner.get(BOARD, {"show": "adopted"}), "On trial")
    assertContains(owner.post(undo, {"next": "//example.com"}, follow=True), "Rolled back")
    assertNotContains(owner.get(BOARD, {"show": "adopted"}), idea.text)


def test_each_pair_counts_once_by_its_latest_alignment(api, owner, avatar, source, make_collision):
    make_collision(0.2)
    latest = make_collision(0.6, target=source, source=avatar.mind.domain)
    link = reverse("creativity:pair", args=[latest.pk])

    [listed] = api.get("/api/v1/collisions").json()["results"]
    [heat] = json.loads(owner.get(reverse("creativity:collisions")).context["chart"])["data"]

    assert (listed["target"], listed["collision"]) == ("farming/bees", 0.6)
    assert api.get("/api/v1/idea-scores").json()["pairs"] == 1
    assert (heat["z"], heat["customdata"][0][1]) == ([[None, 0.6], [0.6, None]], link)
    assertContains(owner.get(link), "&lt;b&gt;chain")


def test_no_page_asks_more_of_the_database_for_more_rows(
    actor, owner, make_run, make_idea, make_avatar, make_collision, count_queries
):
    run = make_run()
    idea_adopt(actor=actor, idea=make_idea(run=run))
    pages = [
        BOARD,
        reverse("creativity:run", args=[run.pk]),
        *map(reverse, ("creativity:collisions", "creativity:rate")),
    ]

    def counts():
        return [count_queries(lambda page=page: owner.get(page)) for page in pages]

    counts()
    few = counts()
    for name in ("tea", "ferns"):
        domain = make_avatar(name, name).mind.domain
        Attempt.objects.create(run=run, source=domain, collision=make_collision(source=domain))
        idea_adopt(actor=actor, idea=make_idea(f"Use {name}.", run=run))
        make_idea(), make_idea(run=run, flaw="known")

    assert counts() == few


def test_names_stay_text_in_charts_and_an_empty_map_can_be_drawn():
    name = "<a href='x'>oil</a>"
    map = Map("Chains", (Concept(name, name), Concept("rust")), (Relation(name, Kind.PREVENTS, "rust", Excerpt("")),))

    for chart in (graph_chart(map), pair_chart(map, Map("Empty"), [Pairing(name, "wax", 1)])):
        assert "&lt;a href='x'&gt;oil&lt;/a&gt; prevents rust" in chart
        assert "<a" not in chart
    assert not any(trace["x"] for trace in json.loads(graph_chart(Map("Empty")))["data"])
