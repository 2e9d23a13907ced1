"""Work that could grow with what is stored or sent: lists, replays, restarts and uploads."""

import asyncio
import json
import time
from contextlib import closing
from random import Random

from door.model.games import Finish
from door.model.spec import STANDARD_LADDER, MatchSpec
from door.model.terms import Terms
from door.rankings.ladder import MIN_RATED_TURNS, count_result
from door.store import games
from door.store.database import Store
from engine.board import COLS, HOME_ROWS
from engine.files.setupfile import MAX_SETUPS
from engine.game import MAX_TURNS
from engine.objects import read_army
from engine.record import Record
from tests.bench import servers
from tests.bench.clients import Terminal, come_and_go, each_of, names, register, run
from tests.bench.figures import Figure, in_yardsticks
from tests.bench.players import start_match
from tests.bench.servers import Meter
from tests.samples import NICE, STANDARD

PLAYERS = names("player", 1000)
NEW_GAME = Record(STANDARD, (NICE.picture, NICE.picture), seed=1)


async def _store_games(data, pairs, record, is_finished):
    """Through the server's own queries, so that tallies and ratings are made too."""
    text, day_ago = json.dumps(record.as_json()), time.time() - 24 * 60 * 60
    batch, spec = games.Batch(), json.dumps(MatchSpec.duel(Terms.shipped(), ()).as_json())
    for game, pair in enumerate(pairs, 1):
        date = day_ago - 3600 * (len(pairs) - game)
        batch.new_games.append(games.NewGame(game, "standard", "classic", date, spec, pair, text))
        batch.turns.append((game, record.turns))
        batch.orders += [(game, turn, order) for turn, order in record.orders]
        if is_finished:
            is_rated = game > len(pairs) - 3 * len(
                PLAYERS
            )  # enough to put nearly all on the ladder
            outcomes, stayed = ("won", "lost"), (False, False)
            stakes = MIN_RATED_TURNS, STANDARD_LADDER if is_rated else None, False
            batch.finishes.append(
                Finish(game, date, date, "played", outcomes, stayed, *stakes, "{}")
            )
    with closing(Store(data)) as store:
        await store.write(games.save, batch, [count_result])


async def lists(options):
    """The first player has played in every tenth game."""
    dice, count = Random(1), 250 * options.matches
    pairs = [dice.sample(range(2, len(PLAYERS) + 1), 2) for _ in range(count)]
    pairs[::10] = [(1, second) for _, second in pairs[::10]]
    with servers.data_folder() as data:
        await register(data, PLAYERS)
        await _store_games(data, pairs, Record(read_army("f A 1 1 1 1"), ("A", "A"), 1), True)
        with servers.wardoor(data) as server:
            for command in ("ladder", f"ladder {PLAYERS[0]}", "games"):
                slowest = max([await run(server, PLAYERS[0], command) for _ in range(5)])
                yield Figure(f"`{command}` with {count:,} games stored", 1000 * slowest, "ms")


def _longest_game():
    """Full mazes, and men too tough to die, who get a new order at every turn."""
    tough = STANDARD.text
    for life in (15, 20, 25, 30, 50):
        tough = tough.replace(f"\t{life}\t", "\t99999\t")
    dice = Random(1)
    orders = [
        (turn, dice.choice("abcdefghx") + "fa" + "".join(dice.sample("JJHLK", 3)))
        for turn in range(1, MAX_TURNS + 1)
    ]
    return Record(read_army(tough), NEW_GAME.pictures, 1, MAX_TURNS, tuple(orders))


async def replay(options):
    with servers.data_folder() as data:
        await register(data, PLAYERS[:2])
        await _store_games(data, [(1, 2)], _longest_game(), is_finished=True)
        with servers.wardoor(data) as server:
            idle_kb, began = server.resident_kb, time.monotonic()
            terminal = await Terminal.open(server, PLAYERS[0], "replay 1", "MEN/LIFE")
            yield Figure(f"opening a replay of {MAX_TURNS:,} turns", _ms_since(began), "ms")
            for name, turn in (
                ("the first seek to its end", MAX_TURNS - 1),
                ("a later seek", 7399),
            ):
                began = time.monotonic()
                terminal.type(f"g{turn}\r\f")  # ^L waits for the seek, then writes the whole screen
                await terminal.expect(f"turn {turn}")
                yield Figure(name, _ms_since(began), "ms")
            yield Figure("memory for that replay", (server.resident_kb - idle_kb) / 1024, "MB")


async def restart(options):
    players = names("player", 5 * options.matches)
    pairs = [(account, account + 1) for account in range(1, len(players), 2)]
    half_played = Record(STANDARD, NEW_GAME.pictures, 1, 300, _longest_game().orders[:300])
    with servers.data_folder() as data:
        await register(data, players)
        await _store_games(data, pairs, half_played, is_finished=False)
        began = time.monotonic()
        with servers.wardoor(data) as server:
            await come_and_go(server, players[0])
            name = f"start to first login, {len(pairs):,} matches unfinished"
            yield in_yardsticks(name, time.monotonic() - began, at_most=400)


def _awkward_mazes():
    """Solid wall and random rubble, so that each cell is judged, padded to just under 1 MB."""
    dice, mazes = Random(1), []
    for number in range(MAX_SETUPS):
        ink = ("*", "** ", "***.A#")[number % 3]
        rows = ("".join(dice.choices(ink, k=COLS)) + "*" * 54 for _ in range(HOME_ROWS))
        mazes.append(f'"maze {number}"\n' + "\n".join(rows) + "\n")
    return "".join(mazes).encode()


async def upload(options):
    """Fast turns, so that one falls due at every moment of the upload."""
    pairs = [PLAYERS[at : at + 2] for at in range(0, 10, 2)]
    with servers.data_folder() as data:
        await register(data, PLAYERS[:11])
        with servers.wardoor(data, "--turn-seconds", 0.05) as server:
            await each_of(pairs, lambda pair: start_match(server, *pair))
            mazes = _awkward_mazes()
            await asyncio.sleep(1)
            meter = Meter(server)
            seconds = await run(server, PLAYERS[10], "import", mazes)
            yield in_yardsticks(f"importing {len(mazes):,} bytes of mazes", seconds, 600)
            yield Figure("the latest turn meanwhile, within", meter.read().lateness_ms(1), "ms", 50)


def _ms_since(began):
    return 1000 * (time.monotonic() - began)
