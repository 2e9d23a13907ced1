"""Players who start a match, and then type orders at a key a second."""

import asyncio
import itertools
import math
from collections import deque
from random import Random

import pyte

from tests.bench.clients import Terminal

FIGHTERS, BLASTERS = "abcdefghx", "yz"
_ENTRY_ROW, _ENTRY_COLUMN = 23, 53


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


async def start_match(server, *players):
    """Two players' terminals; or one's, if the other is the general."""
    terminals = []
    for me, other in zip(players, (*players[1:], players[0]), strict=True):
        if me != "general":
            command = f"war -s nice {other}"
            terminals.append(await Terminal.open(server, me, command, expect="*"))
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
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    waiting, order = deque(), ""
    for typed_at, text in terminal.typed:
        order = "" if text.endswith("\r") else order + text
        if len(text) == 1:
            waiting.append((typed_at, order))
    echoed, shown = [], ""
    for at, data in terminal.received:
        stream.feed(data)
        row, cursor = screen.buffer[_ENTRY_ROW], screen.cursor.x
        before, shown = shown, "".join(row[col].data for col in range(_ENTRY_COLUMN, cursor))
        sent = [order for typed_at, order in waiting if typed_at < at]
        if shown != before and shown in sent:
            echoed += [(waiting.popleft()[0], at) for _ in range(sent.index(shown) + 1)]
    echoed += [(typed_at, math.inf) for typed_at, _ in waiting]
    return [at - typed_at for typed_at, at in echoed if since <= typed_at < until]
