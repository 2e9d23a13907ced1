import re

import pytest

from door.base.clock import DAY
from door.forts import dailies
from door.sessions.caller import Caller
from engine.daily import choosing
from engine.objects import read_army
from engine.raids.line_up import line_up
from engine.raids.stage import Stage
from engine.setups import read_picture
from tests.support.door import DUEL_ARMY, Door, control, key_of
from tests.support.raids import MAZE, RESIGN, WIN


@pytest.fixture
def easy(door, monkeypatch):
    """Every day's fort is one that `WIN` clears in about 60 turns."""

    def choose(idea, seed):
        army = read_army(DUEL_ARMY)
        yield
        fort, _ = read_picture(army, MAZE.partition("\n")[2])
        return choosing.Chosen(Stage(line_up(army), fort, 200), par=50)

    monkeypatch.setattr(dailies, "choose", choose)


async def finish(door, player, wins=True):
    """From the start of a raid to the standings."""
    await door.advance(2)
    await player.type(*([WIN] if wins else RESIGN))
    await door.advance(80 if wins else 0)
    await player.type("n")
    return player


async def play(door, name, keys="\r", wins=True):
    player = await door.connect(name, "daily")
    await player.type(*keys)
    return await finish(door, player, wins)


async def wait_until_midnight(door, but_seconds):
    await door.restart()
    door.clock.skip_days((DAY - door.clock.date() % DAY - but_seconds) / DAY)


async def test_one_attempt_counts_and_days_in_a_row_make_a_streak(door, easy):
    streaks = []
    for days, wins in ((0, True), (1, True), (1, False), (1, True), (2, True)):
        await door.restart(days_down=days)
        await play(door, "ada", wins=wins)
        ada = await play(door, "ada")
        daily = await door.json("ada", "daily")
        assert (daily["attempts"], len(daily["standings"]), daily["par"]) == (1, wins, 50)
        assert (ada.shows("the fort held"), ada.shows("Your streak")) == (not wins, wins)
        streaks.append(daily["streak"])
    assert streaks == [1, 2, 0, 1, 1]
    pasted = f"WAR daily {daily['day']}: {daily['turns']} turns, silver, #1 of 1, streak 1"
    assert ada.shows(f"{pasted} [...........#]")
    assert "a streak of 1 day" in (await door.run(None, "ladder ada")).stdout


async def test_yesterdays_is_only_practice(door, easy):
    await door.restart(days_down=1)
    ada = await play(door, "ada", "y\r")
    await ada.type("y")
    assert ada.shows("Enter starts the one attempt that counts")
    assert (await door.json("ada", "games"))[0]["result"] == "won"
    assert (await door.json("ada", "daily"))["streak"] == 0


async def test_a_screen_left_open_over_midnight_spends_no_attempt(door, easy):
    await wait_until_midnight(door, but_seconds=200)
    ada, bob = await play(door, "ada"), await door.connect("bob", "daily")
    assert ada.shows("Enter practises")
    await door.advance(200)
    await ada.type("\r")
    await bob.type("\r")
    assert (ada.match.raid.day, ada.match.raid.is_first) == (door.clock.day() - 1, False)
    assert bob.shows("Midnight has passed")
    assert not any([(await door.json(name, "daily"))["has_tried"] for name in ("ada", "bob")])
    await bob.type("\r")
    assert (bob.match.raid.day, bob.match.raid.is_first) == (door.clock.day(), True)


async def test_a_clear_that_ends_past_midnight_leads_to_its_own_day(door, easy):
    await wait_until_midnight(door, but_seconds=20)
    begun = (await door.json("ada", "daily"))["day"]
    ada = await play(door, "ada")
    today = await door.json("ada", "daily")
    assert (today["day"] > begun, today["has_tried"], today["streak"]) == (True, False, 1)
    assert re.search(rf"WAR daily {begun}: \d+ turns, silver, #1 of 1, streak 1", ada.text)
    assert re.search(r"1 +ada +\d+ +1", ada.text)


async def test_a_guest_who_clears_it_and_registers_keeps_the_result(door, easy):
    caller = Caller("127.0.0.1", key=key_of("gil"))
    guest = await door.connect(caller, "daily")
    await guest.type("\r", "\r")
    await finish(door, guest)
    assert guest.shows("turns, silver [") and guest.shows("type register")
    assert (await door.json(None, "daily"))["standings"] == []
    await door.app.logins.register(guest, "gil")
    daily = await door.json("gil", "daily")
    assert daily["standings"] == [{"name": "gil", "turns": daily["turns"], "streak": 1}]
    assert (daily["rank"], daily["attempts"]) == (1, 1)


async def test_its_idea_and_the_armies_are_shown_before_the_attempt(door):
    ada, idea = await door.connect("ada", "daily"), choosing.idea_of(door.clock.day())
    assert ada.shows(idea.title) and ada.shows(idea.line) and ada.shows("Par 300 turns")
    assert re.search(r"AB\w* +fighter +\d+", ada.text)
    await ada.type("\r", control("P"))
    assert ada.shows("the daily, par 300")


async def test_tomorrows_is_made_ahead_once_anybody_has_asked_for_one(door):
    async def days():
        sql = "SELECT day - ? FROM forts WHERE day IS NOT NULL"
        return await door.app.store.read(lambda db: db.execute(sql, [today]).fetchall())

    today = door.clock.day()
    await door.advance(61)
    assert await days() == []
    await door.json(None, "daily")
    await door.advance(61)
    assert await days() == [(0,), (1,)]


async def test_it_is_the_same_for_all_on_a_server_and_another_on_the_next(door, tmp_path):
    async def maze(door, name):
        player = await door.connect(name, "daily")
        await player.type("\r")
        return door.app.matches.live[player.match.id].view_without_fog(0).cells

    first = await maze(door, "ada")
    await door.restart()
    assert await maze(door, "bob") == first
    (tmp_path / "other").mkdir()
    other = Door(tmp_path / "other")
    await other.start()
    assert await maze(other, "ada") != first
    await other.stop()
    await door.restart(days_down=1)
    assert await maze(door, "cy") != first


async def test_an_enter_that_comes_before_the_briefing_spends_no_attempt(door, easy):
    ada = await door.connect("ada")
    await ada.type("3\r")
    assert ada.shows("Enter starts the one attempt that counts.")
