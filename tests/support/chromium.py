"""Pictures of the real page in Chromium, showing frames that a driven door has sent."""

import io
import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from playwright.async_api import async_playwright

import door.web
from door.web.pages import Card, render

CHROMIUM = shutil.which("chromium")
_STATIC = Path(door.web.__file__).with_name("static")
_SOCKET = "WebSocket = class { static OPEN = 1; constructor() { window.socket = this } close() {} }"
_SHOW = """(frames) => {
  for (const data of frames) socket.onmessage({ data });
  return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""


class Device(NamedTuple):
    width: int
    height: int
    size: tuple[int, int]  # of the terminal that the page asks for
    density: float = 1
    is_phone: bool = False

    @property
    def terminal(self):
        return {"size": self.size, "term": "touch" if self.is_phone else "browser"}

    @property
    def options(self):
        return {
            "viewport": {"width": self.width, "height": self.height},
            "device_scale_factor": self.density,
            "has_touch": self.is_phone,
            "is_mobile": self.is_phone,
        }


DEVICES = {
    "desktop": Device(1366, 680, (84, 30)),
    "upright": Device(390, 664, (50, 38), 2, is_phone=True),
    "sideways": Device(780, 340, (80, 24), 2, is_phone=True),
}


@asynccontextmanager
async def browser_camera(device):
    """Gives a function from frames to the picture of what they show."""

    async def photograph(frames):
        await page.evaluate(_SHOW, [*map(json.dumps, frames)])
        return Image.open(io.BytesIO(await page.screenshot())).convert("RGB")

    async def serve(route):
        if name := route.request.url.partition("/static/")[2]:
            await route.fulfill(path=_STATIC / name)
        else:
            await route.fulfill(body=render(Card("", "")), content_type="text/html")

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(**device.options, reduced_motion="reduce")
        await page.route("**", serve)
        await page.add_init_script(_SOCKET)
        await page.goto("http://localhost/")
        await page.press("#start", "Enter")
        yield photograph
