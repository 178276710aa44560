import html
import json
import re
from datetime import date

import pytest
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from brainhub.brain.flows import policy_update
from brainhub.brain.forms import PolicyForm
from brainhub.brain.minds import policy_get
from brainhub.brain.models import Mind, Policy
from brainhub.brain.sharing.transfers import insight_share
from brainhub.web.charts import Series, daily_chart
from tests.brain.conftest import PATCH, PUNCTURE

LISTS = ["overview", "insights", "transfers", "trust", "answers", "policy"]


def url(name, *rows, **query):
    return reverse(f"brain:{name}", args=[row.pk for row in rows], query=query)


@pytest.mark.parametrize("name", ["overview", "insights", "transfers", "trust", "answers"])
def test_an_empty_page_says_what_to_do_next(owner, name):
    assertContains(owner.get(url(name)), 'class="empty"')


def test_members_who_only_chat_are_kept_out(make_member):
    member = make_member("member")

    assert {member.get(url(name)).status_code for name in LISTS} == {403}


def test_every_link_on_the_pages_leads_somewhere(owner, shared, skill, verify, shop):
    verify(1, avatar=shop)
    owner.post(url("run"), {"flow": "dream"})
    pages = [*map(url, LISTS), url("insight", skill), url("transfer", shared)]

    links = {link for page in pages for link in re.findall(r'<a [^>]*href="(/[^"#]*)', owner.get(page).text)}
    # Links that differ only in their day are the same page.
    links = {re.sub(r"day=[\d-]+", f"day={timezone.localdate()}", html.unescape(link)) for link in links}

    assert len(links) > 30
    for link in links:
        assertNotContains(owner.get(link, follow=True), 'class="alert bad" role="alert"', msg_prefix=link)


def test_plotly_is_loaded_on_the_overview_alone(owner, avatar):
    assert [name for name in LISTS if "plotly.min.js" in owner.get(url(name)).text] == ["overview"]


def test_labels_in_a_chart_stay_text():
    figure = daily_chart([date(2026, 1, 1)], [Series('<a href="x">R&D</a>', [1], "series-1")])

    assert json.loads(figure)["data"][0]["name"] == '&lt;a href="x"&gt;R&amp;D&lt;/a&gt;'


def test_more_avatars_and_insights_cost_no_more_queries(
    owner, shared, skill, make_avatar, teach, expert, spread, verify, count_queries
):
    def costs():
        return [count_queries(lambda page=page: owner.get(page)) for page in [*map(url, LISTS), url("insight", skill)]]

    verify(1)
    costs()
    before = costs()
    for topic in ("saddle", "chain", "bell"):
        lesson = teach([f"Which {topic} suits me?"], f"Try each {topic}.", avatar=make_avatar(f"The {topic} fitter"))
        insight_share(actor=expert, insight=lesson)
    spread()
    verify(2)

    assert all(now <= then for now, then in zip(costs(), before, strict=True))


def test_a_flow_shows_its_progress_and_then_its_result(owner, skill, verify, run_jobs):
    verify(6)

    assertContains(owner.post(url("run"), {"flow": "upload"}, headers={"HX-Request": "true"}), "Queued")
    run_jobs()

    assertContains(owner.get(url("now")), "Upload has finished.")


def test_the_last_dream_is_reported(owner, skill, run_jobs):
    assertContains(owner.get(url("overview")), "It has not dreamed yet.")

    owner.post(url("run"), {"flow": "dream"})
    run_jobs()

    assertContains(owner.get(url("figures")), "It found nothing to change.")


def test_an_operator_pauses_the_flows_and_lifts_a_quarantine_but_an_expert_cannot(make_member, avatar):
    operator, expert = make_member("operator"), make_member("expert")
    Mind.objects.filter(pk=avatar.pk).update(quarantined_at=timezone.now())
    assert {expert.post(each).status_code for each in (url("pause"), url("lift", avatar))} == {403}

    assertContains(operator.post(url("pause"), {"paused": "true"}, follow=True), "All flows are paused.")
    assertContains(operator.get(url("trust")), "In quarantine")
    assertNotContains(operator.post(url("lift", avatar), follow=True), "In quarantine")


