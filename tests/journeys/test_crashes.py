"""No match is lost to a restart, nor to `kill -9`."""

import json
import random
import re
import signal
import time

import aiohttp
import pytest

from tests.samples import NICE
from tests.support.browser import PageModel
from tests.support.door import DUEL_MAZE, WINNING_ORDER
from tests.support.raids import MAZE as KEEP
from tests.support.raids import WIN
from tests.support.real import DUEL, PATIENCE, free_port, wait_for
from tests.support.screen import EmulatedScreen

TURN_SECONDS = 0.02
FLAGS = ("--turn-seconds", TURN_SECONDS)
CLIENTS_LAST_WORDS = rb"Connection to|client_loop|Read from remote"  # they scroll the screen


def crash(server, dice, within):
    """Kill the server at a seeded moment, let clients show all that it sent, and start it again."""
    time.sleep(dice.uniform(0, within))
    server.stop(signal.SIGKILL)
    for terminal in server.terminals:
        terminal.finish()
        terminal.output = re.split(CLIENTS_LAST_WORDS, terminal.output)[0]
    leave(server)
    server.start(*FLAGS)


def latest_game(server):
    return json.loads(server.run("ada", "games --json").stdout)[0]


def begin_stored_match(server, flags):
    players = server.match(flags=flags)
    wait_for(lambda: server.query("SELECT 1 FROM games WHERE finished IS NULL"))
    return players


def resume_and_resign(server, last_seen):
    assert last_seen > 0
    ada = server.terminal("ada", "resume").expect("Paused: bob is away")
    assert ada.turn >= max(last_seen - 2 / TURN_SECONDS, 0)
    bob = server.terminal("bob", "resume").expect("MEN/LIFE")
    ada.until(lambda: not ada.shows("bob is away"))
    bob.type("\x03ry\r").expect("r rematch")
    leave(server)


def leave(server):
    while server.terminals:
        server.terminals.pop().close()


def during_setup(server, dice):
    column = dice.randrange(1, 40)
    ada, bob = server.terminal("ada", "bob"), server.terminal("bob", "war -s nice ada")
    bob.expect("is building")
    ada.expect("is building").type(f"9j{column}lp#")
    drawn = "\n" * 9 + " " * column + "#"
    drafts = "SELECT draft ->> 'picture' FROM drafts ORDER BY account"
    wait_for(lambda: server.query(drafts) == [(drawn,), (NICE.picture,)])
    ada.type("kpa")
    crash(server, dice, within=0.3)

    ada, bob = server.terminal("ada", "resume"), server.terminal("bob", "resume")
    assert ada.expect("bob is building").board[9].rstrip() == " " * column + "#"
    assert [row.rstrip() for row in bob.expect("ada is building").board[:10]] == NICE.rows
    for player in (ada, bob):
        player.type("qy\r").expect("Whom do you want to fight?")
    leave(server)


def during_a_save(server, dice):
    ada = server.terminal("ada", "edit nice").expect("Complete")
    *confirmed, last = (f"maze{dice.getrandbits(32)}" for _ in range(dice.randrange(2, 6)))
    for name in confirmed:
        ada.type(f"w{name}\r").expect(f'Saved "{name}"')
    ada.type(f"w{last}\r")
    crash(server, dice, within=0.004)

    stored = dict(server.query("SELECT name, picture FROM setups WHERE name != 'duel'"))
    assert stored.keys() >= {*confirmed, *[last] * ada.shows(f'Saved "{last}"')}
    assert server.run("ada", "export").stdout.decode().count(NICE.picture) == len(stored)


def during_play(server, dice):
    ada, _ = begin_stored_match(server, "-s nice")
    turn = dice.choice([5, 30, 55, 125])
    ada.type("a3j\r").until(lambda: ada.turn >= turn)
    crash(server, dice, within=0.1)
    resume_and_resign(server, ada.turn)


def during_the_last_turn(server, dice):
    ada, _ = begin_stored_match(server, DUEL)
    ada.type(WINNING_ORDER).until(lambda: "A" in ada.board[12] + ada.board[13])
    crash(server, dice, within=5 * TURN_SECONDS)
    game = latest_game(server)
    if ada.shows("You won") or game["finished"]:
        assert (game["result"], game["how"]) == ("won", "played")
    else:
        resume_and_resign(server, ada.turn)


def during_a_raid(server, dice):
    def counts():
        fort = json.loads(server.run("ada", "fort keep --json").stdout)
        return fort["raids"], fort["clears"]

    server.run("ada", "import", KEEP.encode())
    server.run("ada", "publish keep -o duel")
    raids, clears = counts()
    bob = server.terminal("bob", "raid keep").expect("MEN/LIFE").type(WIN)
    wait_for(lambda: server.query("SELECT 1 FROM games WHERE finished IS NULL"))
    crash(server, dice, within=60 * TURN_SECONDS)
    if server.query("SELECT 1 FROM games WHERE finished IS NULL"):
        assert not bob.shows("r again")
        bob = server.terminal("bob", "resume").expect("MEN/LIFE")
        bob.until(lambda: bob.turn > 0).type("\x03ry\r").expect("r again")
    is_cleared = json.loads(server.run("bob", "games --json").stdout)[0]["result"] == "won"
    assert counts() == (raids + 1, clears + is_cleared)
    leave(server)


