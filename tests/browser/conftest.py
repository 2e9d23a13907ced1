"""Real Chromium, at a real server. What its console complains of fails the test."""

import pytest
from playwright.sync_api import sync_playwright

from tests.support.chromium import CHROMIUM
from tests.support.real import PATIENCE

# The middle of the first cell whose tile has these fields, as the page itself has drawn it.
_POINT_OF = """async (wanted) => {
  const { board } = await import("/static/main.js");
  const has = (tile) => Object.entries(wanted).every(([name, value]) => tile[name] === value);
  const cell = wanted.cell ?? board.tiles.findIndex(has);
  return cell < 0 ? null : board.pointOf(cell);
}"""


class Tab:
    def __init__(self, page):
        self.page, self.is_phone = page, page.evaluate("navigator.maxTouchPoints > 0")
        self._fingers = page.context.new_cdp_session(page)

    def expect(self, words):
        self.page.get_by_text(words).filter(visible=True).first.wait_for()
        return self

    def press(self, name):
        button = self.page.get_by_role("button", name=name).first
        (button.tap if self.is_phone else button.click)()
        return self

    def point(self, **tile):
        for _ in range(PATIENCE * 20):
            if found := self.page.evaluate(_POINT_OF, tile):
                return found
            self.page.wait_for_timeout(50)
        raise AssertionError(f"never saw {tile}")

    def tap(self, off=0, **tile):
        x, y = self.point(**tile)
        (self.page.touchscreen.tap if self.is_phone else self.page.mouse.click)(x + off, y + off)
        return self

    def touch(self, *steps):
        """Each step has a point for each finger."""
        for at, points in enumerate([*steps, []]):
            kind = "touchEnd" if not points else "touchMove" if at else "touchStart"
            fingers = [{"x": x, "y": y} for x, y in points]
            self._fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        return self

    def drag(self, first, last):
        return self.touch([self.point(cell=first)], [self.point(cell=last)])


@pytest.fixture
def open_tab():
    if not CHROMIUM:
        pytest.skip("chromium is not installed")

    def open_tab(url, phone=None):
        size = dict(zip(("width", "height"), phone or (1100, 650), strict=True))
        page = browser.new_page(viewport=size, has_touch=bool(phone), is_mobile=bool(phone))
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", complaints.append)
        page.on("console", lambda said: "WebSocket" in said.text or complaints.append(said.text))
        page.goto(url)
        return Tab(page)

    complaints = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield open_tab
        for page in (page for context in browser.contexts for page in context.pages):
            print(page.inner_text("body"))  # for a test that has failed
    assert not complaints
