import pytest
from django.utils import timezone


def test_a_review_shows_both_sides_and_is_settled_and_undone(api, challenged, listed):
    (review,) = listed("reviews", domain="Shop")
    url, then = f"/api/v1/reviews/{review['id']}", timezone.now().isoformat()
    sides = [(side["value"], side["held"], side["claims"][0]["source"]["name"]) for side in review["sides"]]
    assert (review["kind"], sides) == ("challenge", [("30 days", True, "Handbook"), ("14 days", False, "Leaflet")])

    settled = api.post(f"{url}/decide", {"decision": "true", "values": "14 days"}).json()
    assert (settled["status"], settled["belief"]["value"]) == ("settled", "14 days")
    assert (listed("reviews"), len(listed("reviews", status="settled"))) == ([], 1)
    assert api.post(f"{url}/decide", {"decision": "judgement"}).status_code == 400
    earlier = api.get(f"/api/v1/beliefs/{challenged['id']}", {"at": then}).json()
    assert [each["status"] for each in earlier["claims"]] == ["active", "challenge"]

    assert api.post(f"{url}/undo").status_code == 204
    assert [each["belief"]["value"] for each in listed("reviews")] == ["30 days"]


@pytest.mark.parametrize("body", [{"decision": "true"}, {"decision": "changed", "values": []}, {"decision": "skill"}])
def test_a_decision_that_does_not_fit_changes_nothing(api, challenged, listed, body):
    assert api.post(f"/api/v1/beliefs/{challenged['id']}/decide", body).status_code == 400
    assert len(listed("reviews")) == 1


def test_a_belief_is_decided_without_a_review_by_those_who_may(api, make_api, claim):
    url = f"/api/v1/beliefs/{claim('Blog', 'Colours', 'red')['id']}/decide"
    body = {"decision": "true", "values": ["red", "blue"]}

    assert make_api("read").post(url, body).status_code == 403
    assert sorted(api.post(url, body).json()["belief"]["values"]) == ["blue", "red"]
