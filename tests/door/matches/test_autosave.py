"""Matches as stored: restarts, a database that cannot be written, and old releases' files."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from operator import itemgetter
from pathlib import Path
from random import Random

import pytest

from door.host.operations import Operations
from door.model.browsers import browser_key
from door.store import games
from engine import read_record, state_after
from tests import make_fixture
from tests.support.door import WINNING_ORDER, control

FIXTURES = Path(__file__).parents[2] / "fixtures"


@contextmanager
def locked(door):
    door.expects_errors = True
    with closing(sqlite3.connect(door.app.store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("seed", range(3))
async def test_the_record_replays_to_the_live_game_across_restarts(door, seed):
    dice, players = Random(seed), await door.match()
    for _ in range(60):
        for player in dice.choices(players, k=3):
            commands = dice.choices(["fa", "ba", "J", "J", "3h", "L", "k", "fn", "x"], k=3)
            await player.type(dice.choice("abcxyz") + "".join(commands) + "\r")
        if dice.random() < 0.08:
            views = [players[0].match.view(side) for side in (0, 1)]
            await door.restart()
            players = [await door.connect(name, "resume") for name in ("ada", "bob")]
            assert [players[0].match.view(side) for side in (0, 1)] == views
        await door.advance(dice.randint(1, 2))
    match = players[0].match
    live = [match.view(side) for side in (0, 1)]
    for player in players:
        await player.type(control("C"), "d")
    record = read_record((await door.run("ada", "record 1")).stdout)
    assert state_after(record) == {
        "turn": match.turn,
        "result": "draw",
        "sides": [{"board": view.rows, "stats": view.mine.as_json()} for view in live],
    }
    assert len({(turn, order[0]) for turn, order in record.orders}) == len(record.orders)


async def test_a_restart_keeps_pace_pauses_and_offers(door):
    ada, bob = await door.match(flags="-s nice -p blitz")
    await door.advance(1)
    await ada.type(control("C"), "d", control("P"))
    await door.advance(20)
    await door.restart(days_down=2)
    assert not door.app.matches.live
    bob, ada = await door.connect("bob", "resume"), await door.connect("ada", "resume")
    assert bob.shows("Paused by ada for 1:40")
    await ada.type(control("P"))
    await door.advance(4)
    assert bob.match.turn == 8
    assert bob.shows("Draw offered")
    await ada.type(control("P"))
    assert ada.shows("1 pause left")


async def test_a_bot_plays_on_after_a_restart(door):
    unguarded = '"open"\n' + " " * 23 + "#\n" + "\n" * 7 + "ABC\nYZ\n"  # guards can beat him
    await door.run("ada", "import", unguarded)
    ada = await door.connect("ada", "war -o skirmish -s open general")
    await ada.type("sy\r")
    await door.advance(10)
    assert ada.shows("turn 10")
    await door.restart()
    ada = await door.connect("ada", "resume")
    await door.advance(1200, step=100)
    assert ada.shows("You lost")


async def test_play_goes_on_while_nothing_can_be_saved_and_saving_catches_up(door, caplog):
    ada, bob = await door.duel()
    eve = await door.connect("eve", "edit nice")
    with locked(door):
        await eve.type("wmine\r")
        assert eve.shows("The server cannot save just now")
        await ada.type(WINNING_ORDER)
        await door.advance(200)
        assert ada.shows("You won")
        assert bob.shows("Not saved yet")
    assert "database is locked" in caplog.text
    await door.advance(1)
    assert not bob.shows("Not saved yet")
    assert await door.json("eve", "mazes") == []
    record = read_record((await door.run("bob", "record 1")).stdout)
    assert state_after(record)["result"] == ada.participant.side
    assert (await door.json(None, "ladder ada"))["results"]["unrated"]["won"] == 1


async def test_a_fault_with_one_match_does_not_stop_the_others_being_saved(door):
    door.expects_errors = True
    await door.match()
    eve = await door.connect("eve", "war -s nice recruit")
    eve.in_lobby.account.id = 999  # which no seat can refer to
    await eve.type("sy\r")
    eve.in_lobby.account.id = 3
    await door.advance(5, step=1)
    await door.app.matches.autosave.save()
    assert (await door.json("ada", "games"))[0]["turns"] == 5


async def test_orders_given_in_a_pause_are_saved_without_a_turn(door):
    ada, bob = await door.match()
    for player in (ada, bob):
        await player.type(control("P"))
    await door.advance(1)
    await ada.type("aJ\r")
    await door.advance(1)
    stored = await door.app.store.read(games.unfinished, 1)
    assert [order for _, order in read_record(stored.record).orders] == ["AJ"]


async def test_an_account_that_cannot_be_deleted_keeps_its_games(door):
    ada, _ = await door.match()
    await door.advance(2)
    with locked(door):
        assert (await door.run("ada", "unregister ada")).status == 1
    assert ada.match.outcome is None


@pytest.mark.parametrize("release", sorted(FIXTURES.iterdir()), ids=lambda path: path.name)
async def test_what_a_release_stored_still_opens_whole(door, release):
    await check_opens_whole(door, release)


async def test_a_fixture_can_be_made_of_what_is_stored_today(door):
    await make_fixture.make(door, door.folder / "today")
    await check_opens_whole(door, door.folder / "today")


async def check_opens_whole(door, release):
    expected = json.loads((release / "expected.json").read_text())
    has_old_tallies = release.name in ("1.0.0", "1.1.0")  # which the ladder's tests look at
    await door.stop()
    shutil.copy(release / "wardoor.db", door.folder)
    await door.start()
    for command, output in expected["ada"].items():
        if command == "campaign --json":  # missions may change, but not what was won in them
            won, now = itemgetter("name", "stars", "best"), await door.json("ada", "campaign")
            assert [*map(won, now)] == [*map(won, json.loads(output))]
        elif command in ("fort keep --json", "daily --json"):  # which have gained fields
            now, then = json.loads((await door.run("ada", command)).stdout), json.loads(output)
            assert now | then == now
        elif not (has_old_tallies and command.startswith("ladder")):
            assert (await door.run("ada", command)).stdout == output
    for command, output in expected.get("operator", {}).items():
        name, *arguments = command.split()
        assert await Operations(door.app).run(name, arguments) == output
    ada = await door.connect("ada", "resume")
    assert ada.board == expected["resumed board"]
    assert ada.match.controllers[ada.participant.side].state() == expected.get("tasks", {})
    assert state_after(read_record((release / "record.json").read_bytes())) == expected["end"]
    newcomer = await door.connect(None)
    await newcomer.type("bob\r", "sesame!\r")
    assert newcomer.shows("You are bob")
    await newcomer.type("\r")
    if last_row := expected.get("draft's last row"):
        assert newcomer.board[9] == last_row
    else:
        assert newcomer.board[0].startswith("*****")
    if "bbs" in expected.get("operator", {}):
        assert (await make_fixture.arrive_from_bbs(door)).shows("You are Dark_Lord@pit")
    if cookie := expected.get("cookie"):
        assert (await door.app.logins.prove_key(browser_key(cookie, ""))).account.name == "wendy"
    if maze := expected.get("deleted maze"):
        own = door.app.library.files_of(ada.in_lobby.account)
        await own.bring_back(*await own.previous_versions())
        assert {"file": "mine", "name": maze} in await door.json("ada", "mazes")
