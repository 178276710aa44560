import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

REPLY = "I will hold the ferry for you."


class Page(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(
            f'<!doctype html><meta name="viewport" content="width=device-width">{self.server.html}'.encode()
        )


@pytest.fixture
def sites():
    """Two sites, by a host name that makes Brainhub's cookies a third party's."""
    sites = [ThreadingHTTPServer(("127.0.0.1", 0), Page) for _ in range(2)]
    for site in sites:
        site.origin = f"http://partner.localhost:{site.server_port}"
        threading.Thread(target=site.serve_forever, args=[0.05], daemon=True).start()
    yield sites
    for site in sites:
        site.shutdown()
        site.server_close()


def test_the_widget_works_on_an_allowed_site_and_on_no_other(page, workspace, sites):
    api, (shop, stranger) = workspace.api, sites
    avatar = api.post("/avatars", json={"name": "Ferry desk", "domain": "travel", "visibility": "members"}).json()["id"]
    api.post(f"/avatars/{avatar}/documents", json={"title": "Timetable", "text": "The ferry leaves pier 4 at 07:20."})
    page.goto(f"/avatars/{avatar}/documents")
    expect(page.get_by_role("row", name="Timetable")).to_contain_text("Ready")
    page.get_by_role("link", name="Publish").click()
    page.get_by_role("link", name="Integrate").click()
    page.get_by_role("button", name="Create a chat key").click()
    key = page.get_by_role("textbox", name="API key").input_value()
    expect(page.locator("#snippet-curl", has_text=key)).to_be_visible()
    page.get_by_role("link", name="Set up the widget").click()
    page.get_by_label("Show the widget").check()
    page.get_by_label("Allowed sites").fill(shop.origin)
    page.get_by_label("Colour").fill("#ffcc00")
    page.get_by_role("button", name="Save").click()
    shop.html = stranger.html = page.get_by_label("Script tag").input_value()
    expect(page.frame_locator("iframe").get_by_label("Your question")).to_be_visible()

    visitor = page.context.browser.new_page()
    visitor.goto(shop.origin)
    launcher, chat = visitor.get_by_role("button", name="Chat with Ferry desk"), visitor.frame_locator("iframe")
    expect(launcher).to_have_css("background-color", "rgb(255, 204, 0)")
    visitor.keyboard.press("Tab")
    visitor.keyboard.press("Enter")
    expect(chat.get_by_label("Your question")).to_be_focused()
    visitor.keyboard.type("When does the ferry leave?\n")
    chat.get_by_role("link", name="Timetable").click()
    expect(chat.locator("#quote")).to_contain_text("07:20")
    expect(chat.get_by_role("dialog", name="Timetable").get_by_role("button", name="Close")).to_be_focused()
    visitor.keyboard.press("Escape")
    chat.get_by_role("button", name="Helpful", exact=True).click()
    expect(chat.get_by_role("button", name="Helpful", exact=True)).to_have_attribute("aria-pressed", "true")

    chat.get_by_label("Your question").fill("I want to talk to a human")
    visitor.keyboard.press("Enter")
    expect(chat.locator(".turn.answer:not([aria-busy])")).to_have_count(2)
    [handoff] = api.get("/handoffs").json()["results"]
    api.post(f"/handoffs/{handoff['id']}/replies", json={"text": REPLY})
    expect(chat.locator(".turn.person")).to_contain_text(REPLY)
    visitor.keyboard.press("Escape")
    expect(launcher).to_be_focused()
    assert visitor.context.cookies() == []

    # The same visitor comes back on a phone, to a page in Chinese.
    shop.html += '<html lang="zh-CN">'
    visitor.set_viewport_size({"width": 375, "height": 667})
    visitor.reload()
    visitor.locator(".widget-launcher").click()
    expect(chat.locator(".turn.person")).to_contain_text(REPLY)
    expect(chat.locator("html")).to_have_attribute("lang", "zh-hans")
    assert visitor.locator(".widget-panel").bounding_box() == {"x": 0, "y": 0, "width": 375, "height": 667}
    address = visitor.locator("iframe").get_attribute("src")
    visitor.locator("script").evaluate("tag => tag.dataset.identity = 'forged'")
    expect(visitor.get_by_role("alert")).to_be_visible()
    expect(visitor.locator("iframe")).to_have_count(0)

    with visitor.expect_console_message(lambda message: "not available on this site" in message.text):
        visitor.goto(stranger.origin)
    expect(visitor.locator("brainhub-widget")).to_have_count(0)
    stranger.html = f'<iframe src="{address}"></iframe>'
    with visitor.expect_console_message(lambda message: "frame-ancestors" in message.text):
        visitor.reload()
