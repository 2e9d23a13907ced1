"""Many people who are not playing: idlers, watchers, and visits that come and go."""

import asyncio

from tests.bench import servers
from tests.bench.clients import Terminal, come_and_go, each_of, names, passers_by, register
from tests.bench.figures import Figure, login_figures
from tests.bench.servers import Meter

VISITS_A_SECOND = 10


def _bytes_a_second(terminals, meter, usage):
    return sum(len(each.output(meter.began)) for each in terminals) / len(terminals) / usage.seconds


async def lobby(options):
    idlers = names("idler", 5 * options.matches)
    visitors = names("visitor", round(VISITS_A_SECOND * options.seconds / 4))
    with servers.data_folder() as data:
        await register(data, idlers + visitors)
        with servers.wardoor(data) as server, servers.floor() as floor:
            idle_kb = server.resident_kb
            terminals = await each_of(idlers, lambda name: Terminal.open(server, name))
            kb_each = (server.resident_kb - idle_kb) / len(idlers)
            meter = Meter(server)
            logins = await passers_by(server, floor, visitors, VISITS_A_SECOND)
            usage = meter.read()
            sent = _bytes_a_second(terminals, meter, usage)
            yield Figure(
                f"CPU for {len(idlers):,} idlers, and 10 visits a second", usage.cores, "cores"
            )
            yield Figure("memory for each idler", kb_each, "KB")
            yield Figure("output to each idler", sent, "bytes/s")
            for figure in login_figures(*logins):
                yield figure

            await asyncio.sleep(1 + len(idlers) / 100)  # the news takes a while to reach them all
            meter = Meter(server)
            await asyncio.sleep(3)
            usage = meter.read()
            yield Figure("CPU once nobody comes or goes", usage.cores, "cores")
            yield Figure("output then", _bytes_a_second(terminals, meter, usage), "bytes/s", 0)


async def watchers(options):
    """Of the dearest kind of match: two bots at four turns a second, shown in full."""
    audience = names("watcher", options.matches // 4)
    with servers.data_folder() as data:
        await register(data, audience)
        with servers.wardoor(data) as server:
            await each_of(
                audience, lambda name: Terminal.open(server, name, "watch general", "MEN/LIFE")
            )
            meter = Meter(server)
            await asyncio.sleep(options.seconds / 4)
            yield Figure(
                f"CPU for {len(audience)} watchers of one match", meter.read().cores, "cores"
            )


async def visits(options):
    regulars, fifth = names("regular", 200), 5 * options.matches
    with servers.data_folder() as data:
        await register(data, regulars)
        with servers.wardoor(data) as server:
            yield Figure("memory before any visit", server.resident_kb / 1024, "MB")
            for done in range(fifth, 5 * fifth + 1, fifth):
                await each_of(range(fifth), lambda at: come_and_go(server, regulars[at % 200]))
                yield Figure(f"memory after {done:,} visits", server.resident_kb / 1024, "MB")
