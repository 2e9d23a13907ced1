"""Players who start a match, and then type orders at a key a second."""

import asyncio
import itertools
from random import Random

import pyte

from tests.bench.clients import Terminal

FIGHTERS, BLASTERS = "abcdefghx", "yz"
_ENTRY_COLUMN = 53


def order_for(man, dice):
    """Mostly onwards, sliding along what is in the way; sometimes back, to get out of corners."""
    side = dice.choice("HL")
    if man in BLASTERS:
        return f"{man}bjJ{side}\r"
    if dice.random() < 0.25:
        return f"{man}fa{dice.randint(2, 6)}k{side}\r"
    return f"{man}faJ{side}\r"


def keys(dice):
    men = dice.sample(FIGHTERS + BLASTERS, len(FIGHTERS + BLASTERS))
    for man in itertools.cycle(men):
        yield from order_for(man, dice)


def opening(dice):
    """An order for every man at once, so that a short run measures the thick of a game."""
    return "".join(order_for(man, dice) for man in FIGHTERS + BLASTERS)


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

    def __init__(self, terminal, seed):
        self._terminal, self._dice = terminal, Random(seed)
        self._keys = itertools.chain([opening(self._dice)], keys(self._dice))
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
    """For each key, the seconds until the cursor showed it. A turn's frame is not an echo."""
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    frames, length, delays = iter(terminal.received), 0, []
    for typed_at, text in terminal.typed:
        length = 0 if text.endswith("\r") else length + 1
        if typed_at >= until:
            break
        for at, data in frames:
            stream.feed(data)
            if at > typed_at and (screen.cursor.y, screen.cursor.x) == (23, _ENTRY_COLUMN + length):
                break
        else:
            at = float("inf")
        if typed_at >= since:
            delays.append(at - typed_at)
    return delays
