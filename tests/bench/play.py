"""The main load: matches between people, against the floor and against a tenth as many."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from statistics import fmean
from typing import NamedTuple

from door.store import games
from door.store.database import Store
from engine.record import Record, read_record
from engine.replay import Replay
from tests.bench import servers
from tests.bench.clients import Terminal, each_of, names, passers_by, register
from tests.bench.figures import Figure, login_figure, p99_ms, yardstick_ms
from tests.bench.players import Typist, echo_delays, start_match
from tests.bench.servers import Meter, Usage

WARM_UP_SECONDS = 10
LOGINS, LOGINS_A_SECOND = 100, 10
SAMPLED_TERMINALS = 200  # emulating a terminal, to find its echoes, is slow
SAMPLED_GAMES = 50
CARRIED = 0.4  # of a core for each server, so that both and the typists fit on two cores
KEEPING_UP = 0.98  # of the turns due; the edges of the measurement can cut off a few


class Run(NamedTuple):
    terminals: list[Terminal]
    usage: Usage
    since: float
    kb_each: float
    logins: list[float]
    yardstick_ms: float
    floor_cores: float
    records: Sequence[Record] = ()  # of a few of the games

    @property
    def until(self):
        return self.since + self.usage.seconds

    @property
    def microseconds_each(self):
        return 1e6 * self.usage.cores / len(self.terminals)

    @property
    def bytes_a_second(self):
        sent = sum(len(each.output(self.since, self.until)) for each in self.terminals)
        return sent / len(self.terminals) / self.usage.seconds

    @property
    def echoes(self):
        sample = self.terminals[:: max(len(self.terminals) // SAMPLED_TERMINALS, 1)]
        return [delay for each in sample for delay in echo_delays(each, self.since, self.until)]


async def under_load(server, terminals, idle_kb, seconds, visitors=(), floor=None):
    typists = [Typist(terminal, seed) for seed, terminal in enumerate(terminals)]
    try:
        await asyncio.sleep(WARM_UP_SECONDS)
        meter, floor_meter = Meter(server), floor and Meter(floor)
        yardsticks = []
        while time.monotonic() < meter.began + seconds:
            await asyncio.sleep(0.5)
            yardsticks.append(yardstick_ms())
        usage, kb_each = meter.read(), (server.resident_kb - idle_kb) / len(terminals)
        floor_cores = floor_meter.read().cores if floor else 0
        logins = await passers_by(server, visitors, LOGINS_A_SECOND)
    finally:
        for typist in typists:
            typist.stop()
    await asyncio.sleep(1)  # for the last echoes
    return Run(terminals, usage, meter.began, kb_each, logins, fmean(yardsticks), floor_cores)


async def play_matches(pairs, seconds, visitors=(), floor=None):
    with servers.data_folder() as data:
        people = [name for pair in pairs for name in pair if name != "general"]
        await register(data, [*people, *visitors])
        with servers.wardoor(data) as server:
            idle_kb = server.resident_kb
            matches = await each_of(pairs, lambda pair: start_match(server, *pair))
            terminals = [terminal for match in matches for terminal in match]
            run = await under_load(server, terminals, idle_kb, seconds, visitors, floor)
        with closing(Store(data)) as store:
            sample = range(1, len(pairs) + 1)[-SAMPLED_GAMES:]
            stored = [await store.read(games.unfinished, game) for game in sample]
        return run._replace(records=[read_record(game.record) for game in stored if game])


async def _open_floor(server, count):
    return await each_of(range(count), lambda _: Terminal.open(server, "any", expect="."))


async def echo_on_floor(count, seconds):
    with servers.floor() as server:
        idle_kb = server.resident_kb
        return await under_load(server, await _open_floor(server, count), idle_kb, seconds)


async def play_beside_floor(count, seconds):
    """The floor has twice the terminals, at the same time, so that the host's speed is the same."""
    with servers.floor() as floor:
        terminals = await _open_floor(floor, 4 * count)
        typists = [Typist(terminal, seed) for seed, terminal in enumerate(terminals)]
        try:
            return await play_matches(pairs_of(count), seconds, names("visitor", LOGINS), floor)
        finally:
            for typist in typists:
                typist.stop()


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
    seconds = options.seconds
    floor = await echo_on_floor(options.matches, seconds / 2)
    yield Figure(f"floor: CPU for {options.matches:,} terminals", floor.usage.cores, "cores")
    yield Figure("floor: memory for each terminal", floor.kb_each, "KB")

    # Half of the terminals that the floor carries, so that the load is the same on a slow host.
    count = min(round(options.matches * CARRIED / floor.usage.cores / 4), options.matches)
    full = await play_beside_floor(count, seconds)
    usage = full.usage
    played = usage.turns / count / usage.seconds
    # One thread cannot use more than a core, so past that it is the turns that show the miss.
    load_figure = partial(Figure, fell_behind=played < KEEPING_UP)
    yield load_figure(f"CPU for {count:,} matches", usage.cores, "cores")
    yield load_figure(
        "terminals for a core, against the floor's",
        full.floor_cores / 2 / usage.cores,
        "times",
        at_least=0.5,
    )
    yield Figure("a turn's lateness, 99th percentile, within", usage.lateness_ms(0.99), "ms", 50)
    yield Figure("a turn's lateness, worst, within", usage.lateness_ms(1), "ms")
    yield Figure("turns played, of those due", 100 * played, "%")
    yield Figure("a key's echo, 99th percentile", p99_ms(full.echoes), "ms", at_most=50)
    yield Figure("memory for each terminal", full.kb_each, "KB", at_most=100)
    yield load_figure("output to each player", full.bytes_a_second, "bytes/s", at_most=220)
    yield login_figure(full.logins, full.yardstick_ms)
    yield Figure("the load generator's own CPU", usage.own_cores, "cores")
    yield Figure("CPU that the host withheld", usage.stolen_cores, "cores")
    yield Figure("the yardstick meanwhile", full.yardstick_ms, "ms")
    steps, hits = _bustle(full.records)
    yield Figure("men who move, in an average turn", steps)
    yield Figure("hits, in an average turn", hits)

    few = await play_matches(pairs_of(count // 10), seconds / 2)
    for run in (few, full):
        among = f"among {len(run.terminals) // 2:,}"
        yield Figure(f"CPU for each match, {among}", 2 * run.microseconds_each, "us/s")
        yield Figure(f"memory for each match, {among}", 2 * run.kb_each, "KB")


async def generals(options):
    count = options.matches // 5
    run = await play_matches([(name, "general") for name in names("red", count)], options.seconds)
    yield Figure(f"CPU for {count} games against the general", run.usage.cores, "cores")
    yield Figure(
        "a turn's lateness, 99th percentile, within", run.usage.lateness_ms(0.99), "ms", 50
    )
    yield Figure("memory for each game", run.kb_each, "KB")
