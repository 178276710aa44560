"""Chromium against a real `brainhub up`."""

from types import SimpleNamespace
from uuid import uuid4

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

PASSWORD = "correct horse battery"

expect.set_options(timeout=30_000)


@pytest.fixture
def page(chromium_path, server):
    """A page that fails the test on any script error or breach of the content security policy."""
    with sync_playwright() as playwright:
        page, errors = playwright.chromium.launch(executable_path=chromium_path).new_page(base_url=server.url), []
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        yield page
    assert errors == []


@pytest.fixture
def workspace(page, server):
    """A new tenant, whose admin has signed in on `page`."""
    email, headers = f"{uuid4().hex}@example.com", {"Authorization": f"Bearer {server.new_key()}"}
    api = httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, trust_env=False, timeout=60)
    page.goto(api.post("/invitations", json={"email": email, "role": "admin"}).json()["link"])
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url("**/avatars")

    def sign_in_again():
        page.goto("about:blank")  # Or the live socket would be refused, and say so in the console.
        page.context.clear_cookies()
        page.goto("/")
        page.get_by_label("E-mail address").fill(email)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url("**/avatars")

    yield SimpleNamespace(api=api, sign_in_again=sign_in_again)
    api.close()
