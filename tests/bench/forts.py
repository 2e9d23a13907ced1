"""The lists of forts, beside `games`, with very many forts and raids stored."""

import json
import time
from contextlib import closing
from dataclasses import replace
from random import Random

from door.forts.results import count_raid
from door.model.forts import FortPlan
from door.model.games import Finish
from door.model.spec import Disclosure, MatchKind, MatchSpec, Raid
from door.model.terms import Terms
from door.store import forts as stored_forts
from door.store import games, raids
from door.store.database import Store
from engine.objects import read_army
from engine.record import Record
from tests.bench import servers
from tests.bench.clients import register, run
from tests.bench.figures import Figure
from tests.bench.stored import PLAYERS
from tests.samples import NICE

COMMANDS = (
    "forts",
    "forts --sort hard",
    "forts --sort uncleared",
    "fort 1",
    "news",
    "daily --json",
)


def _fill(db, count):
    """One raid in ten is the first player's, and one in ten is on the first player's fort 1."""
    dice, now, batch = Random(1), time.time(), games.Batch()
    plan = FortPlan("standard", None, NICE.picture)
    for number in range(count):
        stored_forts.publish(db, 1 + number % len(PLAYERS), f"fort {number}", plan, now, count)
    db.execute("UPDATE forts SET needs_par = FALSE")
    spec = MatchSpec(MatchKind.RAID, Terms.shipped(), (), Disclosure.CLEARED)
    record = json.dumps(Record(read_army("f A 1 1 1 1"), ("A", "A"), 1).as_json())
    for game in range(1, 10 * count + 1):
        raider = dice.randint(2, len(PLAYERS)) if game % 10 else 1
        fort = dice.randint(2, count) if game % 10 - 1 else 1
        raid = Raid(1500, fort, is_first=raids.begin(db, fort, raider))
        text, parties = json.dumps(replace(spec, raid=raid).as_json()), (raider, f"fort {fort}")
        batch.new_games.append(
            games.NewGame(game, "standard", "classic", now, text, parties, record)
        )
        outcomes = dice.choice([("won", "lost"), ("lost", "won")])
        turns = dice.randint(200, 1500)
        batch.finishes.append(
            Finish(game, now, now, "played", outcomes, (False, False), turns, None, False, "{}")
        )
    games.save(db, batch, [count_raid])


async def forts(options):
    count = 25 * options.matches
    with servers.data_folder() as data:
        await register(data, PLAYERS)
        with closing(Store(data)) as store:
            await store.write(_fill, count)
        with servers.wardoor(data) as server:
            best = {
                each: min([await run(server, PLAYERS[0], each) for _ in range(9)])
                for each in ("games", *COMMANDS)
            }
    yield Figure(
        f"`games`, with {count:,} forts and {10 * count:,} raids", 1000 * best["games"], "ms"
    )
    for command in COMMANDS:
        yield Figure(f"`{command}` against that", best[command] / best["games"], "times", 1.2)
