import pytest
from django.urls import reverse
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

TEXTS = {
    "repair/bicycles": "Water causes rust. Rust causes chain wear. The chain is part of the drivetrain.",
    "farming/bees": "Damp causes mould. Mould causes comb decay. The comb is part of the hive. Wax prevents damp.",
}


def test_an_expert_asks_for_ideas_rates_one_and_adopts_one(page, workspace):
    for domain, text in TEXTS.items():
        avatar = workspace.api.post("/avatars", json={"name": domain, "domain": domain}).json()["id"]
        workspace.api.post(f"/avatars/{avatar}/documents", json={"title": "Notes", "text": text}).raise_for_status()
        page.goto(f"/avatars/{avatar}/documents")
        expect(page.get_by_role("row", name="Notes")).to_contain_text("Ready")

    page.get_by_role("link", name="Ideas").click()
    page.locator(".ask").get_by_label("Avatar").select_option(label="repair/bicycles")
    page.get_by_label("Problem").fill("How can we stop rust on the chain?")
    page.get_by_role("button", name="Find ideas").click()
    expect(page.get_by_role("status").filter(has_text="Done")).to_be_visible()
    idea = page.get_by_role("article").filter(has_text="Wax prevents damp.").first

    idea.get_by_role("button", name="Adopt").click()
    expect(idea).to_contain_text("On trial")

    page.goto(reverse("creativity:collisions"))
    cell = page.locator(".heatmap-label text", has_text="0.").first.bounding_box()
    page.mouse.click(cell["x"], cell["y"], delay=100)
    expect(page.locator(".graph").get_by_text("hive")).to_be_visible()

    page.goto(reverse("creativity:rate"))
    left = int(page.get_by_text("left to rate").inner_text().split()[0])
    page.keyboard.type("434\n")
    expect(page.get_by_text(f"{left - 1} left to rate")).to_be_visible()
    page.get_by_role("link", name="Scores").click()
    expect(page.get_by_role("table")).to_contain_text("1 / 1")
