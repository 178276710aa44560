"""Two pages in Chromium, which are opened once and never reloaded."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from playwright.async_api import Page, async_playwright

from benchmarks.load.workspaces import Workspace, comes_true

ANSWERS = ".chat-log > [id^=answer-]"


@dataclass(frozen=True, slots=True)
class Pages:
    activity: Page
    chat: Page

    async def show(self, name: str) -> bool:
        return await comes_true(self.activity.locator("#entries", has_text=name).count)

    async def answer(self) -> bool:
        """A question that fails returns to its box, from where a person would send it again."""
        box, before = self.chat.locator("[name=question]"), await self.chat.locator(ANSWERS).count()
        await box.fill("How do I clean the kettle?")

        async def is_answered() -> bool:
            if await box.input_value():
                await box.press("Enter")
            return await self.chat.locator(ANSWERS).count() > before

        return await comes_true(is_answered, every=0.5)


@asynccontextmanager
async def pages_open(url: str, workspace: Workspace) -> AsyncIterator[Pages]:
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=path) as browser:
        context = await browser.new_context(base_url=url, reduced_motion="reduce")
        context.set_default_timeout(120_000)
        name, _, value = workspace.cookie.partition("=")
        await context.add_cookies([{"name": name, "value": value, "url": url}])
        pages = Pages(await context.new_page(), await context.new_page())
        await pages.activity.goto("/activity")
        await pages.chat.goto(f"/avatars/{workspace.avatars[0]}/chat")
        yield pages
