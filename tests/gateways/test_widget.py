import re
import time
from pathlib import Path

import jwt
import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.test import Client
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from avatars.chat import doors
from avatars.chat.models import Conversation, Message
from avatars.chat.posting import message_post
from avatars.gateways.widget import visits
from avatars.gateways.widget.colours import DARK_SURFACE, WHITE, contrast, palette_of
from avatars.profiles.models import Avatar
from brainhub.tenants.models import Tenant

SHOP = "https://shop.example.com"
QUESTION = "When does the ferry leave?"


@pytest.fixture
def configure(api, avatar):
    return lambda **fields: api.patch(f"/api/v1/avatars/{avatar.pk}/widget", fields)


@pytest.fixture
def secret(api, avatar, configure):
    """Of a widget that is on."""
    Avatar.objects.update(visibility="public")
    assert configure(enabled=True, origins=[SHOP]).status_code == 200
    return api.post(f"/api/v1/avatars/{avatar.pk}/widget/secret").json()["secret"]


@pytest.fixture
def begin(avatar, secret):
    def begin(origin=SHOP, address="192.0.2.1", language="en", **sent):
        path = f"/w/{avatar.pk}/visits?language={language}"
        return browser().post(path, sent, headers={"Origin": origin}, REMOTE_ADDR=address)

    return begin


@pytest.fixture
def identity_for(secret, monkeypatch):
    """The manual's own snippet."""
    monkeypatch.setenv("BRAINHUB_WIDGET_SECRET", secret)
    manual, names = (Path(__file__).parents[2] / "docs/widget.md").read_text(), {}
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], names)
    return names["identity_for"]


def browser():
    """One that keeps no cookie."""
    return Client(enforce_csrf_checks=True)


def test_settings_are_tidied_and_bad_ones_are_refused(configure, avatar, make_api):
    assert configure().json()["script_tag"] is None
    saved = configure(enabled=True, origins=["HTTPS://Shop.Example.com:443/", SHOP, "http://例子.cn:81"]).json()
    assert saved["origins"] == [SHOP, "http://xn--fsqu00a.cn:81"]
    assert f'data-avatar="{avatar.pk}"' in saved["script_tag"]

    for origin in ("*", "example.com", "https://*.example.com", f"{SHOP}/help", "https://a;b", "http://a:b", "null"):
        assert "is not an origin" in configure(origins=[origin]).json()["error"]["message"]
    for bad in ({"origins": []}, {"colour": "red"}, {"theme": "neon"}, {"requires_identity": True}):
        assert configure(**bad).status_code == 400
    assert configure().json() == saved
    path = f"/api/v1/avatars/{avatar.pk}/widget"
    assert make_api("read").get(path).status_code == make_api("read").patch(path, {}).status_code == 403
    assert make_api("build", avatar=avatar).post(f"{path}/secret").status_code == 403


def test_the_page_saves_previews_and_shows_the_secret_once(owner, avatar):
    Avatar.objects.update(visibility="members")
    path, form = f"/avatars/{avatar.pk}/widget", {"enabled": "on", "colour": "#FFEE00", "theme": "dark"}
    assert "is not an origin" in owner.post(path, {**form, "origins": "shop"}).text
    secret = owner.post(f"{path}/secret").context["secret"]
    page = owner.post(path, {**form, "origins": f"{SHOP}\r\nhttp://localhost:3000"}, follow=True)

    assert "widget.js" in page.text
    assert secret not in page.text
    preview = page.context["preview"]
    assert "frame-ancestors 'self'" in browser().get(preview)["Content-Security-Policy"]
    assert "autofocus" not in browser().get(preview).text
    assert "--accent-solid: #ffee00" in browser().get(f"{preview}/colours.css").text


def test_only_allowed_origins_may_begin_or_frame_a_visit(begin, avatar):
    for origin in ("https://other.example.com", "http://shop.example.com", f"{SHOP}:8443", "null", ""):
        assert begin(origin).status_code == 403
        assert browser().get(f"/w/{avatar.pk}", headers={"Origin": origin}).status_code == 403
    page = browser().get(begin(language="zh-CN").json()["url"])

    assert re.search("frame-ancestors ([^;]*)", page["Content-Security-Policy"])[1] == SHOP
    assert "X-Frame-Options" not in page
    assert 'lang="zh-hans"' in page.text


def test_a_visit_ends_with_whatever_allowed_it(begin, configure, avatar, make_avatar, api):
    url = begin().json()["url"]

    def statuses():
        return begin().status_code, browser().get(url).status_code

    for model, closed, opened in (
        (Avatar, {"visibility": "draft"}, {"visibility": "members"}),
        (Tenant, {"suspended_at": timezone.now()}, {"suspended_at": None}),
        (Tenant, {"deleted_at": timezone.now()}, {"deleted_at": None}),
    ):
        model.objects.update(**closed)
        assert statuses() == (403, 404)
        model.objects.update(**opened)
    for closed in ({"enabled": False}, {"origins": ["https://other.example.com"]}, {"requires_identity": True}):
        configure(**closed)
        assert statuses() == (403, 404)
        configure(enabled=True, origins=[SHOP], requires_identity=False)
    assert statuses() == (200, 200)

    other = make_avatar("Front desk")
    Avatar.objects.update(visibility="public")
    api.patch(f"/api/v1/avatars/{other.pk}/widget", {"enabled": True, "origins": [SHOP]})
    assert browser().get(url.replace(str(avatar.pk), str(other.pk))).status_code == 404
    assert browser().get(url[:-5]).status_code == 404


