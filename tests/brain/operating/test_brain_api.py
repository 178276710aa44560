import csv
import io
from uuid import uuid4

import pytest
from django.utils import timezone

from brainhub.brain.models import Mind
from tests.brain.conftest import PATCH, PUNCTURE

API = "/api/v1"


def results(api, path, **query):
    return api.get(API + path, query).json()["results"]


def test_a_transfer_is_made_listed_and_rolled_back_with_an_empty_body(api, skill, shop, ask):
    made = api.post(f"{API}/transfers", {"insight": skill.pk, "to": shop.pk})
    transfer, answer = made.json(), ask(PUNCTURE[0], shop)
    assert (made.status_code, transfer["status"], answer["text"]) == (201, "on_trial", PATCH)
    assert (transfer["insight"], transfer["to"]) == (str(skill.pk), str(shop.pk))
    assert any("Conflict" in reason for reason in transfer["reasons"])
    assert api.get(f"{API}/transfers/{transfer['id']}/rollback").json()["answers"] == [answer["id"]]

    for _ in range(2):
        assert api.generic("POST", f"{API}/transfers/{transfer['id']}/rollback").status_code == 200

    assert [each["status"] for each in results(api, "/transfers", to=shop.pk)] == ["rolled_back"]
    assert ask(PUNCTURE[0], shop)["status"] == "unknown"


def test_uploads_are_listed_only_when_asked_for(api, shared):
    def flows(**query):
        return sorted(each["flow"] for each in results(api, "/transfers", **query))

    assert (flows(), flows(flow="upload"), flows(flow="all")) == (["transfer"], ["upload"], ["transfer", "upload"])


def test_a_flow_is_a_job_that_fills_the_brain(api, skill, verify, run_jobs):
    verify(6)
    assert results(api, "/brain/insights") == []

    started = api.post(f"{API}/brain/flows", {"flow": "upload"})
    run_jobs()

    assert started.status_code == 202
    assert api.get(f"{API}/jobs/{started.json()['job']}").json()["status"] == "done"
    [held] = results(api, "/brain/insights", layer="L2")
    assert (held["id"], held["name"], held["status"]) == (str(skill.pk), "Punctures", "active")
    assert results(api, "/brain/insights", layer="L4") == []


def test_bad_input_names_its_cause(api, skill, shop):
    refusals = {
        "flow": api.post(f"{API}/brain/flows", {"flow": "nap"}),
        "to": api.post(f"{API}/transfers", {"insight": skill.pk}),
        "layer": api.get(f"{API}/brain/insights?layer=L9"),
        "q": api.get(f"{API}/transfers?q=%00"),
        "conflict": api.patch(f"{API}/brain/policy", {"conflict": 2}),
        "overlap": api.patch(f"{API}/brain/policy", {"overlap": "nan"}),
        "text: Line 2, column": api.post(f"{API}/brain/rules", {"text": "\nIF THEN"}),
    }

    for cause, response in refusals.items():
        assert response.status_code == 400
        assert response.json()["error"]["message"].startswith(cause)
    assert api.post(f"{API}/transfers", {"insight": skill.pk, "to": "nobody"}).status_code == 404
    assert api.post(f"{API}/brain/flows", {"flow": "transfer", "avatar": uuid4()}).status_code == 404


def test_with_approval_a_transfer_waits_until_it_is_approved_or_declined(api, skill, shop, make_avatar, ask):
    api.patch(f"{API}/brain/policy", {"needs_approval": True})
    desk = make_avatar("Front desk")
    first, second = (api.post(f"{API}/transfers", {"insight": skill.pk, "to": to.pk}).json() for to in (shop, desk))
    assert (first["status"], ask(PUNCTURE[0], shop)["status"]) == ("pending", "unknown")

    api.post(f"{API}/transfers/{first['id']}/approve")
    declined = api.post(f"{API}/transfers/{second['id']}/decline", {"reason": "Not its job."}).json()

    assert (ask(PUNCTURE[0], shop)["text"], ask(PUNCTURE[0], desk)["status"]) == (PATCH, "unknown")
    assert (declined["ending"], declined["ending_note"]) == ("declined", "Not its job.")


