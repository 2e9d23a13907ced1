"""`make picture` films the README's fight; with --browser, it photographs one in Chromium.

With a folder, it photographs every screen into that."""

import argparse
import asyncio
import tempfile
from collections import Counter
from contextlib import asynccontextmanager
from itertools import product
from pathlib import Path
from unittest import mock

from PIL import Image

from engine.board import CELLS
from tests.support import camera
from tests.support.bbs import seen_on_a_bbs_terminal
from tests.support.browser import in_browsers
from tests.support.chromium import DEVICES, browser_camera
from tests.support.door import Door
from tests.support.tours import TOURS, storm

FILM = Path(__file__).parent.parent / "docs" / "play.gif"
PHOTOGRAPH = FILM.with_name("browser.png")
FILM_SIZE, FILM_STEP = (128, 26), 3  # turns; odd, to catch both sides' blows
FRAME_MS, LAST_FRAME_MS, FILM_COLOURS = 140, 3500, 192
SIZES = ("50x30", "80x24", "130x40", "190x52")
UTF8 = {"LANG": "C.UTF-8"}
PALETTES = {  # a theme, and what the client says of itself
    "256": (camera.DARK, {"term": "xterm-256color", **UTF8}),
    "light": (camera.LIGHT, {"term": "xterm-256color"}),
    "16": (camera.PUTTY, {"term": "xterm"}),
    "cp437": (camera.PC, {"term": "ansi-bbs"}),
    "none": (camera.DARK, {"term": "vt100"}),
}


@asynccontextmanager
async def seeded_door():
    with (
        tempfile.TemporaryDirectory() as data,
        mock.patch.multiple("secrets", randbits=lambda bits: 4, randbelow=lambda limit: 0),
    ):
        door = Door(Path(data))
        await door.start()
        yield door
        await door.stop()


async def photograph_all(folder, tours, sizes, palettes):
    folder.mkdir(parents=True, exist_ok=True)
    for tour, size, palette in product(tours, sizes, palettes):
        (theme, terminal), cols_and_rows = PALETTES[palette], tuple(map(int, size.split("x")))
        async with seeded_door() as door:
            async for name, seen in TOURS[tour](door, {"size": cols_and_rows, **terminal}):
                if theme is camera.PC:
                    seen = seen_on_a_bbs_terminal(seen.output, *cols_and_rows)
                camera.photograph(seen, theme).save(folder / f"{name}-{size}-{palette}.png")


async def photograph_in_browsers(folder, tours, devices):
    folder.mkdir(parents=True, exist_ok=True)
    for device in devices:
        async with browser_camera(DEVICES[device]) as photograph:
            for tour in tours:
                with in_browsers():
                    async with seeded_door() as door:
                        async for name, seen in TOURS[tour](door, DEVICES[device].terminal):
                            (await photograph(seen.page.frames)).save(
                                folder / f"{name}-{device}.png"
                            )


async def photograph_fight():
    """The turn of a whole game that has the most blows and men, and the least fog."""
    device, best = DEVICES["desktop"], (-CELLS, 0)
    with in_browsers():
        async with seeded_door() as door:
            client = await door.connect("ada", "war -s nice sergeant", **device.terminal)
            await client.type("sy\r")
            async for _ in storm(door, client):
                seen = Counter(each for tile in client.page.tiles.values() for each in tile[:5])
                if not client.match.outcome:
                    score = 100 * (seen["struck"] + seen["dug"]) + 60 * seen["man"] - seen["fog"]
                    best = max(best, (score, len(client.page.frames)))
    async with browser_camera(device) as photograph:
        picture = await photograph(client.page.frames[: best[1]])
    palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=8)
    picture.quantize(palette=palette).save(PHOTOGRAPH, optimize=True)  # which dithers


async def film():
    """A whole game, less the turns in which nothing moves."""
    async with seeded_door() as door:
        client = await door.connect("ada", "war -s nice recruit", size=FILM_SIZE, **UTF8)
        await client.type("sy\r")
        frames, cells = [], b""
        async for _ in storm(door, client):
            view = client.participant.view
            if client.match.outcome or (view.cells != cells and view.turn % FILM_STEP == 0):
                frames.append(camera.photograph(client))
                cells = view.cells
    uses = Counter()  # the commonest colours are kept exactly, and the edges of letters give way
    for frame in frames[::-4]:
        uses.update({colour: count for count, colour in frame.getcolors(2**16)})
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colour, _ in uses.most_common(FILM_COLOURS) for level in colour])
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    lengths = [*[FRAME_MS] * len(rest), LAST_FRAME_MS]
    first.save(FILM, save_all=True, append_images=rest, duration=lengths, loop=0, optimize=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.pictures", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    for name, choices in (("tours", TOURS), ("sizes", SIZES), ("palettes", PALETTES)):
        parser.add_argument(f"--{name}", nargs="+", choices=choices, default=[*choices])
    parser.add_argument("--browser", nargs="*", choices=DEVICES, help="in Chromium instead")
    options = parser.parse_args()
    folder, tours, devices = options.folder, options.tours, options.browser
    if not folder:
        asyncio.run(film() if devices is None else photograph_fight())
    elif devices is None:
        asyncio.run(photograph_all(folder, tours, options.sizes, options.palettes))
    else:
        asyncio.run(photograph_in_browsers(folder, tours, devices or DEVICES))


if __name__ == "__main__":
    main()
