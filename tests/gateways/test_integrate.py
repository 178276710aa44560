import html
import json
import re
import subprocess

import httpx
import pytest

from avatars.gateways.integrate.snippets import snippet_list
from avatars.gateways.models import Widget
from avatars.profiles.models import Avatar
from avatars.teams.services import team_create
from brainhub.tenants.models import ApiKey

NOTES = "Oil the chain every 200 kilometres."
NAME = """Mechanic's "shop" $(echo ran) </pre>"""
# Were any of it run or expanded, the stored question would differ.
QUESTION = """How often should I oil the chain? "It's" $(echo ran) `echo ran` ${HOME} {key} \\n </pre> 链条🚲"""


def shown(response):
    found = re.findall(r'<pre id="snippet-([\w-]+)"[^>]*>(.*?)</pre>', response.text, re.S)
    return {name: html.unescape(code) for name, code in found}


def test_one_click_makes_a_key_that_only_chats_with_this_avatar(owner, api, avatar):
    Avatar.objects.update(name=NAME, suggestions=[QUESTION])
    avatar.refresh_from_db()
    page, route = f"/avatars/{avatar.pk}/integrate", f"/api/v1/avatars/{avatar.pk}/snippets"

    made = owner.post(page)

    secret, key = made.context["secret"], ApiKey.objects.get(avatar=avatar)
    assert (key.name, key.scopes, "no-store" in made["Cache-Control"]) == (NAME, ["chat"], True)
    assert shown(made) == {each.name: each.code for each in snippet_list(avatar=avatar, key=secret)}
    assert all(secret in code and "BRAINHUB_KEY" not in code for code in shown(made).values())
    later, listed = owner.get(page), api.get(route).json()
    assert secret not in later.text
    assert all("BRAINHUB_KEY" in code for code in shown(later).values())
    assert shown(later) == {each["name"]: each["code"] for each in listed["snippets"]}
    assert (listed["widget"], "The widget is off" in later.text) == (None, True)


def test_only_managers_make_keys_and_only_insiders_see_the_page(actor, make_member, make_api, avatar):
    team = team_create(actor=actor, name="Desk", pattern="route", members=[avatar.pk])
    expert, page = make_member("expert"), f"/avatars/{team.pk}/integrate"

    assert "Ask an admin" in expert.get(page).text
    assert [expert.post(page).status_code, make_member("member").get(page).status_code] == [403, 403]
    assert make_api("read", "chat").post(f"/api/v1/avatars/{team.pk}/snippets").status_code == 403
    assert not ApiKey.objects.exclude(avatar=None).exists()


def test_the_page_warns_while_the_snippets_have_no_question_of_the_avatars_own(owner, avatar):
    page = f"/avatars/{avatar.pk}/integrate"
    assert "no suggested question yet" in owner.get(page).text
    Avatar.objects.update(suggestions=[QUESTION])
    assert "no suggested question yet" not in owner.get(page).text


def test_the_page_shows_the_widgets_tag_as_text(owner, api, avatar):
    Widget.objects.create(avatar=avatar, enabled=True)
    tag = api.get(f"/api/v1/avatars/{avatar.pk}/snippets").json()["widget"]

    page = owner.get(f"/avatars/{avatar.pk}/integrate")

    assert tag.startswith("<script")
    assert (shown(page)["widget"], tag in page.text) == (tag, False)


@pytest.fixture
def run(capsys, monkeypatch):
    """Gives what a snippet prints."""
    monkeypatch.setenv("no_proxy", "*")

    def run(snippet):
        if snippet["language"] == "python":
            exec(snippet["code"], {})
            return capsys.readouterr().out
        program = {"shell": "sh", "javascript": "node"}[snippet["language"]]
        return subprocess.check_output([program], input=snippet["code"], encoding="utf-8", timeout=120)

    return run


def test_every_snippet_runs_as_it_stands(server, run, monkeypatch):
    headers = {"Authorization": f"Bearer {server.new_key('Integrator')}"}
    with httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, timeout=120, trust_env=False) as api:
        fields = {"name": NAME, "domain": "repair", "suggestions": [QUESTION]}
        path = f"/avatars/{api.post('/avatars', json=fields).raise_for_status().json()['id']}"
        api.post(f"{path}/skills", json={"examples": [QUESTION], "response": NOTES}).raise_for_status()
        made = api.post(f"{path}/snippets").raise_for_status().json()
        programs = 0

        for snippets, variable in ((made, "wrong"), (api.get(f"{path}/snippets").json(), made["api_key"])):
            monkeypatch.setenv("BRAINHUB_KEY", variable)
            for snippet in snippets["snippets"]:
                if snippet["language"] != "json":
                    assert NOTES in run(snippet), snippet["name"]
                    programs += 1
                    continue
                [config] = json.loads(snippet["code"].replace("${BRAINHUB_KEY}", variable))["mcpServers"].values()
                sent = {"Accept": "application/json, text/event-stream", **config["headers"]}
                tools = api.post(config["url"], json={"jsonrpc": "2.0", "id": 1, "method": "tools/list"}, headers=sent)
                assert '"ask"' in tools.raise_for_status().text

        conversations = api.get("/conversations").json()["results"]
        asked = [api.get(f"/conversations/{each['id']}/messages").json()["results"][0] for each in conversations]
        assert [each["text"] for each in asked] == [QUESTION] * programs == [QUESTION] * 14
