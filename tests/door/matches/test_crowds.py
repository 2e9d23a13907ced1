"""A full server keeps its running games, and one player's costly games slow only themselves."""

import itertools

import pytest

from door.base.load import Shed
from door.store import raids
from tests.support.door import control


async def under_load(door, busy):
    for _ in range(30):
        door.app.common.load.note(busy)
    await door.settle()


@pytest.fixture(autouse=True)
def none_is_always_admitted(monkeypatch):
    monkeypatch.setattr("door.matches.gate._ALWAYS", 0)


async def test_whoever_must_wait_is_told_and_starts_by_themselves(door):
    await under_load(door, 0.9)
    ada, bob = await door.match()
    cy, di = await door.connect("cy"), await door.connect("di", "war -s nice recruit")
    await cy.type("daily\r", "\r")
    await di.type("sy\r", "s")
    assert all(each.shows("The server is full") for each in (ada, bob, cy))
    assert (cy.shows("1 ahead of you"), door.app.matches.live) == (True, {})
    assert not (await door.json("cy", "daily"))["has_tried"]
    await under_load(door, 0.2)
    assert [bool(each.participant) for each in (ada, bob, cy, di)] == [True, True, True, False]


async def test_a_player_who_comes_back_goes_first(door):
    ada = await door.connect("ada", "raid nice")
    await door.advance(2)
    await ada.drop()
    await under_load(door, 0.9)
    bob, ada = await door.connect("bob", "raid nice"), await door.connect("ada", "resume")
    await door.advance(3)
    assert ada.shows("Waiting for room")
    await under_load(door, 0.75)
    await door.advance(2)
    assert (ada.match.turn, bob.participant) == (4, None)


async def test_a_paused_game_needs_room_again_and_goes_on_by_itself(door):
    ada = await door.connect("ada", "raid nice")
    await door.advance(2)
    await ada.type(control("P"))
    await under_load(door, 0.9)
    await ada.type(control("P"))
    await door.advance(10)
    assert (ada.match.turn, ada.shows("Waiting for room")) == (2, True)
    await ada.type(control("P"))
    assert not door.app.matches.gate.queue
    await ada.type(control("P"))
    await door.advance(10)
    await under_load(door, 0.75)
    await door.advance(2)
    assert (ada.match.turn, ada.shows("Waiting for room")) == (4, False)


async def test_a_rush_of_returns_does_not_all_play_on_before_its_cost_shows(door):
    players = [await door.connect(f"player{each}", "raid nice -p blitz") for each in range(6)]
    for each in players:
        await each.type(control("P"))
    await under_load(door, 0.79)
    for each in players:
        await each.type(control("P"))
    await door.advance(5)
    assert 0 < sum(bool(each.match.turn) for each in players) < 6


async def test_one_account_has_only_so_many_seats(door):
    await door.restart(boards=2)
    await door.players("bob")
    first = await door.connect("ada", "raid nice")
    await door.advance(2)
    await first.drop()
    seated = [await door.connect("ada", "war -s nice ada") for _ in range(2)]
    for each in seated:
        await each.type("sy\r")
    for command in ("bob", "recruit", "raid nice", "resume 1"):
        assert (await door.connect("ada", command)).shows("too many boards"), command
    await seated[0].drop()
    assert (await door.connect("ada", "resume 1")).participant


@pytest.mark.parametrize(
    ("command", "keys"), [("edit nice", "tr"), ("edit nice", "t1"), ("tutorial", "")]
)
async def test_trials_and_lessons_pass_the_gate(door, command, keys):
    await door.restart(boards=2)
    tried = [await door.connect("ada", command) for _ in range(3)]
    for each in tried:
        await each.type(keys)
    assert [each.shows("too many boards") for each in tried] == [False, False, True]
    assert len(door.app.matches) == len(door.app.matches.gate.running) == 2
    for each in tried:
        await each.drop()
    assert len(door.app.matches) == len(door.app.matches.gate.running) == 0


async def test_a_lesson_waits_for_room_like_any_match(door):
    await under_load(door, 0.9)
    ada = await door.connect("ada", "tutorial")
    await door.advance(3)
    assert ada.shows("turn 0") and ada.shows("Waiting for room")
    await under_load(door, 0.2)
    await door.advance(1)
    assert ada.shows("turn 2")


async def test_leaving_the_queue_gives_up_the_raid_which_can_be_asked_for_again(door):
    ada = await door.connect("ada", "raid nice")
    await ada.type(control("C"), "ry")
    await under_load(door, 0.9)
    await ada.type("r", "q", "r")
    assert ada.shows("0 ahead of you") and ada.in_lobby.doing == "waiting for room"
    await ada.type("q")
    await under_load(door, 0.2)
    assert not (ada.participant or door.app.matches.gate.running)


