"""Events at a terminal."""

import re

import pytest

from tests.support.door import DOWN, control
from tests.support.events import new_event, standings

RESIGN = (control("C"), "r", "y\r")


async def paired(door, flags="", **terminal):
    await door.run("org", f"event new club {flags}")
    players = [await door.connect(name, "join club", **terminal) for name in ("ada", "bob")]
    await door.advance(2)
    return players


async def playing(door, flags="", **terminal):
    players = await paired(door, flags, **terminal)
    for each in players:
        await each.type("gsy\r")
    await door.advance(3, step=1)
    return players


@pytest.mark.parametrize("size", [(80, 24), (50, 30)])
async def test_from_the_lobby_to_the_podium(door, size):
    ada = await door.connect("ada", size=size)
    await ada.type("events\r", "n", "club\r", "m", "5\r", "o", "c", "key\r", "n")
    assert ada.shows("5:00 left") and ada.shows("join club key")
    await ada.type("s", "t", "welcome\r")
    bob = await door.connect("bob", size=size)
    await bob.type("events\r", "\r")
    assert not bob.shows("welcome") and not bob.shows("club key")
    await bob.type("s", "key\r")
    assert bob.shows("<ada> welcome")
    await door.advance(1.1)
    await door.advance(10)
    for each in (ada, bob):
        assert each.shows("Play begins in 1:20") and each.shows("Open game")
        await each.type("gsy\r")
    await door.advance(3, step=1)
    await bob.type(*RESIGN)
    assert ada.shows("You won +2 points")
    await ada.type("q")
    assert ada.shows("1 ada 2 1-0-0 waiting")
    await ada.type("o", "e", "y\r")
    assert ada.shows("1st ada, 2 points")
    assert bob.shows("You are number 2")
    await bob.type("q")
    assert bob.shows("2 bob 0 0-1-0")
    await bob.type("q")
    assert bob.shows("Whom do you want to fight?")


async def test_the_clock_places_missing_men_and_fills_an_empty_home(door):
    ada, bob = await paired(door)
    await ada.type("10L", "jpa")
    await bob.type("l")
    await door.advance(115, step=5)
    assert ada.match.turn > 20 and not ada.match.outcome
    home = "".join(ada.board[:10])
    assert ada.board[0].startswith("*" * 10) and ada.board[1][10] == "A" and home.count("*") == 10
    assert set("ABCYZ#") <= set(home)
    assert "".join(bob.board[:10]).count("*") > 50


async def test_whoever_touches_no_key_forfeits_and_sits_out(door):
    ada, bob = await paired(door)
    await ada.type("gsy\r")
    await door.advance(93, step=3)
    assert bob.shows("Are you there?")
    await door.advance(40, step=5)
    await ada.type("q")
    assert ada.shows("1 ada 2 1-0-0 waiting") and ada.shows("2 bob 0 0-1-0 sitting out")


async def test_leaving_the_editor_forfeits_and_both_return_to_the_standings(door):
    ada, bob = await paired(door)
    await bob.type("q")
    assert bob.shows("Forfeit this game")
    await bob.type("y\r")
    await door.advance(1)
    assert ada.shows("bob forfeits") and ada.shows("1 ada 2 1-0-0")
    assert bob.shows("You are sitting out")


async def test_a_guest_who_is_cut_off_comes_back_by_their_code_to_their_maze(door):
    await door.run("org", "event new club")
    ada, guest = await door.connect("ada", "join club"), await door.connect(None, "join club")
    await guest.type("\r")
    code = re.search(r"resume (\S+)", guest.text)[1]
    await door.advance(2)
    await guest.type("g")
    home = guest.board[:10]
    await guest.drop()
    assert ada.shows("was cut off")
    guest = await door.connect(None, f"resume {code}")
    assert guest.shows("ada is building") and guest.board[:10] == home


async def test_the_next_game_leaves_time_to_look_at_the_last_and_to_sit_out(door):
    ada, bob = await playing(door)
    await bob.type(*RESIGN)
    await door.advance(13, step=1)
    assert ada.shows("You won")
    await door.advance(4, step=1)
    for each in (ada, bob):
        assert each.shows("Play begins in")
        await each.type("sy\r")
    await door.advance(3, step=1)
    await bob.type(*RESIGN, "q")
    await ada.type("q")
    await door.advance(4, step=1)
    await bob.type("s")
    await door.advance(20, step=5)
    assert bob.shows("You are sitting out")


async def test_resume_goes_to_the_event_unless_another_game_is_unfinished(door):
    await door.run("org", "event new club")
    await (await door.connect("ada", "join club")).drop()
    ada = await door.connect("ada")
    assert ada.shows("You are in club")
    await ada.type("recruit\r", "gsy\r")
    await door.advance(2)
    await ada.drop()
    ada = await door.connect("ada", "resume")
    assert ada.shows("v recruit")
    await ada.type(*RESIGN, "q", "resume\r")
    assert ada.shows("1 ada 0 0-0-0 waiting")


async def test_a_screen_on_the_wall_follows_the_games_and_ends_on_the_podium(door):
    ada, bob = await playing(door, "--open")
    wall = await door.connect("org", "watch --event club")
    assert "".join(wall.board).count("#") == 2 and wall.shows("1 watching")
    await bob.type(*RESIGN)
    await door.advance(7, step=1)
    assert wall.shows("1 ada 2 1-0-0")
    await door.advance(10, step=1)
    for each in (ada, bob):
        await each.type("sy\r")
    await door.advance(4, step=1)
    assert wall.shows("1 watching") and ada.shows("Open game: 1 watching")
    await door.run("org", "event end club")
    await bob.type(*RESIGN)
    await door.advance(7, step=1)
    assert wall.shows("1st ada, 2 points")


async def test_an_open_event_lifts_no_fog_for_its_players_and_opens_no_record(door):
    ada, bob = await playing(door, "--open")
    eve, second = [await door.connect(name, "watch bob") for name in ("eve", "ada")]
    assert "".join(eve.board[14:]).count("*") > 50 > "".join(ada.board[14:]).count("*")
    assert second.shows("The mazes are secret")
    await bob.type(*RESIGN)
    assert [(await door.run(who, "record 1")).status for who in ("ada", "bob", "eve")] == [0, 1, 1]


async def test_long_standings_scroll_and_the_organiser_removes_the_chosen(door):
    await new_event(door, "--programs --starts-in 5")
    for number in range(16):
        program = await door.connect(f"p{number:02}", "api", term=None)
        await program.send(type="join", event="club")
    org = await door.connect("org")
    await org.type("events\r", "\r")
    assert org.shows("Starts in 5:00 16 players") and not org.shows("p15")
    await org.type(DOWN * 15, "o", "r", "y\r")
    assert org.shows("Removed p15") and "p15" not in await standings(door)
