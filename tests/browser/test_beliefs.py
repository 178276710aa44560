from urllib.parse import urljoin

import pytest
from django.urls import reverse
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_an_admin_settles_two_disagreeing_documents_and_the_answer_changes(page, workspace, tmp_path):
    avatar = workspace.api.post("/avatars", json={"name": "Shop assistant", "domain": "shop"}).json()["id"]

    def ask():
        page.goto(reverse("chat:member", args=[avatar]))
        page.get_by_label("Your question").fill("Within how many days can parts be returned?")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Why this answer")).to_be_visible()
        return page.locator(".answer .turn-text").inner_text()

    queue = page.context.browser.new_page(storage_state=page.context.storage_state())
    queue.goto(urljoin(page.url, reverse("beliefs:reviews")))
    page.goto(f"/avatars/{avatar}/documents")
    for name, days in (("Terms.txt", 30), ("Leaflet.txt", 14)):
        (tmp_path / name).write_text(f"Parts can be returned within {days} days.")
        page.locator("input[type=file]").set_input_files(tmp_path / name)
        expect(page.get_by_role("row", name=name)).to_contain_text("Ready")
    expect(queue.get_by_role("button", name="This is right")).to_have_count(2)
    queue.close()

    page.goto(reverse("beliefs:reviews"))
    sides = page.get_by_role("button", name="This is right")
    expect(sides).to_have_count(2)
    assert all(words in ask() for words in ("disagree", "30 days", "14 days"))

    page.goto(reverse("beliefs:reviews"))
    page.locator(".side", has_text="14 days").get_by_role("button", name="This is right").click()
    expect(sides).to_have_count(0)

    settled = ask()
    assert "14 days" in settled
    assert "30" not in settled
