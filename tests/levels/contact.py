"""Real seconds until first contact in a standard game against each bot, on the play screen.

The player has the default preferences, and presses no key but those of one order.
"""

import asyncio
import math
import random
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from engine.bots import LEVELS
from engine.legend import legend_of
from tests.levels import Figure
from tests.support.door import Door

SEEDS = range(8000, 8040)
# All go out; one does, and the rest have no orders; all wait at home, so the bot chooses when.
ORDERS, WAITING = ("*x", "ax", "*d"), "*d"
TYPING_SECONDS = 3
TARGET_SECONDS = 60
NINE_IN_TEN = 0.9 * len(SEEDS)


async def seconds_to_contact(door, name, bot, order):
    """Until an enemy is first seen, and until somebody is first hit."""
    player = await door.connect(name, f"war {bot}")
    await player.type("g", "sy\r")
    seat, seconds, sight = player.participant, TYPING_SECONDS, math.inf
    legend, lives = legend_of(seat.view.army), (seat.view.mine.total, seat.view.theirs.total)
    await door.advance(TYPING_SECONDS)
    await player.type(order + "\r")
    while (seat.view.mine.total, seat.view.theirs.total) == lives and seconds <= TARGET_SECONDS:
        await door.advance(1)
        seconds += 1
        if not legend.foes.isdisjoint(seat.view.cells):
            sight = min(sight, seconds)
    await player.drop()
    return min(sight, seconds), seconds


async def _times(bot, order):
    with TemporaryDirectory() as folder:
        door, times = Door(Path(folder)), []
        await door.start()
        for seed in SEEDS:
            dice = random.Random(seed)
            with patch.multiple("secrets", randbits=dice.getrandbits, randbelow=dice.randrange):
                times.append(await seconds_to_contact(door, f"player{seed}", bot, order))
        await door.stop()
    return times


def measure():
    for bot in LEVELS:
        for order in ORDERS:
            sights, blows = zip(*asyncio.run(_times(bot, order)), strict=True)
            what = f"{order} against {bot}, of {len(SEEDS)} games: in {TARGET_SECONDS} s"
            yield Figure(f"{what}, an enemy is seen", _in_time(sights), NINE_IN_TEN)
            least_hits = None if order == WAITING else NINE_IN_TEN
            yield Figure(f"{what}, a hit", _in_time(blows), least_hits)


def _in_time(times):
    return sum(each <= TARGET_SECONDS for each in times)
