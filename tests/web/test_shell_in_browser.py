"""The shell's scripts in Chromium, under a strict content security policy. The server and its socket are stand-ins."""

import json
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders
from django.template import engines
from playwright.sync_api import expect, sync_playwright

pytestmark = pytest.mark.browser

PAGE = """{% extends "base.html" %}{% load ui %}{% block heading %}Documents{% endblock %}{% block content %}
<div hx-get="/region" hx-trigger="live:document from:body delay:200ms, live:reset from:body" id="region">0</div>
<progress data-subject="first" max="100"></progress>
<button hx-post="/broken">Break</button>
<form method="post" action="/delete" data-confirm="It will be gone." data-confirm-label="Yes, delete">
<button>Delete</button></form>
{% endblock %}"""


@pytest.fixture(scope="module")
def chromium(chromium_path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path)


@pytest.fixture
def shell(chromium):
    context = {
        "actor": {"abilities": {"read"}},
        "tenant": {"name": "Workshop"},
        "user": {"email": "owner@example.com"},
        "live_position": 7,
        "csrf_token": "token",
    }
    html = engines["django"].from_string(PAGE).render(context)
    shell = SimpleNamespace(page=chromium.new_page(), requests=[], sockets=[])

    def serve(route):
        path = urlsplit(route.request.url).path
        if path.startswith("/static/"):
            return route.fulfill(path=finders.find(path.removeprefix("/static/")))
        shell.requests.append(path)
        if path == "/":
            policy = {"Content-Security-Policy": "default-src 'self'"}
            return route.fulfill(body=html, content_type="text/html", headers=policy)
        return route.fulfill(status=500 if path == "/broken" else 200, body=str(shell.requests.count(path)))

    shell.page.route("**/*", serve)
    shell.page.route_web_socket("**/ws/live*", lambda socket: shell.sockets.append(socket))
    shell.page.goto("http://brainhub.test/")
    wait_for_socket(shell, 1)
    yield shell
    shell.page.close()


def wait_for_socket(shell, count):
    for _ in range(200):
        if len(shell.sockets) >= count:
            return
        shell.page.wait_for_timeout(50)
    pytest.fail("The page did not connect.")


def send_event(shell, position):
    message = {"type": "event", "position": position, "kind": "document.ready", "subject": "first", "data": {}}
    shell.sockets[-1].send(json.dumps(message))


def test_a_steady_stream_of_events_refreshes_a_region_before_it_ends(shell):
    sent = 0
    while shell.requests.count("/region") < 2 and sent < 300:
        sent += 1
        send_event(shell, 7 + sent)
        shell.page.wait_for_timeout(20)

    assert 2 < sent < 300


def test_a_lost_connection_resumes_after_the_last_event(shell):
    send_event(shell, 8)
    expect(shell.page.locator("#region")).to_have_text("1")

    shell.sockets[0].close()
    wait_for_socket(shell, 2)

    assert [urlsplit(socket.url).query for socket in shell.sockets] == ["after=7", "after=8"]


def test_progress_moves_the_bar_of_its_subject(shell):
    shell.sockets[0].send(json.dumps({"type": "progress", "job": "job", "subject": "first", "progress": 0.4}))

    expect(shell.page.locator("progress")).to_have_attribute("value", "40")


def test_a_failed_request_shows_a_toast(shell):
    shell.page.get_by_role("button", name="Break").click()

    expect(shell.page.get_by_text("That did not work.")).to_be_visible()


def test_a_form_is_sent_only_once_it_is_confirmed(shell):
    shell.page.get_by_role("button", name="Delete").click()
    shell.page.keyboard.press("Escape")
    shell.page.get_by_role("button", name="Delete", exact=True).click()
    shell.page.get_by_role("button", name="Yes, delete").click()
    shell.page.wait_for_url("**/delete")

    assert shell.requests.count("/delete") == 1


def test_on_a_phone_the_sidebar_is_a_drawer_that_the_keyboard_can_work(shell):
    shell.page.set_viewport_size({"width": 375, "height": 700})
    menu = shell.page.get_by_role("button", name="Menu")
    expect(shell.page.locator("#sidebar")).to_be_hidden()

    menu.press("Enter")
    expect(shell.page.locator("#sidebar summary").first).to_be_focused()
    shell.page.keyboard.press("Escape")

    expect(menu).to_be_focused()
    expect(shell.page.locator("#sidebar")).to_be_hidden()
