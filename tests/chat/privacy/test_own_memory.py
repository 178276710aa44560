import pytest
from django.test import Client

from avatars.chat.models import Conversation
from avatars.chat.services import ask as ask_as
from avatars.memory.models import Episode, Fact, Preferences
from avatars.profiles.publication import avatar_publish
from avatars.profiles.selectors import actor_for_link

ANN = "/api/v1/users/ann"


def test_a_partner_sees_corrects_forgets_and_exports_what_is_remembered(api, ask, make_api):
    for said in ("I keep bees.", "i keep bees", "I live in Paris.", "I moved to Lyon."):
        ask(said, user="ann", time_zone="Asia/Shanghai")
    ask("I live in Oslo.", user="bo")

    home, bees = api.get(f"{ANN}/facts").json()["results"]
    assert (bees["mentioned"], [each["text"] for each in bees["messages"]]) == (2, ["I keep bees.", "i keep bees"])
    assert [each["value"] for each in api.get(f"{ANN}/facts?history=true").json()["results"]] == ["Paris"]
    assert api.patch(f"{ANN}/facts/{home['id']}", {"text": "I live in Nantes."}).json()["value"] == "Nantes"
    assert api.delete(f"/api/v1/users/bo/facts/{home['id']}").status_code == 404
    assert make_api("read").delete(f"{ANN}/facts/{home['id']}").status_code == 403
    assert make_api("chat").get(f"{ANN}/export").status_code == 403

    for message, left in zip(bees["messages"], (2, 1), strict=True):
        assert api.delete(f"{ANN}/episodes/{message['id']}").status_code == 204
        assert len(api.get(f"{ANN}/facts").json()["results"]) == left
    assert "bees" not in str(api.get(f"{ANN}/episodes").json())

    exported = api.get(f"{ANN}/export").json()
    assert (len(exported["conversations"]), exported["preferences"]["time_zone"]) == (4, "Asia/Shanghai")
    assert "Nantes" in str(exported["facts"])
    assert "Oslo" not in str(exported)


@pytest.mark.parametrize("wrong", [{"time_zone": "../etc/passwd"}, {"quiet_from": "22:00"}, {"daily_cap": -1}])
def test_wrong_preferences_change_nothing(api, wrong):
    saved = api.patch(f"{ANN}/preferences", {"follow_ups": True}).json()

    assert api.patch(f"{ANN}/preferences", wrong).status_code == 400
    assert api.get(f"{ANN}/preferences").json() == saved
    assert saved["follow_ups"] is True


@pytest.mark.parametrize("door", ["member", "visitor"])
def test_the_page_shows_and_changes_only_ones_own_memory(door, actor, avatar, make_member, ask):
    avatar_publish(actor=actor, avatar=avatar, visibility="public")
    if door == "member":
        client, url = make_member("member"), f"/avatars/{avatar.pk}/chat"
    else:
        client, url = Client(), f"/c/{avatar.link_token}"
    assert f'href="{url}/memory"' in client.get(url).text
    assert "Nothing is remembered" in client.get(f"{url}/memory").text
    me = getattr(client, "actor", None) or actor_for_link(token=avatar.link_token, visitor=client.session["visitor"])
    ask_as(actor=me, avatar=avatar, question="I live in Lyon.")
    ask("I live in Oslo.", user="bo")
    mine, theirs = Fact.objects.get(value="Lyon"), Fact.objects.get(value="Oslo")

    for show in ("facts", "episodes"):
        page = client.get(f"{url}/memory?show={show}").text
        assert "I live in Lyon." in page
        assert "I live in Oslo." not in page
    assert client.post(f"{url}/memory/facts/{theirs.pk}/forget").status_code == 404
    assert "required" in client.post(f"{url}/memory/facts/{mine.pk}", {"text": " "}, follow=True).text
    assert "Nantes" in client.post(f"{url}/memory/facts/{mine.pk}", {"text": "I live in Nantes."}, follow=True).text
    client.post(f"{url}/memory", {"time_zone": "Europe/Paris", "daily_cap": 1, "direct": "on"})
    assert Preferences.objects.values_list("time_zone", "direct").get() == ("Europe/Paris", True)
    assert client.get(f"{url}/memory/export").json()["facts"][0]["value"] == "Nantes"

    client.post(f"{url}/memory/erase")

    assert (Fact.objects.get(), Conversation.objects.count(), Preferences.objects.count()) == (theirs, 1, 0)
    assert Episode.objects.get().end_user.name == "bo"


def test_an_avatar_can_keep_its_own_memory(api, ask, owner, avatar):
    assert api.patch(f"/api/v1/avatars/{avatar.pk}", {"own_memory": True}).json()["own_memory"] is True
    ask("I live in Lyon.", user="ann")
    assert api.get(f"{ANN}/facts").json()["results"][0]["avatar"] == str(avatar.pk)

    owner.post(f"/avatars/{avatar.pk}", {"name": avatar.name, "domain": "repair/bicycles"})

    assert api.get(f"/api/v1/avatars/{avatar.pk}").json()["own_memory"] is False
