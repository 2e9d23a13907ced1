"""Adds a release's folder to `tests/fixtures/`: a little of all that it stores, and how that reads.

`tests/door/matches/test_autosave.py` opens every such folder.
"""

import argparse
import asyncio
import json
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path
from unittest import mock

from door.host.operations import Operations
from door.model.browsers import browser_key
from door.sessions.caller import Caller
from engine import read_record, state_after
from tests.support.door import DUEL_ARMY, DUEL_MAZE, Door, control, key_of
from tests.support.events import begin_game, new_event, programs
from tests.support.raids import MAZE, RESIGN, raid
from tests.support.tours import mission

FIXTURES = Path(__file__).parent / "fixtures"
ADDRESS, COOKIE = "198.51.100.7", "a-cookie-of-forty-three-characters-for-test"
ADAS_COMMANDS = [
    *(f"{name} --json" for name in ("games", "keys", "mazes", "scores", "news", "campaign")),
    *(f"{name} --json" for name in ("ladder", "ladder -o skirmish", "fort keep", "daily")),
    *("event club --json", "export -f mine", "export -f sent", "export -o duel", "record 1"),
]
OPERATIONS = ["motd", "registration", "invites", "bans", "mutes", "reports 1", "bbs"]


async def run(door, who, command, stdin=b""):
    done = await door.run(who, command, stdin)
    assert done.status == 0, done.stderr
    return done.stdout


async def operate(door, command):
    name, *arguments = command.split()
    return await Operations(door.app).run(name, arguments)


async def hang_up(door):
    for client in door.clients:
        await client.drop()


async def arrive_from_bbs(door):
    return await door.connect(Caller(ADDRESS, key=key_of("pit")), "door 7 Dark Lord")


async def add_people(door):
    await door.players("ada", "bob")
    await (await door.connect("bob")).type("account\r", "p", "sesame!\r", "sesame!\r")
    browser = await door.connect(Caller(ADDRESS, key=browser_key(COOKIE, "Firefox on Linux")))
    await browser.type("wendy\r", "sesame!\r", "sesame!\r")
    await door.app.bbses.add("pit", key_of("pit").fingerprint)
    await arrive_from_bbs(door)


async def add_rated_games(door):
    for flags in ("-s nice", "-o skirmish -s nice"):
        ada, bob = await door.match(flags=flags)
        await ada.type("aj\r")
        await bob.type("aj\r", control("T"), "you play badly\r")
        await door.advance(70)
        await bob.type(*RESIGN)
        await hang_up(door)
    for command in ("report bob rudeness", "share 1"):
        await run(door, "ada", command)


async def add_files(door):
    for who in ("ada", "bob"):
        await run(door, who, "import -o duel", DUEL_ARMY)
    await run(door, "ada", "import -f mine", MAZE + '"gone"\n# A\n')
    await run(door, "ada", "mazes delete gone -f mine")
    own = door.app.library.files_of((await door.caller("ada")).account)
    await own.put("sent", b'Remarks\r\n"one"\r\n#  A\r\n')
    await run(door, "bob", "import", DUEL_MAZE)
    await run(door, "bob", "give duel ada")


async def add_raids(door):
    await run(door, "ada", "publish keep -f mine -o duel")
    await raid(door, "bob", "raid keep")
    await raid(door, "kim", "raid keep", wait=None)
    for who, keys in (("ada", "\r"), (None, "\r\r")):  # a guest's raid waits for them to register
        raider = await door.connect(who, "daily")
        await raider.type(*keys)
        await door.advance(2)
        await raider.type(*RESIGN)
    async for _ in mission(door, {}):
        pass


async def add_event(door):
    await new_event(door, "--programs --minutes 10", organiser="bob")
    ada, kim = await programs(door, "ada", "kim")
    await begin_game(door, ada, kim)
    await ada.attack()
    await door.advance_until(lambda: not ada.client.in_lobby.is_playing)
    await run(door, "bob", "event end club")


async def add_score(door):
    ada = await door.connect("ada", "tetris 2")
    await ada.type(" ")
    await door.advance(1)
    await ada.type("q")


async def add_unfinished_work(door):
    """Returns how it looked."""
    ada = await door.connect("ada", "war -s nice sergeant")
    await ada.type("sy\r", "a,bx\r", "cd\r", "dey\r", "e,fp\r", "\r", "g3j\r")
    await ada.escape()  # or the board would show the route of the chosen men
    await door.advance(10)
    bob = await door.connect("bob", "edit")
    await bob.type("g")
    return {
        "resumed board": ada.board,
        "tasks": ada.match.controllers[ada.participant.side].state(),
        "draft's last row": bob.board[9],
    }


async def add_house_rules(door):
    for command in ("motd Club night is on Friday.", "registration invite", "invite"):
        await operate(door, command)
    for command in ("mute kim 60", "ban 192.0.2.0/24", "ban bbs:pit:8"):
        await operate(door, command)


async def make(door, folder):
    with mock.patch.multiple("secrets", randbits=lambda bits: 4, randbelow=lambda limit: 0):
        for add in (add_people, add_rated_games, add_files, add_raids, add_event, add_score):
            await add(door)
            await hang_up(door)
        expected = await add_unfinished_work(door)
    await hang_up(door)
    await add_house_rules(door)
    await door.restart()
    expected["operator"] = {each: await operate(door, each) for each in OPERATIONS}
    expected["cookie"], expected["deleted maze"] = COOKIE, "gone"
    await door.stop()

    folder.mkdir()
    with closing(sqlite3.connect(door.app.store.path)) as db:
        tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        empty = [name for (name,) in tables if not db.execute(f"SELECT 1 FROM {name}").fetchone()]
        assert not empty, f"add something to these tables: {empty}"
        db.execute("VACUUM INTO ?", [str(folder / "wardoor.db")])

    await door.start()  # reading comes after the copy, as it marks news as read
    expected["ada"] = {each: await run(door, "ada", each) for each in ADAS_COMMANDS}
    assert "[]\n" not in expected["ada"].values()
    (folder / "record.json").write_text(record := expected["ada"]["record 1"])
    expected["end"] = state_after(read_record(record))
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")


async def make_afresh(folder):
    with tempfile.TemporaryDirectory() as data:
        door = Door(Path(data))
        door.clock.skip_days(-1 / 24)  # so that it is in the past for the test that opens it
        await door.start()
        await make(door, folder)
        await door.stop()


def main():
    project = tomllib.loads((FIXTURES.parents[1] / "pyproject.toml").read_text())["project"]
    parser = argparse.ArgumentParser(prog="python -m tests.make_fixture", description=__doc__)
    parser.add_argument("release", nargs="?", default=project["version"])
    if (folder := FIXTURES / parser.parse_args().release).exists():
        parser.error(f"{folder} exists, and a released fixture is never changed")
    asyncio.run(make_afresh(folder))


if __name__ == "__main__":
    main()
