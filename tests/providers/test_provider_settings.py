import pytest
from pytest_django.asserts import assertContains, assertNotContains

from brainhub.providers.models import Provider
from brainhub.tenants.actors import Ability, Role

ROUTE, PAGE = "/api/v1/provider", "/language-model"


def test_an_admin_sets_tests_and_removes_a_provider_on_the_page(owner, provider_server, settings):
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = True
    server = provider_server
    assertContains(owner.get(PAGE, {"preset": "DeepSeek"}), 'value="https://api.deepseek.com/v1"')
    owner.post(PAGE, {"url": f"{server.url}/chat/completions", "model": "small", "key": server.key})
    owner.post(PAGE, {"url": server.url, "model": "large", "key": ""})
    server.say("OK")

    page = owner.post(f"{PAGE}/test", follow=True)

    assertContains(page, "The connection works: large replied.")
    assertContains(page, "Testing the connection")
    assertNotContains(page, server.key)
    assert server.headers[0]["authorization"] == f"Bearer {server.key}"
    owner.post(PAGE, {"url": server.url, "model": "large", "forget_key": "on"})
    assert Provider.objects.get().sealed_key == ""
    assertContains(owner.post(f"{PAGE}/remove", follow=True), "No language model is set.")


def test_the_api_does_the_same(api, provider):
    provider.say("OK")
    provider.fail(401, message=f"Incorrect key {provider.key}")

    worked, failed = api.post(f"{ROUTE}/test").json(), api.post(f"{ROUTE}/test").json()

    assert worked["ok"]
    assert failed == {"ok": False, "fault": "key", "detail": "The key was not accepted. Enter it again."}
    shown = {"set_by": "tenant", "url": provider.url, "model": provider.model, "has_key": True, "resting": True}
    assert api.get(ROUTE).json() == shown
    assert api.get(f"{ROUTE}/usage").json()["purposes"] == [
        {"purpose": "test", "calls": 2, "failures": 1, "estimates": 0, "prompt_tokens": 11, "completion_tokens": 7}
    ]
    assert len(api.get(f"{ROUTE}/presets").json()["presets"]) == 6
    assert provider.key not in api.get("/api/v1/journal").text
    assert api.delete(ROUTE).status_code == 204
    assert (api.get(ROUTE).json()["set_by"], api.post(f"{ROUTE}/test").status_code) == (None, 400)


def test_the_key_does_not_follow_to_a_new_address(api, provider):
    moved = {"url": f"{provider.url}/other", "model": "small"}
    assert "Enter the key again" in api.put(ROUTE, moved).json()["error"]["message"]
    assert api.put(ROUTE, {**moved, "key": ""}).json()["has_key"] is False


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("{url}", "This address is private"),
        ("ftp://{host}", "begins with http"),
        ("http://me:secret@{host}", "without a password"),
    ],
)
def test_an_unfit_address_is_refused(api, provider_server, url, words):
    url = url.format(url=provider_server.url, host=f"127.0.0.1:{provider_server.server_port}")
    assert words in api.put(ROUTE, {"url": url, "model": "small"}).json()["error"]["message"]


def test_a_key_that_cannot_be_a_header_is_refused(api, provider):
    assert api.put(ROUTE, {"url": provider.url, "model": "small", "key": "a\nb"}).status_code == 400


def test_only_those_who_manage_this_workspace_see_it(provider, make_api, make_member, other_tenant):
    assert make_member(Role.EXPERT).get(PAGE).status_code == 403
    builder = make_api(Ability.BUILD)
    replies = [builder.get(ROUTE), builder.delete(ROUTE), builder.post(f"{ROUTE}/test"), builder.get(f"{ROUTE}/usage")]
    assert {reply.status_code for reply in replies} == {403}
    assert make_api(tenant=other_tenant).get(ROUTE).json()["set_by"] is None