def test_a_signed_user_is_the_apis_user_and_nobody_else_reads_their_conversation(begin, identity_for, ask, add_text):
    add_text("The ferry leaves pier 4 at 07:20.")
    answer = ask(QUESTION, user="客户 7")
    ask("I live in Porto Alegre.", user="客户 7", conversation=answer["conversation"])
    own, latest = begin(identity=identity_for("客户 7")).json()["url"].rsplit("/", 1)
    pages = (latest, f"answers/{answer['id']}/citations/1")

    assert latest == answer["conversation"]
    assert all("07:20" in browser().get(f"{own}/{page}").text for page in pages)
    assert "Porto Alegre" in browser().get(f"{own}/memory").text
    assert 'aria-pressed="true"' in browser().post(f"{own}/answers/{answer['id']}/feedback", {"helpful": "true"}).text
    for stranger in (begin(identity=identity_for("客户 8")), begin(visitor="客户 7")):
        url = stranger.json()["url"]
        assert QUESTION not in browser().get(url).text
        assert "Porto Alegre" not in browser().get(f"{url}/memory").text
        assert {browser().get(f"{url}/{page}").status_code for page in pages} == {404}
        assert browser().post(f"{url}/{latest}/delete").status_code == 404
    assert browser().post(f"{own}/{latest}/delete").url == own


def test_bad_tokens_are_refused_and_good_ones_end(begin, secret, identity_for, configure, api, avatar, monkeypatch):
    soon = int(time.time()) + 60
    claims = [{"sub": "a"}, {"exp": soon}, {"sub": "a", "exp": 1}, {"sub": "a", "exp": soon * 1000}]
    claims += [{"sub": name, "exp": soon} for name in ("", " ", "a\0", "\ud800", "a" * 256, ["a"])]
    good = {"sub": 7, "exp": soon}
    tokens = [jwt.encode(each, secret) for each in claims]
    for token in (*tokens, jwt.encode(good, "x" * 32), jwt.encode(good, None, "none"), "乱码"):
        assert begin(identity=token).json()["error"]["code"] == "invalid_identity"

    configure(requires_identity=True)
    assert begin().json()["error"]["code"] == "identity_required"
    url = begin(identity=jwt.encode(good, secret)).json()["url"]
    with monkeypatch.context() as later:
        later.setattr(visits.time, "time", lambda: soon + 1)
        assert browser().get(url).status_code == 404
    assert browser().get(url).status_code == 200
    api.post(f"/api/v1/avatars/{avatar.pk}/widget/secret")
    assert (browser().get(url).status_code, begin(identity=identity_for("a")).status_code) == (404, 403)


def test_an_address_gets_only_so_many_new_visitors(begin, avatar, monkeypatch):
    Tenant.objects.update(visitor_rate=1)
    monkeypatch.setattr(doors, "VISITORS_AN_ADDRESS", 2)
    link, kept = f"/c/{avatar.link_token}", begin(address="2001:db8::1").json()["visitor"]
    assert browser().get(link, REMOTE_ADDR="2001:db8::2").status_code == 200

    for refused in (begin(address="2001:db8::3"), browser().get(link, REMOTE_ADDR="2001:db8::4")):
        assert refused.status_code == 429
        assert 0 < int(refused["Retry-After"]) <= 60
        assert "too many in one minute" in refused.text
    assert begin(address="2001:db8::1", visitor=kept).json()["visitor"] == kept
    assert begin(address="192.0.2.2").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_the_socket_answers_follows_and_limits_without_a_cookie(open_socket, begin, add_text, configure, monkeypatch):
    add_text("The ferry leaves pier 4 at 07:20.")
    urls = [begin().json()["url"] for _ in range(3)]
    Tenant.objects.update(visitor_rate=1)
    monkeypatch.setattr(doors, "VISITORS_AN_ADDRESS", 3)

    async def hear(socket, **sent):
        await socket.send_json_to(sent)
        while (message := await socket.receive_json_from(30))["type"] == "text":
            pass
        return message

    def follow_up():
        message_post(conversation=Conversation.objects.get(), role=Message.Role.FOLLOW_UP, text="Did you catch it?")

    @async_to_sync
    async def talk():
        first, second, third = sockets = [open_socket(f"/ws{url}", browser()) for url in urls]
        for socket in sockets:
            assert (await socket.connect(30))[0]
        answer = await hear(first, question=QUESTION)
        assert f"{urls[0]}/answers/" in answer["html"]
        await sync_to_async(follow_up)()
        assert "Did you catch it?" in (await hear(first, follow=answer["conversation"]))["html"]
        assert "too many" in (await hear(first, question=QUESTION))["text"]

        assert await hear(second, follow=answer["conversation"]) == {"type": "unfollowed"}
        assert "no longer open" in (await hear(second, question="Why?", conversation=answer["conversation"]))["text"]
        assert "too many" in (await hear(third, question=QUESTION))["text"]  # Its first, but the address's fourth.

        await sync_to_async(configure)(enabled=False)
        assert "no longer open" in (await hear(third, question=QUESTION))["text"]
        late = open_socket(f"/ws{urls[0]}", browser())
        assert not (await late.connect(30))[0]
        for socket in (*sockets, late):
            await socket.disconnect()

    talk()


@settings(derandomize=True, deadline=None)
@given(st.binary(min_size=3, max_size=3))
def test_any_colour_stays_readable(channels):
    palette = palette_of(f"#{channels.hex()}")
    pairs = [(palette.on_solid, palette.solid), (palette.on_solid, palette.solid_hover)]
    for tints, surface, text in ((palette.light, WHITE, "#191a20"), (palette.dark, DARK_SURFACE, "#ececf0")):
        pairs += [(tints.accent, surface), (tints.accent, tints.soft), (text, tints.soft)]

    assert min(contrast(*pair) for pair in pairs) >= 4.5
    assert contrast("#767676", WHITE) == pytest.approx(4.54, abs=0.01)
