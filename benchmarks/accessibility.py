"""Checks one page of every route of the demo with axe, and for sideways overflow and errors in the console.

    uv run python -m benchmarks.accessibility HOME [--language zh-hans] [--width 1280] [--dark] [--shots FOLDER]

It starts the demo in HOME, a folder that it keeps for itself, and adds a webhook, a public link and the like, so that
their pages exist. It looks as the owner and as a visitor. The exit code is 1 if it finds anything.
"""

import os
import re
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import click
import django
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Page, sync_playwright

from benchmarks.crawling import Crawl, routes
from tests.plugins.server import Server

EMAIL, PASSWORD = "admin@example.com", "correct horse battery"
PHONE = 375
MISSING = "/no-such-page"


def serious_findings(page: Page) -> list[str]:
    """What axe calls serious or critical on the page as it stands."""
    # Text that is still fading in has too little contrast.
    page.evaluate("document.getAnimations().forEach(each => each.effect.getTiming().iterations > 1 || each.finish())")
    violations = Axe().run(page, options={"resultTypes": ["violations"], "preload": 0, "iframes": 0}).response
    return [
        f"{found['id']} ({len(found['nodes'])}): {found['nodes'][0]['html'][:160]}"
        for found in violations["violations"]
        if found["impact"] in ("serious", "critical")
    ]


def overflow(page: Page) -> list[str]:
    extra = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    return [f"{extra} px too wide"] if extra > 0 else []


class Inspector:
    """One person's browser, and all that is wrong with what it has shown."""

    def __init__(self, page: Page, shots: Path | None) -> None:
        self.page, self.shots = page, shots
        self.errors: list[str] = []
        self.findings: dict[str, list[str]] = {}
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: self.errors.append(f"script: {error}"))
        # Breaches of the content security policy arrive here too.
        page.on("console", lambda message: message.type == "error" and self.errors.append(f"console: {message.text}"))

    def visit(self, name: str, path: str) -> None:
        self.errors.clear()
        response = self.page.goto(path)
        if path == MISSING and response:
            self.errors[:] = [error for error in self.errors if f"status of {response.status}" not in error]
        if self.page.locator("#swagger-ui").count():
            self.page.locator(".opblock").first.wait_for()
        self.inspect(name)

    def inspect(self, name: str) -> None:
        found = serious_findings(self.page) + overflow(self.page) + self.errors
        self.errors.clear()
        self.findings[name] = found
        if self.shots:
            self.page.screenshot(path=self.shots / f"{re.sub(r'[^a-z0-9]+', '-', name).strip('-')}.png", full_page=True)
        for finding in found:
            click.echo(f"{name}: {finding}")

    def api(self, method: str, path: str, **data: Any) -> Any:
        headers = {"Authorization": f"Bearer {self.key}"}
        url = f"/api/v1{path}"
        return self.page.request.fetch(
            url, method=method, data=data or None, headers=headers, fail_on_status_code=True
        ).json()

    def sign_in(self, setup_link: str | None) -> None:
        page = self.page
        self.visit("setup" if setup_link else "sign-in", setup_link or "/accounts/login/")
        page.fill("[name=email], [name=login]", EMAIL)
        if setup_link and page.locator("[name=workspace]").count():
            page.fill("[name=workspace]", "Workshop")
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url("**/avatars")
        page.goto("/keys/new")
        page.fill("[name=name]", "Accessibility check")
        for scope in page.locator("[name=scopes]").all():
            scope.check()
        page.locator("main .button.primary").click()
        self.key = page.locator(".copy input").first.input_value()
        self.inspect("a new key")

    def ask(self, question: str, within: Any = None) -> None:
        chat = within or self.page
        answers = chat.locator(".turn.answer:not([aria-busy])")
        before = answers.count()
        chat.locator(".chat-composer textarea").fill(question)
        self.page.keyboard.press("Enter")
        answers.nth(before).wait_for()