def test_a_key_for_one_avatar_sees_nothing_of_the_others(make_api, shared, skill, shop, avatar, make_avatar, send):
    elsewhere = send(skill, make_avatar("Front desk"))
    bound = make_api("read", "operate", avatar=shop)
    wide = ["", "/health", "/growth", "/answers", "/insights", "/policy"]
    closed = [f"/brain{each}" for each in wide] + [f"/insights/{skill.pk}{each}" for each in ("", "/tree", "/recall")]
    closed += ["/transfers/export", f"/transfers/{shared.pk}/rollback", f"/transfers?sender={avatar.pk}"]

    listed = bound.get(f"{API}/transfers?flow=all")

    assert [each["id"] for each in listed.json()["results"]] == [str(shared.pk)]
    assert str(avatar.pk) not in listed.text
    assert [each["id"] for each in results(bound, "/brain/avatars")] == [str(shop.pk)]
    assert bound.get(f"{API}/transfers/{elsewhere.pk}").status_code == 404
    assert {bound.get(API + path).status_code for path in closed} == {403}


@pytest.mark.parametrize(("scope", "reads", "undoes"), [("chat", 403, 403), ("read", 200, 403), ("operate", 200, 200)])
def test_reading_and_undoing_need_their_scopes(make_api, shared, scope, reads, undoes):
    api = make_api(scope)

    assert {api.get(API + path).status_code for path in ("/brain", "/brain/insights", "/transfers")} == {reads}
    assert api.post(f"{API}/transfers/{shared.pk}/rollback").status_code == undoes


def test_the_tree_leads_back_to_the_answer_that_was_corrected(api, say, rate, teach):
    answer = say()
    rate(answer, correction=PATCH)
    [learned] = results(api, "/brain/insights", holder="anyone")
    dependant = teach(["How do I change a wheel?"], "Mend the tyre, then refit it.")
    dependant.inputs.create(source_id=learned["id"], kind="needs")

    [branch] = api.get(f"{API}/insights/{dependant.pk}/tree").json()["branches"]

    assert (branch["id"], branch["relation"]) == (learned["id"], "needs")
    assert [each["answer"] for each in branch["examples"]] == [str(answer.pk)]


def test_an_insight_is_archived_restored_and_recalled(api, shared, skill, shop, ask):
    route = f"{API}/insights/{skill.pk}"

    api.post(f"{route}/archive", {"holder": shop.pk})
    assert (ask(PUNCTURE[0], shop)["status"], ask(PUNCTURE[0])["text"]) == ("unknown", PATCH)
    api.post(f"{route}/restore", {"holder": shop.pk})
    assert ask(PUNCTURE[0], shop)["text"] == PATCH
    assert api.patch(route, {"important": False}).json()["important"] is False
    assert len(api.get(route).json()["holders"]) == len(api.get(f"{route}/recall").json()["removed"]) == 3

    assert api.post(f"{route}/recall").json() == {"answer_count": 2}
    assert api.get(route).json()["holders"] == []


def test_everything_from_an_avatar_is_undone_and_its_quarantine_lifted(api, shared, avatar):
    route, since = f"{API}/brain/avatars/{avatar.pk}", {"since": "2020-01-01T00:00Z"}
    assert len(api.get(f"{route}/rollback", since).json()["removed"]) == 2

    assert [each["status"] for each in api.post(f"{route}/rollback", since).json()["results"]] == ["rolled_back"] * 2

    Mind.objects.filter(pk=avatar.pk).update(quarantined_at=timezone.now())
    assert api.get(f"{API}/brain").json()["quarantined"] == 1
    api.delete(f"{route}/quarantine")
    assert api.get(f"{API}/brain").json()["quarantined"] == 0


def test_the_csv_keeps_formulas_and_chinese_as_text(api, teach, send, shop):
    send(teach(name="=SUM(A1)", response="先找到破洞,\n再补胎。"), shop)

    download = api.get(f"{API}/transfers/export")

    [row] = csv.DictReader(io.StringIO(download.content.decode("utf-8-sig")))
    assert (row["Insight"], row["After"], row["Receiver"]) == ("'=SUM(A1)", "先找到破洞,\n再补胎。", "Shop assistant")
