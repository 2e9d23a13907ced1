"""A player in a browser beside one on SSH: two servers, with the same typists, at the same time."""

import asyncio
import time
from functools import partial
from itertools import chain

from tests.bench import servers
from tests.bench.clients import Tab, Terminal, each_of, http_client, register
from tests.bench.figures import Figure
from tests.bench.play import KEEPING_UP, measured, pairs_of
from tests.bench.players import Typist, start_match
from tests.support.real import free_port


async def browsers(options):
    pairs, port = pairs_of(options.matches // 2), free_port()
    http, players = http_client(), [*chain(*pairs)]

    def matches(server, way_in):
        return each_of(pairs, lambda pair: start_match(server, *pair, ways_in=(way_in, way_in)))

    with servers.data_folder() as web_data, servers.data_folder() as ssh_data:
        await register(web_data, players, in_browsers={*players})
        await register(ssh_data, players)
        with servers.wardoor(ssh_data) as without_web:
            least_kb = without_web.resident_kb
        with (
            servers.wardoor(web_data, "--web-port", port) as web,
            servers.wardoor(ssh_data, "--web-port", 0) as ssh,  # so that they start alike
        ):
            idle_kb = web.resident_kb, ssh.resident_kb
            async with http:
                sides = await asyncio.gather(
                    matches(web, partial(Tab.open, http, port)),
                    matches(ssh, partial(Terminal.open, ssh)),
                )
                typists = [Typist(each, n) for side in sides for n, each in enumerate(chain(*side))]
                usages = await measured(options.seconds, web, ssh)
                since = time.monotonic() - usages[0].seconds
                for typist in typists:
                    typist.stop()
                kb, ssh_kb = (
                    (each.resident_kb - idle) / len(pairs) / 2
                    for each, idle in zip((web, ssh), idle_kb, strict=True)
                )
    is_behind = any(each.turns / len(pairs) / each.seconds < KEEPING_UP for each in usages)
    cores = usages[0].cores / usages[1].cores
    sent = sum(len(each.output(since)) for each in chain(*sides[0])) / len(pairs) / 2
    yield Figure("CPU for a browser, against SSH", cores, "times", 1, fell_behind=is_behind)
    yield Figure(f"memory for a browser, against SSH ({kb:.0f} KB)", kb / ssh_kb, "times", 1)
    yield Figure("output to each browser", sent / usages[0].seconds, "bytes/s")
    yield Figure("memory that turning the web on takes", (idle_kb[0] - least_kb) / 1024, "MB")
