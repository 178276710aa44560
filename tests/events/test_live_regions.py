"""live.js in Chromium, with the test in the place of the server."""

import json

from django.contrib.staticfiles import finders
from playwright.sync_api import expect, sync_playwright

REGION = '<p id="region" hx-get="/region" hx-trigger="live:any from:body" hx-swap="outerHTML">{}</p>'
PAGE = f"""<body>{REGION.format("first")}<div id="live-status" data-position="0"><span hidden></span></div>
<script src="/static/django_htmx/htmx-2.min.js" defer></script><script src="/static/js/live.js" defer></script>"""


def test_a_region_misses_no_event_while_its_refresh_is_slow_or_fails(chromium_path):
    sockets, refreshes = [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium_path).new_page()
        page.route("**/*", lambda route: route.fulfill(body=PAGE, content_type="text/html"))
        page.route(
            "**/static/**", lambda route: route.fulfill(path=finders.find(route.request.url.split("static/")[1]))
        )
        page.route("**/region", lambda route: refreshes.append(route))
        page.route_web_socket("**/ws/live*", lambda socket: sockets.append(socket))
        page.clock.install()
        page.goto("http://brainhub.test/")

        def next_of(arrivals):
            for _ in range(200):
                if arrivals:
                    return arrivals.pop()
                page.clock.run_for(100)
            raise AssertionError("The page asked for nothing more.")

        socket = next_of(sockets)
        socket.send(json.dumps({"type": "event", "position": 1, "kind": "avatar.created"}))
        slow = next_of(refreshes)
        socket.send(json.dumps({"type": "event", "position": 2, "kind": "avatar.created"}))
        page.clock.run_for(2000)
        slow.fulfill(body=REGION.format("second"))
        next_of(refreshes).fulfill(status=503)
        next_of(refreshes).abort()
        next_of(refreshes).fulfill(body=REGION.format("third"))

        expect(page.locator("#region")).to_have_text("third", timeout=30_000)
