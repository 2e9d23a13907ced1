"""`make bench`, or `make bench ARGS="matches --matches 200"` for less of it."""

import argparse
import asyncio
import gc
import resource
import sys

from tests.bench import browser, crowds, engine_alone, event, forts, play, pressure, stored
from tests.bench.figures import yardstick_ms

PARTS = {
    part.__name__: part
    for part in (
        engine_alone.engine,
        play.matches,
        play.generals,
        browser.browsers,
        pressure.release,
        pressure.crowd,
        pressure.costly,
        crowds.lobby,
        crowds.watchers,
        crowds.visits,
        event.event,
        stored.lists,
        forts.forts,
        stored.replay,
        stored.restart,
        stored.upload,
    )
}
MAX_MATCHES, MAX_SECONDS = 2000, 600
_SETTING_UP_SECONDS = 600


def _read_options():
    parser = argparse.ArgumentParser(prog="python -m tests.bench")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {' '.join(PARTS)}")
    parser.add_argument("--matches", type=int, default=400, help="the other loads scale with it")
    parser.add_argument("--seconds", type=float, default=20, help="how long play is measured")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {' '.join(unknown)}")
    if not (10 <= options.matches <= MAX_MATCHES and 2 <= options.seconds <= MAX_SECONDS):
        parser.error(f"--matches is 10 to {MAX_MATCHES}, and --seconds 2 to {MAX_SECONDS}")
    return options


async def _report(part, options):
    """Print a part's figures as they come, and return how many missed their targets."""
    missed = 0
    async with asyncio.timeout(_SETTING_UP_SECONDS + 2 * options.seconds):
        async for figure in part(options):
            print(figure, flush=True)
            missed += figure.is_missed
    return missed


def main():
    options = _read_options()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    missed = 0
    for name in options.parts or PARTS:
        print(f"{name} (yardstick: {yardstick_ms():.1f} ms)", flush=True)
        if name != "engine":
            gc.disable()  # a pause of ours would be blamed on the server
        missed += asyncio.run(_report(PARTS[name], options))
        gc.enable()
        gc.collect()
    print(f"Targets missed: {missed}.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
