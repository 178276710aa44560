import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

QUESTION = "How do I stop my brakes squeaking?"
LESSON = "Clean the rotor with alcohol and sand the pads lightly."
WATCH_SPARKS = """() => {
    window.sparks = [];
    const added = (changes) => changes.flatMap((change) => [...change.addedNodes]);
    const note = (changes) => sparks.push(...added(changes).map((spark) => spark.dataset.flow));
    new MutationObserver(note).observe(document.getElementById("sparks"), { childList: true });
}"""


def ask(page, avatar_id):
    page.goto(f"/avatars/{avatar_id}/chat")
    page.get_by_label("Your question").fill(QUESTION)
    page.keyboard.press("Enter")
    return page.locator(".turn.answer").last


def test_a_correction_is_shared_arrives_live_and_is_undone(page, workspace):
    mechanic, desk = (
        workspace.api.post("/avatars", json={"name": name, "domain": "repair/bicycles"}).json()["id"]
        for name in ("Bicycle mechanic", "Front desk")
    )
    expect(ask(page, mechanic)).to_contain_text("I don't know")
    page.get_by_role("button", name="Not helpful").click()
    page.get_by_label("What should the answer have been?").fill(LESSON)
    page.get_by_role("button", name="Send correction").click()
    expect(page.get_by_text("Your correction")).to_be_visible()

    # The brain stays open in this window, and is never reloaded, while the expert works in another.
    page.goto("/brain")
    expect(page.locator(".chart .legend")).to_have_count(2)
    expect(page.get_by_text("Nothing has been shared yet")).to_be_visible()
    assert workspace.api.post(f"/avatars/{desk}/ask", json={"question": QUESTION}).json()["status"] == "unknown"
    expect(page.get_by_role("img", name="Where answers came from").locator(".ytick").last).to_have_text("2")
    page.evaluate(WATCH_SPARKS)
    other = page.context.browser.new_page(storage_state=page.context.storage_state())
    other.goto(page.url.replace("/brain", f"/avatars/{mechanic}/skills"))
    other.get_by_role("button", name="Share now").click()

    expect(page.locator(f"#node-{desk}")).to_have_attribute("data-flow", "arrived")
    expect(page.locator("#flow-announcer")).to_contain_text("Front desk received a lesson.")
    assert page.evaluate("sparks") == ["arrived", "arrived"]  # Up to the brain, and on to the desk.
    arrival = page.locator("#feed li", has_text="Front desk")
    expect(arrival).to_contain_text("On trial")
    transfer = arrival.get_by_role("link").get_attribute("href")

    expect(ask(page, desk)).to_contain_text(LESSON)

    page.goto(transfer)
    page.get_by_role("link", name="Undo…").click()
    expect(page.locator("#used")).to_contain_text(QUESTION)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Undone by hand")).to_be_visible()

    expect(ask(page, desk)).to_contain_text("I don't know")
    expect(ask(page, mechanic)).to_contain_text(LESSON)

    # Only a person can bring it back.
    page.goto(transfer)
    page.get_by_role("link", name=QUESTION).first.click()
    page.get_by_role("button", name="Send to an avatar").click()
    page.get_by_label("Receiver").select_option(label="Front desk")
    page.get_by_role("button", name="Send", exact=True).click()
    expect(page.get_by_role("link", name="Undo…")).to_be_visible()