def test_an_undo_is_previewed_with_the_answers_that_used_it(owner, shared, shop, say):
    answer = say(avatar=shop)

    preview = owner.get(url("transfer-undo", shared))
    assertContains(preview, reverse("chat:answer", args=[answer.pk]))
    assertContains(preview, "falls from 75% to 68%")
    assert say(avatar=shop).text == PATCH

    assertContains(owner.post(url("transfer-undo", shared), {"reason": "Not for shops"}, follow=True), "Not for shops")
    assert say(avatar=shop).experience.status == "unknown"


def test_everything_from_an_avatar_is_undone_from_a_moment_on(owner, shared, avatar, shop, say):
    assertContains(owner.get(url("undo-since", avatar=avatar.pk, since="2999-01-01T00:00Z")), "Nothing to undo")
    assertContains(owner.get(url("undo-since", avatar=avatar.pk, since="soon")), "Enter a valid date/time.")
    address = url("undo-since", avatar=avatar.pk, since="2020-01-01T08:00+08:00")
    assertContains(owner.get(address), "Undo 2 transfers")

    owner.post(address)

    assert (say(avatar=shop).experience.status, say().text) == ("unknown", PATCH)


def test_a_waiting_transfer_is_approved_once(owner, actor, skill, shop, say):
    policy_update(actor=actor, needs_approval=True)
    assertContains(owner.post(url("send", skill), {"to": shop.pk}, follow=True), "Waiting for approval")
    transfer = shop.mind.transfers.get()

    approved = owner.post(url("transfer-approve", transfer), {"next": "//elsewhere.example"})

    assertRedirects(approved, url("transfer", transfer))
    assert say(avatar=shop).text == PATCH
    assertContains(owner.post(url("transfer-decline", transfer), follow=True), "no longer waiting")


def test_the_log_is_filtered_and_says_why_a_transfer_was_refused(owner, shared, skill, make_avatar, teach, send):
    rival = make_avatar("Rival mechanic")
    teach(PUNCTURE, "Never mend it; buy a new wheel.", avatar=rival)
    refused = send(skill, rival)

    page = owner.get(url("transfers", failed_test="conflict"))

    assert list(page.context["page"]) == [refused]
    assertContains(page, "answers the same request differently")
    assert owner.get(url("transfers-csv", status="refused")).text.count("Punctures") == 1
    assertContains(owner.get(url("transfers", since="soon", q="\0")), "Enter a valid date.")


def test_a_recall_is_previewed_and_ends_at_the_drafted_corrections(owner, shared, skill, shop, say):
    say(avatar=shop)
    assertContains(owner.get(url("recall", skill)), "3 copies are removed")

    assertRedirects(owner.post(url("recall", skill), {"correction": "Replace the tube."}), reverse("chat:retractions"))

    assert say().experience.status == "unknown"
    assertContains(owner.get(url("insight", skill)), "Withdrawn from everywhere")
    assertContains(owner.get(url("insights", holder="anyone", show="withdrawn")), "Punctures")


def test_an_insight_is_archived_and_restored_on_its_page(owner, skill, say):
    holding = skill.holdings.get()

    assertContains(owner.post(url("archive", holding), follow=True), ">Restore<")
    assert say().experience.status == "unknown"
    owner.post(url("restore", holding))

    assert say().text == PATCH


def test_a_rule_shows_its_faults_in_place_and_keeps_its_versions(owner, avatar):
    faulty = owner.post(url("rule-new"), {"text": "IF urgent THEN style = brief\nIF THEN"})
    assertContains(faulty, "Line 2, column 4")
    assertContains(faulty, "\nIF THEN</textarea>")

    page = owner.post(url("rule-new"), {"text": "IF urgent THEN style = brief"}, follow=True)
    page = owner.post(url("rule", page.context["insight"]), {"text": "IF urgent THEN style = steps"}, follow=True)

    assertContains(page, "Version 2")
    assertContains(owner.get(url("insights", layer="L4")), "style = steps")


def test_every_threshold_can_be_set_and_a_bad_one_saves_nothing(owner):
    form = PolicyForm(None, instance=Policy())
    values = {field.name: field.value() for _, _, fields in form.sections() for field in fields}
    assert values.keys() == form.fields.keys()

    assertContains(owner.post(url("policy"), {**values, "conflict": 3, "overlap": 0.1}), "Nothing was saved.")
    assert policy_get().overlap == 0.5
    owner.post(url("policy"), {**values, "conflict": 0.2, "needs_approval": True})
    assert (policy_get().conflict, policy_get().needs_approval) == (0.2, True)