@contextmanager
def partner_site() -> Iterator[tuple[str, Path]]:
    """A site on loopback for the widget to appear on: its origin and its one page."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "favicon.ico").touch()
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
            threading.Thread(target=site.serve_forever, daemon=True).start()
            yield f"http://127.0.0.1:{site.server_port}", Path(folder) / "index.html"
            site.shutdown()


def furnish(owner: Inspector, origin: str) -> tuple[dict[str, Any], str, str]:
    """Adds what the demo may lack. Gives a public avatar, its widget's script tag and an invitation's link."""
    first = min(owner.api("GET", "/avatars")["results"], key=lambda avatar: avatar["created_at"])
    path = f"/avatars/{first['id']}"
    avatar = owner.api("PATCH", path, visibility="public")
    widget = owner.api("PATCH", f"{path}/widget", enabled=True, origins=[origin])
    if not any(hook["url"].endswith("/accessibility") for hook in owner.api("GET", "/webhooks")["results"]):
        owner.api("POST", "/tools", name="Spares", description="Made up.", url=f"{origin}/tool")
        owner.api("POST", f"{path}/notes", area="private", title="Bolts", text="Check the stem last.")
        owner.api("POST", f"{path}/goals", kind="write", text="How to look after a chain")
        owner.api("POST", f"{path}/ideas", problem="Chains rust in winter.")
        owner.api("POST", "/webhooks", url=f"{origin}/accessibility", is_on=False)
    invitation = owner.api("POST", "/invitations", email="expert@example.com", role="expert")
    return avatar, widget["script_tag"], invitation["link"]


def visit_chat(visitor: Inspector, avatar: dict[str, Any]) -> None:
    visitor.visit("chat, empty", avatar["public_url"])
    visitor.ask(avatar["suggestions"][0])
    visitor.page.locator("[hx-target='#cited']").first.click()
    visitor.page.locator("#cited dialog[open]").wait_for()
    visitor.inspect("chat, a citation")
    visitor.page.keyboard.press("Escape")
    visitor.ask("Remember that I ride a steel touring bike.")
    visitor.ask("I want to talk to a human")


def visit_widget(visitor: Inspector, origin: str, question: str) -> str:
    """Gives the address of its frame."""
    visitor.page.goto(origin)
    launcher = visitor.page.locator(".widget-launcher")
    launcher.wait_for()
    visitor.inspect("widget, closed")
    launcher.click()
    visitor.ask(question, within=visitor.page.frame_locator("iframe"))
    visitor.inspect("widget, open")
    return visitor.page.locator("iframe").get_attribute("src") or ""


def check(server: Server, owner: Inspector, visitor: Inspector, only: str) -> list[str]:
    """Gives the routes that were not reached."""
    owner.sign_in(server.setup_link)
    server.run("host", "grant", EMAIL)
    with partner_site() as (origin, index):
        avatar, script_tag, invitation = furnish(owner, origin)
        head = f'<html lang="{owner.page.locator("html").get_attribute("lang")}"><title>Partner</title>'
        index.write_text(f"<!doctype html>{head}<h1>A made-up shop</h1>{script_tag}", encoding="utf-8")
        visit_chat(visitor, avatar)
        frame = visit_widget(visitor, origin, avatar["suggestions"][0])
    owner.page.goto(f"/avatars/{avatar['id']}/chat")
    owner.ask(avatar["suggestions"][0])

    inside, outside = Crawl(owner.page.request), Crawl(visitor.page.request)
    outside.follow(avatar["public_url"], frame, invitation, "/accounts/login/")
    inside.others |= set(outside.pages)
    inside.follow("/avatars")
    for route in set(routes()) - set(inside.pages):
        inside.probe(route)
    for person, crawl in ((visitor, outside), (owner, inside)):
        person.findings |= {failure: ["server error"] for failure in crawl.failures}
        for route, (_, path) in sorted(crawl.pages.items()):
            if re.search(only, route):
                person.visit(re.sub(r"<\w+:", "<", route), path)
    visitor.visit("not found", MISSING)
    return sorted(set(routes()) - set(inside.pages) - inside.others - outside.others)


@click.command()
@click.argument("home", type=click.Path(file_okay=False, path_type=Path))
@click.option("--language", type=click.Choice(["en", "zh-hans"]), default="en")
@click.option("--width", default=PHONE, show_default=True)
@click.option("--dark", is_flag=True)
@click.option("--only", default="", help="A regular expression: check only the routes that match.")
@click.option("--shots", type=click.Path(file_okay=False, exists=True, path_type=Path), help="Keep screenshots here.")
@click.option("--running", is_flag=True, help="The demo is already up in HOME, and this script has been there before.")
def main(home: Path, language: str, width: int, dark: bool, only: str, shots: Path | None, running: bool) -> None:
    os.environ.update(BRAINHUB_HOME=str(home), DJANGO_SETTINGS_MODULE="brainhub.settings")
    server = Server(home, "--demo", env={"BRAINHUB_ALLOW_PRIVATE_ADDRESSES": "1"})
    with ExitStack() as stack:
        if not running:
            stack.enter_context(server)
        django.setup()
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        new_page = partial(
            browser.new_page,
            base_url=server.installation.served_url,
            locale=language,
            viewport={"width": width, "height": 800},
            color_scheme="dark" if dark else "light",
        )
        owner, visitor = Inspector(new_page(), shots), Inspector(new_page(), shots)
        unreached = check(server, owner, visitor, only)
    findings = owner.findings | visitor.findings
    faulty = [name for name, found in findings.items() if found]
    click.echo("\n".join(["Not reached:", *(f"  {route}" for route in unreached)]))
    click.echo("\n".join([f"{len(findings)} pages checked, {len(faulty)} with findings.", *faulty]))
    raise SystemExit(bool(faulty))


if __name__ == "__main__":
    main()
