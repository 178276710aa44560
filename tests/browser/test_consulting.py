import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

RULES = "IF temperature >= 38.5 THEN fever\nIF fever AND cough THEN conclusion = flu"
CASES = "temperature,cough,sneezing,conclusion,treatment\n" + "".join(
    f"39.{n},yes,no,flu,bed rest\n36.{n},yes,yes,cold,tea\n36.{n},no,yes,allergy,antihistamine\n" for n in range(6)
)


def test_an_expert_writes_rules_uploads_cases_consults_to_the_end_and_signs_off(page, workspace, tmp_path):
    avatar = workspace.api.post("/avatars", json={"name": "Clinic", "domain": "medicine"}).json()["id"]
    (tmp_path / "cases.csv").write_text(CASES)

    page.goto(f"/avatars/{avatar}/documents")
    page.get_by_role("link", name="Rules and cases").click()
    page.get_by_role("textbox", name="Rules").fill("IF temperature >= high THEN fever")
    expect(page.get_by_text("Line 1, column 19")).to_be_visible()
    page.get_by_role("textbox", name="Rules").fill(RULES)
    page.get_by_role("button", name="Save").click()
    page.get_by_label("Describe a case").fill("A cough, and a temperature of 39")
    expect(page.locator("#trial-result")).to_contain_text("flu")

    page.get_by_role("link", name="Cases", exact=True).click()
    page.locator("#add-cases input[type=file]").set_input_files(tmp_path / "cases.csv")
    page.get_by_role("button", name="Upload the sheet").click()
    page.get_by_role("link", name="Model", exact=True).click()
    expect(page.get_by_role("img", name="Learning curve").first.locator("svg").first).to_be_visible(timeout=60_000)

    page.get_by_role("link", name="Chat").click()
    page.get_by_label("Your question").fill("I have a cough.")
    page.keyboard.press("Enter")
    replies = {"temperature": "36.4", "sneezing": "yes"}
    answers = page.locator(".answer[id]")
    for turn in range(len(replies) + 1):
        question = answers.nth(turn).locator(".turn-text").inner_text()
        if not question.endswith("?"):
            break
        page.get_by_label("Your question").fill(next(reply for name, reply in replies.items() if name in question))
        page.keyboard.press("Enter")
    expect(answers.last).to_contain_text("Conclusion: cold")
    expect(answers.last.locator(".turn-text")).not_to_contain_text("tea")

    [waiting] = workspace.api.get(f"/avatars/{avatar}/consultations").json()["results"]
    workspace.api.post(f"/consultations/{waiting['id']}/confirm").raise_for_status()
    expect(page.locator(".turn.expert")).to_contain_text("Treatment: tea")
