"""Today's server beside the last release, under a crowd, and beside one costly player."""

import asyncio
import string
import time
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from itertools import chain

from tests.bench import released, servers
from tests.bench.clients import Tab, Terminal, each_of, http_client, register, run
from tests.bench.figures import Figure, p99_ms
from tests.bench.play import KEEPING_UP, measured, pairs_of
from tests.bench.players import Typist, building, echo_delays, start_match
from tests.bench.servers import Meter
from tests.support.real import free_port

HALF_THE_MEN = "acegxy"
QUICK_TURN = 0.05  # seconds, so that a core is filled by a crowd that one generator can make
ARRIVING_SECONDS = 60
FAR_SIGHTED = "".join(f"fb {man}1 25 48 1 1\n" for man in string.ascii_uppercase[:22]) + (
    "gi ## 50 48 1 1\nit oo 10 48 28 28\nwt ** 10 0 0 1000\n"
)


async def _playing(server, pairs, *men, ways_in=(None, None)):
    matches = await each_of(pairs, lambda pair: start_match(server, *pair, ways_in=ways_in))
    return [Typist(each, seed, *men) for seed, each in enumerate(chain(*matches))]


async def release(options):
    """Three servers run at once, so that the host's speed is the same for each."""
    pairs = pairs_of(options.matches // 3)
    loads = (), (), (HALF_THE_MEN,)
    with ExitStack() as stack:
        running = [
            stack.enter_context(
                servers.wardoor(stack.enter_context(servers.data_folder()), checkout=folder)
            )
            for folder in (stack.enter_context(released.checkout()), None, None)
        ]
        for server in running:
            await each_of(sum(pairs, ()), lambda name, at=server: run(at, name, f"register {name}"))
        typists = await asyncio.gather(
            *(_playing(server, pairs, *men) for server, men in zip(running, loads, strict=True))
        )
        usages = old, typed, tasked = await measured(options.seconds, *running)
        for typist in chain(*typists):
            typist.stop()
    figure = partial(
        Figure, fell_behind=min(each.turns for each in usages) < KEEPING_UP * old.turns
    )
    yield figure(
        f"CPU with typed orders, against {released.COMMIT}", typed.cores / old.cores, "times"
    )
    yield figure(
        "half the men on tasks given anew, against that", tasked.cores / typed.cores, "times", 1.4
    )


@asynccontextmanager
async def _quick_server(pairs):
    """And the ways in for a pair: the first plays over SSH, and the second in a browser."""
    port = free_port()
    with servers.data_folder() as data:
        await register(data, sum(pairs, ()), in_browsers={second for _, second in pairs})
        with servers.wardoor(data, "--turn-seconds", QUICK_TURN, "--web-port", port) as server:
            async with http_client() as http:
                yield server, (None, partial(Tab.open, http, port))


async def _matches_for_a_core():
    pairs = pairs_of(40)
    async with _quick_server(pairs) as (server, ways_in):
        typists = await _playing(server, pairs, ways_in=ways_in)
        (usage,) = await measured(5, server)
        for typist in typists:
            typist.stop()
    return round(usage.turns / usage.seconds * QUICK_TURN / usage.cores)


async def crowd(options):
    offered = 2 * await _matches_for_a_core()
    pairs, admitted, answers, typists = pairs_of(offered), [], [], []

    async def arrive(number, pair):
        await asyncio.sleep(ARRIVING_SECONDS * number / offered)
        both = [
            await building(server, *side) for side in zip(pair, pair[::-1], ways_in, strict=True)
        ]
        asked = time.monotonic()
        for terminal in both:
            terminal.type("sy\r")
        if await both[0].expect("MEN/LIFE", "full.") == "MEN/LIFE":
            admitted.extend(both)
            typists.extend(Typist(each, number) for each in both)
        else:
            answers.append(time.monotonic() - asked)

    async with _quick_server(pairs) as (server, ways_in):
        meter = Meter(server)
        await asyncio.gather(*(arrive(*each) for each in enumerate(pairs)))
        usage = meter.read()
        for typist in typists:
            typist.stop()
        await asyncio.sleep(1)
    still_on = [each for each in admitted if b"rematch" not in each.output()][::5]  # of both kinds
    echoes = [
        delay for each in still_on for delay in echo_delays(each, 0, meter.began + usage.seconds)
    ]
    yield Figure("SSH v browser matches, twice what a core carries", offered)
    yield Figure("admitted at once", len(admitted) // 2)
    yield Figure("a turn's lateness, 99th percentile, within", usage.lateness_ms(0.99), "ms", 50)
    yield Figure("a key's echo, 99th percentile", p99_ms(echoes), "ms", 50)
    yield Figure("the slowest answer to the others", 1000 * max(answers, default=0), "ms", 1000)
    yield Figure("the load generator's own CPU", usage.own_cores, "cores")


async def costly(options):
    """One account's twenty blitz games with an army whose every man sees the whole board."""
    pairs = pairs_of(options.matches // 4)
    with servers.data_folder() as data:
        await register(data, ["costly", *sum(pairs, ())])
        with servers.wardoor(data) as server:
            typists = await _playing(server, pairs)
            await run(server, "costly", "import -o far", FAR_SIGHTED.encode())
            meter = Meter(server)
            for _ in range(20):
                terminal = await Terminal.open(
                    server, "costly", "war -o far -p blitz general", "ready"
                )
                terminal.type("gsy\r*x\r")
            await asyncio.sleep(options.seconds)
            usage = meter.read()
            for typist in typists:
                typist.stop()
    late = 1 - usage.turns_by_lateness[0.05] / usage.turns
    yield Figure("everybody's turns that were over 50 ms late", 100 * late, "%", 1)
    yield Figure("the server's CPU", usage.cores, "cores")
