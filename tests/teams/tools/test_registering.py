from avatars.teams.models import Tool
from avatars.teams.tools.reading import arguments_of
from avatars.teams.tools.selectors import tool_named_in
from brainhub.providers.sealing import unseal


def test_an_admin_keeps_tools_through_the_api_and_never_sees_a_secret(api, make_api, endpoint, settings):
    added = api.post("/api/v1/tools", {"name": "Shop", "url": endpoint.url, "secret": "s3cret"})
    assert (added.status_code, added.json()["has_secret"], added.json()["has_effects"]) == (201, True, True)
    path = f"/api/v1/tools/{added.json()['id']}"
    assert "s3cret" not in added.text + api.get("/api/v1/tools").text + Tool.objects.get().sealed_secret
    assert make_api("chat").get(path).status_code == 403

    assert "Enter it again" in api.patch(path, {"url": endpoint.url + "/new"}).text
    assert api.patch(path, {"description": "Orders parts."}).json()["has_secret"]
    assert not api.patch(path, {"secret": ""}).json()["has_secret"]

    assert "Another tool" in api.post("/api/v1/tools", {"name": "shop", "url": endpoint.url}).text
    assert "whole address" in api.post("/api/v1/tools", {"name": "other", "url": "orders"}).text
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = False
    assert "private" in api.post("/api/v1/tools", {"name": "other", "url": endpoint.url}).text
    assert (api.delete(path).status_code, Tool.objects.count()) == (204, 0)


def test_an_admin_keeps_tools_on_the_page(owner, make_member, endpoint):
    fields = {"name": "Shop", "kind": "http", "url": endpoint.url, "argument": "input"}
    assert "No tools yet" in owner.get("/tools").text
    assert (
        "Need approval"
        in owner.post("/tools/new", {**fields, "has_effects": "on", "secret": "s3cret"}, follow=True).text
    )
    path = f"/tools/{Tool.objects.get().pk}"
    assert "s3cret" not in owner.get(path).text
    assert make_member("member").get(path).status_code == 403

    assert "without a password" in owner.post(path, {**fields, "url": endpoint.url.replace("//", "//a:b@")}).text
    assert "Made without asking" in owner.post(path, fields, follow=True).text
    assert unseal(Tool.objects.get().sealed_secret, url=endpoint.url) == "s3cret"
    assert "No tools yet" in owner.post(f"{path}/remove", follow=True).text


def test_a_task_calls_for_a_tool_by_beginning_with_its_name(tenant):
    for name in ["stock", "stock list", "天气"]:
        Tool.objects.create(name=name)

    for task, name, words in [
        ("Then use the Stock tool to count chains", "stock", "count chains"),
        ("call “stock list”: tyres", "stock list", "tyres"),
        ("用stock查链条", "stock", "查链条"),
        ("请使用天气工具来查北京", "天气", "查北京"),
        ('use stock {"count": NaN}', "stock", '{"count": NaN}'),
    ]:
        assert (tool_named_in(task).name, arguments_of(task, name=name, argument="q")) == (name, {"q": words})
    for task in ["Use stockings", "Do not use stock", "Why use stock?", "不要用天气", "use stock-taking"]:
        assert tool_named_in(task) is None
