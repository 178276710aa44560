import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

TEXTS = {
    "Mechanic": "Rust forms on a bicycle chain that is left wet. Oil protects a bicycle chain from rust.",
    "Archivist": "Rust spreads on iron objects in damp air. Silica gel keeps the air dry and slows rust.",
}


def test_an_admin_builds_a_team_watches_a_run_and_downloads_the_piece(page, workspace):
    for name, text in TEXTS.items():
        avatar = workspace.api.post("/avatars", json={"name": name, "domain": name.lower()}).json()["id"]
        workspace.api.post(f"/avatars/{avatar}/documents", json={"title": name, "text": text}).raise_for_status()
        page.goto(f"/avatars/{avatar}/documents")
        expect(page.get_by_role("row", name=name)).to_contain_text("Ready")

    page.get_by_role("link", name="Teams and goals").click()
    page.get_by_role("link", name="New team").click()
    page.get_by_label("Name").fill("Rust desk")
    page.get_by_role("radio", name="Panel").check()
    for name in TEXTS:
        page.get_by_role("checkbox", name=name).check()
    page.get_by_role("button", name="Create team").click()

    page.get_by_role("link", name="New goal").click()
    page.get_by_role("radio", name="Write").check()
    page.get_by_label("Topic or problem").fill("Rust")
    page.get_by_label("Steps").fill("1")
    page.get_by_role("button", name="Start the goal").click()
    expect(page.get_by_text("It has used up its budget.")).to_be_visible()

    # The page is not loaded again from here on, so all that follows arrives live.
    workspace.api.post(f"/goals/{page.url.rpartition('/')[2]}/resume", json={"max_steps": 60}).raise_for_status()
    expect(page.get_by_role("region", name="Result")).to_contain_text("Silica gel")
    expect(page.get_by_role("region", name="Who did what")).to_contain_text("Rust desk")

    with page.expect_download() as download:
        page.get_by_role("link", name="Markdown").click()
    assert download.value.suggested_filename == "rust.md"
    piece = download.value.path().read_text(encoding="utf-8")
    assert "Oil protects a bicycle chain" in piece
    assert "Archivist" in piece
