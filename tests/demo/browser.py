"""Driving the demo's page as a person would."""

import os
import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from tests.club import parse

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PATIENCE = 30_000

needs_browser = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium or Chrome on the path"
)

expect.set_options(timeout=PATIENCE)


class Page:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list > [data-message-id]")

    async def _settled(self, act):
        async with self.page.expect_response(lambda r: r.request.method == "POST" and "action" in r.url):
            await act()
        await self.page.wait_for_function(
            "() => window.simcordPreview.ready && !window.simcordPreview.pendingAction"
        )

    async def become(self, name):
        picker = self.page.locator("#viewer-picker")
        value = await picker.locator("option", has_text=name).get_attribute("value")
        if value != await picker.input_value():
            await self._settled(lambda: picker.select_option(value))

    async def type(self, line):
        """Run a command. Returns the message that answers it."""
        command, options = parse(line)
        page, last = self.page, await self.messages.last.get_attribute("data-message-id")
        await page.locator("#channel-composer-input").fill(command)
        await page.locator(f'[data-entry-key]:has(:text-is("{command}"))').first.click()
        for option, value in options.items():
            field = page.locator(f'.command-option-input[data-option="{option}"]')
            if not await field.count():
                await page.locator(".command-ghost").click()
                await page.get_by_role("option").filter(has=page.get_by_text(option, exact=True)).click()
            await field.fill(str(value))
            if await field.get_attribute("role") == "combobox":
                await page.get_by_role("option").filter(has_text=str(value)).first.click()
        await page.wait_for_function("() => !window.simcordPreview.pendingAction")
        await page.locator("#send-message").click()
        await expect(self.messages.last).not_to_have_attribute("data-message-id", last)
        return await self.newest()

    async def newest(self):
        return self.message(await self.messages.last.get_attribute("data-message-id"))

    def message(self, id):
        return self.page.locator(f'#channel-message-list > [data-message-id="{id}"]')

    async def press(self, message, label):
        await self._settled(message.get_by_role("button", name=re.compile(f"^{label}")).click)

    async def pick(self, message, prompt, labels):
        """A menu that takes several picks is closed with one more tap."""
        await message.locator(".preview-select", has_text=prompt).locator(".select-trigger").first.click()
        listed, apply = self.page.get_by_role("listbox"), self.page.locator(".select-apply")
        await expect(listed).to_be_visible()
        taps = [listed.get_by_text(label, exact=True).first for label in labels]
        *others, last = [*taps, apply] if await apply.count() else taps
        for tap in others:
            await tap.click()
        await self._settled(last.click)


@asynccontextmanager
async def browse(url, width=1100, height=900):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        page = await browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(PATIENCE)
        await page.goto(url)
        driver = Page(page)
        await expect(driver.messages.first).to_be_visible()
        yield driver
        await browser.close()
