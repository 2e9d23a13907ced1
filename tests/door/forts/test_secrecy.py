"""Every way of getting at a fort gives only what the asker's own men saw, until they clear it."""

import json

import pytest

from tests.support.door import control
from tests.support.raids import RESIGN, raid
from tests.support.screen import EmulatedScreen

SECRET = "***   #"


async def ways_that_show_it(door, name, game):
    found = set()
    for command in (f"record {game}", "forts --json", "fort keep --json", "mydata", "news --json"):
        if SECRET in (await door.run(name, command)).stdout:
            found.add(command.split()[0])
    screen, lines = EmulatedScreen(), (await door.run(name, f"cast {game}")).stdout.splitlines()
    screen.output = "".join(json.loads(line)[2] for line in lines[1:3]).encode()
    found |= {"cast"} if SECRET in screen.text else set()
    viewer = await door.connect(name, f"replay {game}")
    for key in "vvv":
        found |= {"replay"} if SECRET in viewer.text else set()
        await viewer.type(key if viewer.shows("Game") else "")
    account = (await door.caller(name)).account
    found |= {"sftp"} if await door.app.archive.open_records(account, 10) else set()
    return found - {"mydata"} if name == "ada" else found


@pytest.mark.parametrize("shares", [False, True])
async def test_a_failed_raid_shows_nothing_until_the_fort_is_cleared(door, fort, shares):
    bob = await raid(door, "bob", "raid keep", wait=None)
    assert SECRET not in bob.text
    if shares:
        assert "only with those who have cleared" in (await door.run("bob", "share 1")).stdout
    assert (
        await ways_that_show_it(door, "bob", 1) == await ways_that_show_it(door, "eve", 1) == set()
    )
    assert await ways_that_show_it(door, "ada", 1) == {"record", "cast", "replay"}

    assert (await raid(door, "bob", "raid keep")).board[23].startswith("    ***")
    await door.run("bob", "share 2")
    assert await ways_that_show_it(door, "bob", 1) == {"record", "cast", "replay", "sftp"}
    assert await ways_that_show_it(door, "eve", 2) == set()
    assert (await door.run(None, "record 2")).status == 1

    await raid(door, "eve", "raid keep")
    assert ("record" in await ways_that_show_it(door, "eve", 1)) == shares


async def test_nobody_can_watch_a_raid_or_ask_for_its_log(door, fort):
    await door.players("eve")
    bob = await door.connect("bob", "raid keep")
    await bob.type(control("F"), "eve\r")
    assert bob.shows("Nobody may watch a raid")
    eve = await door.connect("eve", "watch bob")
    assert eve.shows("The mazes are secret")
    await bob.type(*RESIGN[:2])
    assert bob.shows("A maze stays hidden until you clear it. Resign?")
    eve = await door.connect("eve")
    await eve.type("forts\rl")
    assert eve.shows("is not yours")


async def test_a_program_that_fails_gets_no_more_than_its_view(door, fort):
    program = await door.connect("prog", "api", term=None)
    await program.send(type="raid", fort=fort)
    await door.advance(3)
    told = await program.send(type="resign")
    assert told[-1]["type"] in ("end", "ok")
    await door.advance(1)
    assert SECRET not in str(told + program.messages())


async def test_a_days_fort_cannot_be_reached_by_its_number(door):
    bob = await door.connect("bob", "daily")
    await bob.type("\r")
    number = bob.match.raid.fort
    assert (await door.connect("eve", f"raid {number}")).shows("There is no fort")
    assert (await door.run("eve", f"fort {number}")).status == 1