def during_an_event(server, dice):
    event = f"cup{dice.getrandbits(16)}"
    assert server.run("ada", f"event new {event} -o duel").returncode == 0
    ada, bob = (server.terminal(name, f"join {event}") for name in ("ada", "bob"))
    for player in (ada, bob):
        player.expect("Play begins in").type(f"\x1b[200~{DUEL_MAZE}\x1b[201~")
        player.expect("Complete").type("sy\r")
    wait_for(lambda: server.query("SELECT 1 FROM games WHERE finished IS NULL"))
    ada.expect("MEN/LIFE").type(WINNING_ORDER)
    crash(server, dice, within=30 * TURN_SECONDS)
    if server.query("SELECT 1 FROM games WHERE finished IS NULL"):
        assert not ada.shows("You won")
        ada, bob = (server.terminal(name, f"join {event}") for name in ("ada", "bob"))
        ada.until(lambda: ada.shows("MEN/LIFE") and not ada.shows("bob is away"))
        bob.expect("MEN/LIFE").type("\x03ry\r")
        ada.expect("You won")
    assert server.run("ada", f"event end {event}").returncode == 0
    standings = json.loads(server.run("bob", f"event {event} --json").stdout)["standings"]
    assert [(each["name"], each["points"], each["lost"]) for each in standings] == [
        ("ada", 2, 0),
        ("bob", 0, 1),
    ]
    leave(server)


def check_database(server):
    assert server.query("PRAGMA integrity_check") == [("ok",)]
    assert server.query("PRAGMA foreign_key_check") == []
    results = """SELECT account, sum(outcome = 'won'), sum(outcome = 'lost') FROM seats
        WHERE outcome IN ('won', 'lost') AND game NOT IN (SELECT game FROM raids)
        GROUP BY account"""
    tallies = """SELECT account, sum(won), sum(lost) FROM tallies
        GROUP BY account HAVING sum(won + lost)"""
    assert server.query(results) == server.query(tallies)
    assert server.query("SELECT id FROM games WHERE finished IS NULL") == []


@pytest.mark.parametrize(
    ("moment", "kills"),
    [
        *((each, 5) for each in (during_setup, during_a_save, during_play, during_the_last_turn)),
        (during_a_raid, 3),
        (during_an_event, 3),
    ],
)
def test_kill_9_at_seeded_moments(server, moment, kills):
    server.start(*FLAGS).register_duellists()
    for seed in range(kills):
        moment(server, random.Random(seed))
        check_database(server)
    assert " error " not in server.log


async def test_kill_9_under_a_browser(server):
    port, jar = free_port(), aiohttp.CookieJar(unsafe=True)
    flags, site = (*FLAGS, "--web-port", port), f"http://127.0.0.1:{port}"

    async def open_tab(command):
        socket = await http.ws_connect("/socket", params={"command": command}, origin=site)
        return socket, PageModel()

    async def read_until(condition):
        while not condition():
            page.take(await socket.receive_json(timeout=PATIENCE))

    def turn():
        shown = re.search(r"turn (\d+)", page.text)
        return int(shown[1]) if shown else -1

    server.start(*flags).register("ada")
    ada = server.terminal("ada", "friend").expect("/accept/")
    async with aiohttp.ClientSession(site, cookie_jar=jar) as http:
        socket, page = await open_tab("accept " + re.search(r"/accept/(\S+)", ada.text)[1])
        await read_until(lambda: page.shows("Fight with this maze?"))
        await socket.send_bytes(b"y")
        ada.expect("is ready").type("sy")
        wait_for(lambda: server.query("SELECT 1 FROM games WHERE finished IS NULL"))
        for seed in range(2):
            due = turn() + 2 / TURN_SECONDS + random.Random(seed).randrange(10, 50)
            await read_until(lambda due=due: turn() >= due)
            server.stop(signal.SIGKILL)
            await socket.close()
            server.start(*flags)
            socket, page = await open_tab(page.state["way_back"])
            await read_until(lambda page=page: page.shows("ada is away"))
            assert turn() >= due - 2 / TURN_SECONDS
            ada = server.terminal("ada", "resume").expect("MEN/LIFE")
        await socket.send_bytes(b"\x03ry")
        ada.expect("You won")
        await socket.close()
    check_database(server)
    assert " error " not in server.log


def test_sigterm_restores_terminals_and_play_goes_on_from_the_very_turn(server):
    server.start(*FLAGS).register_duellists()
    ada, bob = server.match(flags=DUEL)
    ada.type("a4h\r").until(lambda: ada.board[9].startswith("#A"))
    assert server.stop(signal.SIGTERM) == 0
    for player in (ada, bob):
        assert player.finish() == 1
        assert player.shows("The server is stopping. Your games are kept")
        ending = player.output[-200:]
        assert all(mode in ending for mode in (b"\x1b[?25h", b"\x1b[?2004l", b"\x1b[?1049l"))
    ada_then = EmulatedScreen()
    ada_then.output = ada.output.rpartition(b"\x1b[2J")[0]

    server.start(*FLAGS)
    ada = server.terminal("ada", "resume").expect("Paused: bob is away")
    assert (ada.lines[0], ada.board) == (ada_then.lines[0], ada_then.board)
    server.terminal("bob", "resume")
    ada.expect("Play goes on in").type("afajh3j\r").expect("You won")
