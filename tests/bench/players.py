"""Players who start a match, and then type orders at a key a second."""

import asyncio
import itertools
import math
from collections import deque
from random import Random

from tests.bench.clients import Terminal

FIGHTERS, BLASTERS = "abcdefghx", "yz"


def order_for(man, dice, tasked=""):
    """Mostly onwards, sliding along what is in the way; sometimes back, to get out of corners."""
    if man in tasked:
        return man + dice.choice(["x", "x", "d", "g\t\t\t", "g9j9l", "ez"]) + "\r"
    side = dice.choice("HL")
    if man in BLASTERS:
        return f"{man}bjJ{side}\r"
    if dice.random() < 0.25:
        return f"{man}fa{dice.randint(2, 6)}k{side}\r"
    return f"{man}faJ{side}\r"


def keys(dice, tasked=""):
    men = dice.sample(FIGHTERS + BLASTERS, len(FIGHTERS + BLASTERS))
    for man in itertools.cycle(men):
        yield from order_for(man, dice, tasked)


def opening(dice, tasked=""):
    """An order for every man at once, so that a short run measures the thick of a game."""
    return "".join(order_for(man, dice, tasked) for man in FIGHTERS + BLASTERS)


async def building(server, me, other, way_in=None):
    """A player with a maze, who has named an opponent: by a command, or else from the lobby.

    `way_in` opens a terminal or a tab for a name.
    """
    if not way_in:
        return await Terminal.open(server, me, f"war -s nice {other}", expect="*")
    terminal = await way_in(me)
    terminal.type(f"{other}\rrnice\r")
    await terminal.expect("nice")
    return terminal


async def start_match(server, *players, ways_in=(None, None)):
    """Two players' terminals; or one's, if the other is the general."""
    sides = zip(players, players[::-1], ways_in, strict=True)
    terminals = [await building(server, *side) for side in sides if side[0] != "general"]
    for terminal in terminals:
        terminal.type("sy\r")
    for terminal in terminals:
        await terminal.expect("MEN/LIFE")
    return terminals


class Typist:
    """Types whether or not the server keeps up, with a person's uneven gaps."""

    def __init__(self, terminal, seed, tasked=""):
        self._terminal, self._dice = terminal, Random(seed)
        first = opening(self._dice, tasked)
        self._keys = itertools.chain([first], keys(self._dice, tasked))
        self._loop = asyncio.get_running_loop()
        self._due = self._loop.time() + self._dice.uniform(0, 5)
        self._timer = self._loop.call_at(self._due, self._press)

    def stop(self):
        self._timer.cancel()

    def _press(self):
        self._terminal.type(next(self._keys))
        self._due += self._dice.uniform(0.2, 1.8)
        self._timer = self._loop.call_at(self._due, self._press)


def echo_delays(terminal, since, until):
    """For each key, the seconds until the entry row showed it, alone or with later keys."""
    waiting, order = deque(), ""
    for typed_at, text in terminal.typed:
        order = "" if text.endswith("\r") else order + text
        if len(text) == 1:
            waiting.append((typed_at, order))
    echoed, shown = [], ""
    for at, entry in terminal.entries():
        before, shown = shown, entry
        sent = [order for typed_at, order in waiting if typed_at < at]
        if shown != before and shown in sent:
            echoed += [(waiting.popleft()[0], at) for _ in range(sent.index(shown) + 1)]
    echoed += [(typed_at, math.inf) for typed_at, _ in waiting]
    return [at - typed_at for typed_at, at in echoed if since <= typed_at < until]
