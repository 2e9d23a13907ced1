"""An event of many players, and what it does to the turns of other matches."""

import asyncio

from tests.bench import servers
from tests.bench.clients import Terminal, each_of, names, register, run
from tests.bench.figures import Figure
from tests.bench.players import start_match
from tests.bench.servers import Meter

_BYSTANDERS = 40  # matches
_BUILD_SECONDS = 8


async def event(options):
    """All are paired at one moment, and none builds, so each then needs a maze at one moment."""
    players = names("entrant", 2 * min(options.matches // 4, 128))
    pairs = list(zip(names("left", _BYSTANDERS), names("right", _BYSTANDERS), strict=True))
    with servers.data_folder() as data:
        await register(data, [*players, *(name for pair in pairs for name in pair)])
        with servers.wardoor(data, "--limit-build-seconds", _BUILD_SECONDS) as server:
            await run(server, players[0], "event new club --starts-in 1")
            starts = asyncio.get_running_loop().time() + 60
            await each_of(pairs, lambda pair: start_match(server, *pair))
            terminals = await each_of(
                players, lambda name: Terminal.open(server, name, "join club", "W-L-D")
            )
            await asyncio.sleep(starts - 1 - asyncio.get_running_loop().time())
            for stage, word in (("are paired", "Holding"), ("get mazes and begin", "MEN/LIFE")):
                meter = Meter(server)
                for terminal in terminals:
                    await terminal.expect(word)
                usage = meter.read()
                name = f"while {len(players)} {stage}"
                yield Figure(f"CPU {name}", usage.cores, "cores")
                yield Figure(
                    "a turn's lateness then, 99th percentile", usage.lateness_ms(0.99), "ms", 50
                )
