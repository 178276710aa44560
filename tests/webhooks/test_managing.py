from pytest_django.asserts import assertContains, assertNotContains

from brainhub.webhooks import services
from brainhub.webhooks.models import Delivery, Webhook

API = "/api/v1/webhooks"


def test_a_webhook_is_managed_through_the_api(api, receiver, sweep):
    made = api.post(API, {"url": receiver.url, "kinds": ["handoff"]}).json()
    one = f"{API}/{made['id']}"
    assert made["secret"].startswith("whsec_")
    assert "secret" not in api.get(API).json()["results"][0]

    delivery = api.post(f"{one}/test").json()
    [first] = sweep()
    assert api.post(f"{one}/deliveries/{delivery['id']}/replay").status_code == 202
    [second] = sweep()
    assert (first.body, first.headers["webhook-id"]) == (second.body, second.headers["webhook-id"])
    [logged] = api.get(f"{one}/deliveries", {"status": "delivered"}).json()["results"]
    assert [attempt["http_status"] for attempt in logged["attempts"]] == [204, 204]
    assert api.get(f"{one}/deliveries/{delivery['id']}").json()["event"] == first.event

    rotated = api.post(f"{one}/rotate", {"overlap_hours": 0}).json()
    assert (rotated["secret"] != made["secret"], rotated["old_secret_until"]) == (True, None)
    assert api.patch(one, {"is_on": False}).json()["kinds"] == ["handoff"]
    assert "on first" in api.post(f"{one}/test").json()["error"]["message"]
    assert (api.delete(one).status_code, api.get(one).status_code) == (204, 404)


def test_bad_input_is_refused_with_its_cause(api, receiver, settings, monkeypatch):
    def refusal(**body):
        response = api.post(API, {"url": receiver.url, **body})
        assert response.status_code == 400
        return response.json()["error"]["message"]

    assert "http://" in refusal(url="not-an-address")
    assert "password" in refusal(url=receiver.url.replace("//", "//me:secret@"))
    assert "document.redy" in refusal(kinds=["document.redy"])
    assert refusal(kinds=["\0"]).startswith("kinds")
    monkeypatch.setattr(services, "MAX_WEBHOOKS", 0)
    assert "at most" in refusal()
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = False
    assert "private" in refusal()


def test_only_those_who_manage_the_whole_workspace_get_in(webhook, make_api, avatar, other_tenant):
    for client in (make_api("chat"), make_api("manage", avatar=avatar)):
        assert client.get(API).status_code == 403
        assert client.post(API, {"url": webhook.url}).status_code == 403
        assert client.post(f"{API}/{webhook.pk}/rotate").status_code == 403
    assert make_api(tenant=other_tenant).get(f"{API}/{webhook.pk}/deliveries").status_code == 404


def test_a_webhook_is_managed_on_its_pages(owner, receiver, sweep):
    assertContains(owner.get("/webhooks"), "No webhooks yet")
    fields = {"url": receiver.url, "topics": ["handoff"], "kinds": "document.ready, goal", "is_on": "on"}
    assertContains(owner.post("/webhooks/new", {**fields, "kinds": "nonsense"}), "no event or topic")
    assertContains(owner.post("/webhooks/new", fields), "whsec_")
    one = f"/webhooks/{Webhook.objects.get().pk}"
    assertContains(owner.get("/webhooks"), receiver.url)
    assertContains(owner.get(f"{one}/edit"), "document.ready goal")

    receiver.status = 500
    owner.post(f"{one}/test")
    sweep()
    assertContains(owner.get(one), "HTTP 500")
    assertNotContains(owner.get(one, {"status": "delivered"}), "HTTP 500")
    owner.post(f"{one}/deliveries/{Delivery.objects.get().pk}/replay")
    assert len(sweep()) == 1

    assertContains(owner.post(f"{one}/rotate", {"overlap_hours": 24}), "whsec_")
    assertContains(owner.post(f"{one}/edit", {"url": receiver.url}, follow=True), "Switched off")
    assertContains(owner.post(f"{one}/delete", follow=True), "No webhooks yet")
