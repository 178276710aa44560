import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

QUESTION = "How do I stop my brakes squeaking?"
LESSON = "Clean the rotor with alcohol and sand the pads lightly."


def say(page, words):
    page.get_by_label("Your question").fill(words)
    page.keyboard.press("Enter")
    expect(page.locator(".turn[aria-busy]")).to_have_count(0)
    return page.locator(".turn").last


def test_a_conversation_goes_to_the_expert_and_back(page, workspace):
    created = workspace.api.post("/avatars", json={"name": "Bicycle mechanic", "domain": "repair/bicycles"}).json()
    avatar = workspace.api.patch(f"/avatars/{created['id']}", json={"visibility": "public"}).json()
    page.goto("/inbox")
    visitor = page.context.browser.new_page()
    visitor.goto(avatar["public_url"])
    expect(say(visitor, QUESTION)).to_contain_text("I don't know")
    expect(say(visitor, "I want to talk to a human")).to_contain_text("Somebody is there now")

    expect(page.locator("#inbox-count")).to_have_text("1")
    page.get_by_role("link", name=QUESTION).click()
    expect(page.locator("#handoff-summary")).to_contain_text(QUESTION)
    page.get_by_role("button", name="Join").click()
    expect(visitor.locator(".notice")).to_contain_text("talking to a person")

    visitor.reload()
    expect(say(visitor, "They are disc brakes.")).to_have_text("They are disc brakes.")
    expect(page.locator("#thread")).to_contain_text("They are disc brakes.")
    page.get_by_label("Your reply").fill(LESSON)
    page.keyboard.press("Enter")
    expect(visitor.locator(".turn.person")).to_contain_text(LESSON)
    expect(page.get_by_label("Your reply")).to_be_empty()

    page.get_by_role("button", name="Save as a skill").click()
    expect(page.get_by_text("Saved as a skill")).to_be_visible()
    page.get_by_role("button", name="Hand back").click()
    expect(visitor.locator(".notice")).to_contain_text(["talking to a person", "handed the conversation back"])
    expect(visitor.locator(".notice")).to_have_count(2)
    expect(say(visitor, QUESTION)).to_contain_text(LESSON)
