import pytest
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

from benchmarks.accessibility import serious_findings

pytestmark = pytest.mark.browser


def test_an_admin_builds_an_avatar_from_a_pdf_asks_and_opens_the_citation(page, workspace, tmp_path):
    workspace.sign_in_again()
    manual = Canvas(str(tmp_path / "Harbour guide.pdf"))
    for line in ("Tickets are sold at the kiosk by the gate.", "The ferry leaves pier 4 at 07:20."):
        manual.drawString(72, 720, line)
        manual.showPage()
    manual.save()

    page.get_by_role("link", name="Create an avatar").click()
    page.get_by_label("Name").fill("Harbour master")
    page.get_by_label("Domain").fill("travel/ferries")
    page.get_by_role("button", name="Create avatar").click()
    page.wait_for_url("**/documents")
    page.locator("input[type=file]").set_input_files(tmp_path / "Harbour guide.pdf")
    expect(page.get_by_role("row", name="Harbour guide.pdf")).to_contain_text("Ready")
    assert serious_findings(page) == []

    page.get_by_role("link", name="Next: Ask it a question").click()
    page.get_by_label("Your question").fill("When does the ferry leave?")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Harbour guide.pdf p. 2").click()
    expect(page.get_by_role("dialog").locator("mark")).to_have_text("The ferry leaves pier 4 at 07:20.")
    assert serious_findings(page) == []

    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(page.get_by_role("link", name="Next: Publish it")).to_be_visible()
    page.reload()
    page.get_by_text("Why this answer").click()
    expect(page.get_by_text("Searched the documents")).to_be_visible()

    page.goto("/avatars")
    expect(page.get_by_text("3 of 5 steps done")).to_be_visible()
    assert serious_findings(page) == []
