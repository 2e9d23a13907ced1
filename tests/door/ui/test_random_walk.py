"""Random keys, clicks and resizes on every screen. The `door` fixture fails on any logged error."""

import os
import string
from contextlib import nullcontext
from random import Random

import pytest

from door.ui.toolkit.screen import Screen
from tests.support.browser import in_browsers
from tests.support.door import DOWN, LEFT, RIGHT, UP, click, control, drag
from tests.support.events import new_event

STEPS = 60
SIZES = [(50, 30), (80, 24), (130, 40), (190, 52), (40, 20), (12, 4), (81, 25)]
KEYS = [
    *string.printable[:95],
    *map(control, "ACDEFGKLNOPRTUW"),
    *["\r", "\t", UP, DOWN, LEFT, RIGHT, "y", "q"] * 6,
    *("\x1b[5~", "\x1b[6~", "\x1b[Z", "\x1b[H", "\x1b[F", "\x1b[3~", "\x7f", "é", "你"),
    *("\x1b[200~ab\rc\x1b[201~", "\x1b[<64;9;9M", "\x1b[<65;9;9M"),
]


async def step(door, client, dice):
    cols, rows = client.screen.columns, client.screen.lines
    spot, other = ((dice.randrange(rows), dice.randrange(cols)) for _ in range(2))
    roll = dice.random()
    if roll < 0.6:
        await client.type(dice.choice(KEYS))
    elif roll < 0.85:
        await client.type(click(*spot, button=dice.choice([0, 0, 0, 2, 4])))
    elif roll < 0.9:
        await client.type(drag(spot, other))
    elif roll < 0.93:
        await client.escape()
    elif roll < 0.96:
        await client.resize(*dice.choice(SIZES))
    else:
        await door.advance(dice.choice([0.5, 4]))


# A command, and keys, that lead to each screen. Game 1 is finished, and bob plays cy.
STARTS = {
    "fort's log": ("", "forts\rl"),  # before any walk can unpublish the fort
    **{word: ("", f"{word}\r") for word in ("more", "quick", "terms", "news", "watch", "manual")},
    **{word: ("", f"{word}\r") for word in ("mazes", "forts", "events", "games", "ladder")},
    **{word: (word, "") for word in ("", "friend", "tutorial", "campaign", "worms", "tetris")},
    **{word: (word, "") for word in ("replay 1", "watch bob", "watch general", "join club")},
    "account": ("", "account\r"),
    "previous": ("", "mazes\ru"),
    "daily": ("daily", ""),
    "help": ("", "?"),
    "fort's page": ("", "forts\rt"),
    "new event": ("", "events\rncup\r"),
    "event's games": ("join club", "g"),
    "summary": ("replay 1", "s"),
    "editor": ("edit nice", ""),
    "trial": ("edit nice", "tr"),
    "building lesson": ("tutorial", control("N") * 5),
    "match": ("war -s nice recruit", "sy"),
    "typed match": ("war --typed -s nice recruit", "sy"),
    "raid": ("campaign 4", "\r"),
    "ending": ("war -s nice recruit", "sy\x03ry"),
    "welcome": (None, ""),
}


async def furnish(door):
    ada, bob = await door.duel()
    await door.advance(4)
    await ada.type(control("C"), "ry")
    await ada.drop()
    await bob.drop()
    await door.run("ada", "publish duel -o duel")
    await door.run("bob", "give duel ada")
    await new_event(door)
    bob, _ = await door.match("bob", "cy")
    await bob.type(control("F"), "*\r")


def screens(base=Screen):
    """Those that no other extends."""
    ours = [each for each in base.__subclasses__() if each.__module__.startswith("door.")]
    return set().union(*map(screens, ours)) or {base}


@pytest.fixture(params=[nullcontext, in_browsers], ids=["terminal", "browser"])
def transport(request):
    with request.param():
        yield


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", "1"))))
async def test_no_key_click_or_size_makes_a_fault(door, transport, seed):
    """Set WALKS for a longer hunt."""
    dice, seen = Random(seed), set()
    await door.restart(challenges=1000, unfinished=1000)
    await furnish(door)
    for name, (command, keys) in STARTS.items():
        client = await door.connect(None if command is None else "ada", command or "")
        await client.type(keys)
        for _ in range(STEPS):
            if client.status is None:
                seen.add(type(client.handler.screen))
                await step(door, client, dice)
        assert "made a mistake" not in client.stdout + client.stderr, name
        await client.drop()
    assert {each.__name__ for each in screens() - seen} == {"QueueScreen"}  # only when full
