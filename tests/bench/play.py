"""The main load: matches between people, beside the floor; and games against a bot."""

import asyncio
import time
from contextlib import closing
from functools import partial
from itertools import chain

from door.store import games
from door.store.database import Store
from engine.record import read_record
from engine.replay import Replay
from tests.bench import servers
from tests.bench.clients import Terminal, each_of, names, passers_by, register
from tests.bench.figures import Figure, login_figures, p99_ms
from tests.bench.players import Typist, echo_delays, start_match
from tests.bench.servers import Meter

WARM_UP_SECONDS = 10
LOGINS, LOGINS_A_SECOND = 100, 10
SAMPLED_TERMINALS = 200  # emulating a terminal, to find its echoes, is slow
SAMPLED_GAMES = 50
KEEPING_UP = 0.98  # of the turns due; the edges of the measurement can cut off a few


async def _last_records(data, count):
    with closing(Store(data)) as store:
        stored = [
            await store.read(games.unfinished, game + 1) for game in range(count)[-SAMPLED_GAMES:]
        ]
    return [read_record(game.record) for game in stored if game]


async def measured(seconds, *all_servers):
    await asyncio.sleep(WARM_UP_SECONDS)
    meters = [Meter(server) for server in all_servers]
    await asyncio.sleep(seconds)
    return [meter.read() for meter in meters]


def _bustle(records):
    """The steps taken and the hits scored in an average turn."""
    steps = hits = 0
    for replay in map(Replay, records):
        while not replay.at_end:
            side = replay.game.turn % 2
            before = replay.game.view(side)
            replay.step()
            after = replay.game.view(side)
            steps += len({man[:2] for man in after.men} - {man[:2] for man in before.men})
            hits += before.theirs.total.life - after.theirs.total.life
    turns = sum(record.turns for record in records)
    return steps / turns, hits / turns


def pairs_of(count):
    return list(zip(names("red", count), names("blue", count), strict=True))


async def matches(options):
    """The floor has as many terminals and the same typists, at the same time."""
    pairs, visitors = pairs_of(options.matches), names("visitor", LOGINS)
    with servers.data_folder() as data:
        await register(data, [*chain(*pairs), *visitors])
        with servers.wardoor(data) as server, servers.floor() as floor:
            idle_kb = server.resident_kb, floor.resident_kb
            players = [*chain(*await each_of(pairs, lambda pair: start_match(server, *pair)))]
            echoed = await each_of(
                chain(*pairs), lambda name: Terminal.open(floor, name, expect=".")
            )
            typists = [
                Typist(each, seed) for side in (players, echoed) for seed, each in enumerate(side)
            ]
            usage, floor_usage = await measured(options.seconds, server, floor)
            since, until = time.monotonic() - usage.seconds, time.monotonic()
            kb, floor_kb = (
                (each.resident_kb - idle) / len(players)
                for each, idle in zip((server, floor), idle_kb, strict=True)
            )
            logins = await passers_by(server, floor, visitors, LOGINS_A_SECOND)
            for typist in typists:
                typist.stop()
        steps, hits = _bustle(await _last_records(data, len(pairs)))
    played = usage.turns / len(pairs) / usage.seconds
    sent = sum(len(each.output(since, until)) for each in players) / len(players) / usage.seconds
    sample = players[:: max(len(players) // SAMPLED_TERMINALS, 1)]
    echoes = [delay for each in sample for delay in echo_delays(each, since, until)]
    # One thread cannot use more than a core, so past that it is the turns that show the miss.
    load_figure = partial(Figure, fell_behind=played < KEEPING_UP)
    yield load_figure(f"CPU for {len(pairs):,} matches", usage.cores, "cores")
    yield load_figure(
        "CPU for a player, against the floor's", usage.cores / floor_usage.cores, "times", 2.2
    )
    yield Figure(
        f"memory for a player, against the floor's ({kb:.0f} KB)", kb / floor_kb, "times", 2.5
    )
    for figure in login_figures(*logins):
        yield figure
    yield load_figure("output to each player", sent, "bytes/s", 220)
    yield Figure("a turn's lateness, 99th percentile, within", usage.lateness_ms(0.99), "ms", 50)
    yield Figure("a key's echo, 99th percentile", p99_ms(echoes), "ms", 50)
    yield Figure("the load generator's own CPU", usage.own_cores, "cores")
    yield Figure("CPU that the host withheld", usage.stolen_cores, "cores")
    yield Figure("men who move, in an average turn", steps)
    yield Figure("hits, in an average turn", hits)


async def generals(options):
    """With the clock that a player has by default, which runs fast while nothing happens."""
    people = names("red", options.matches // 2)
    with servers.data_folder() as data:
        await register(data, people)
        with servers.wardoor(data) as server:
            games = await each_of(people, lambda name: start_match(server, name, "general"))
            typists = [Typist(terminal, seed) for seed, (terminal,) in enumerate(games)]
            (usage,) = await measured(options.seconds, server)
            for typist in typists:
                typist.stop()
    yield Figure(f"CPU for {len(people)} games against the general", usage.cores, "cores")
    yield Figure("a turn's lateness, 99th percentile, within", usage.lateness_ms(0.99), "ms", 50)