async def test_a_link_that_drops_as_a_raid_starts_costs_no_attempt(door, monkeypatch):
    async def dropping(query, *arguments):
        if query is raids.begin:
            ada.closed()
        return await write(query, *arguments)

    ada, write = await door.connect("ada", "forts"), door.app.store.write
    monkeypatch.setattr(door.app.store, "write", dropping)
    await ada.type("\r")
    assert await door.app.store.read(lambda db: db.table("attempts").count) == 0


async def test_a_seat_can_be_taken_over_at_the_limit_of_boards(door):
    await door.restart(boards=1)
    await door.connect("ada", "raid nice")
    assert (await door.connect("ada", "resume")).participant
    quick = await door.connect("ada")
    await quick.type("1")
    assert quick.shows("too many boards") and not quick.shows("Looking for")


async def test_a_raid_that_waits_for_room_is_counted_once(door):
    await door.restart(challenges=1)
    await under_load(door, 0.9)
    ada = await door.connect("ada", "raid nice")
    await under_load(door, 0.2)
    assert ada.participant


async def test_only_running_games_hold_the_bots(door):
    await door.restart(bot_games=1)
    ada = await door.connect("ada", "raid nice")
    bob = await door.connect("bob", "campaign")
    await bob.type("\r")
    cy, _ = await door.match("cy", "di")
    assert bob.shows("The server is full") and cy.participant
    await ada.type(control("P"))
    await under_load(door, 0)
    await ada.type(control("P"))
    await door.advance(5)
    assert (bob.match.turn, ada.match.turn, ada.shows("Waiting for room")) == (5, 0, True)


async def test_those_who_wait_count_against_their_limits(door):
    await door.restart(unfinished=2)
    await under_load(door, 0.9)
    waiting = [await door.connect("ada", f"raid {number}") for number in (1, 2, 3)]
    assert [each.shows("too many unfinished") for each in waiting] == [False, False, True]


async def test_the_same_raid_asked_for_twice_on_a_full_server_is_one_game(door):
    await under_load(door, 0.9)
    for _ in range(2):
        await door.connect("ada", "raid nice")
    await under_load(door, 0.2)
    assert len(door.app.matches.live) == 1


async def test_a_program_is_told_when_to_try_again(door):
    await under_load(door, 0.9)
    program = await door.connect("prog", "api", term=None)
    await program.send(type="challenge", name="recruit")
    for request in ({"type": "setup"}, {"type": "raid", "fort": 1}):
        assert (await program.send(**request))[-1]["retry_seconds"] > 0
    await under_load(door, 0.2)
    assert "start" in [each["type"] for each in await program.send(type="setup")]


async def test_a_rush_is_not_all_admitted_before_its_cost_shows(door):
    await under_load(door, 0.69)
    players = [await door.connect(f"player{each}", "raid nice -p blitz") for each in range(6)]
    assert 0 < sum(bool(each.participant) for each in players) < 6


async def test_what_matters_least_is_shed_first(door):
    ada, eve = await door.connect("ada", "raid nice"), await door.connect("eve", "watch general")
    cy = await door.connect("cy", "tetris")
    losses = []
    for shed in Shed:
        await under_load(door, shed.value + 0.01)
        await ada.type("\t")
        turn, writes = ada.match.turn, eve.writes
        await door.advance(4, step=0.25)
        assert ada.match.turn == turn + 4
        losses.append((eve.writes - writes, cy.shows("too busy")))
    assert losses == [(16, False), (2, False), (0, False), (0, True)]
    assert (await door.connect("di", "watch recruit")).shows("too busy")
    assert (await door.connect("fay", "watch general")).shows("MEN/LIFE")  # which costs no new game


async def test_the_cost_of_an_army_slows_only_the_games_of_whoever_chose_it(door, monkeypatch):
    monkeypatch.setattr("door.matches.match.time.thread_time", itertools.count(0, 0.02).__next__)
    cy, _ = await door.match("cy", "di", "-s nice -p blitz")
    await door.run("ada", "import -o far", "f A1 9 47 1 1\ngi ## 999 47 1 1\n")
    games = []
    for _ in range(5):
        games.append(await door.connect("ada", "war -o far -p blitz general"))
        await games[-1].type("gsy\r")
    await door.advance(20)
    assert cy.match.turn == 80
    assert 45 <= sum(each.match.turn for each in games) <= 55  # a twentieth of the time
