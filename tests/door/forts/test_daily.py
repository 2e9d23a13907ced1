import pytest

from door.model import shipped
from engine.setups import read_picture
from tests.support.door import Door
from tests.support.raids import RESIGN

EASY = "ABCDEFGHXYZ" + "\n" * 9 + " " * 40 + "#"


@pytest.fixture
def easy(monkeypatch):
    setup, _ = read_picture(shipped.armies()["standard"], EASY)
    monkeypatch.setattr("door.forts.raids.generate", lambda *_: setup)


async def play(door, name, keys="3\r", wins=True):
    player = await door.connect(name)
    await player.type(keys)
    await door.advance(2)
    await player.type(*(["!g5j22l\r"] if wins else RESIGN))
    await door.advance(300 if wins else 0)
    await player.type("n")
    return player


async def test_one_attempt_counts_and_days_in_a_row_make_a_streak(door, easy):
    streaks = []
    for days, wins in ((0, True), (1, True), (1, False), (1, True), (2, True)):
        await door.restart(days_down=days)
        await play(door, "ada", wins=wins)
        ada = await play(door, "ada")
        daily = await door.json("ada", "daily")
        assert (daily["attempts"], len(daily["standings"])) == (1, wins)
        streaks += [each["streak"] for each in daily["standings"]]
    assert streaks == [1, 2, 1, 1]
    assert ada.shows(f"WAR daily {daily['day']}: {daily['turns']} turns, #1 of 1, streak 1")
    assert "a streak of 1 day" in (await door.run(None, "ladder ada")).stdout


async def test_yesterdays_is_only_practice(door, easy):
    await door.restart(days_down=1)
    ada = await play(door, "ada", "3y")
    assert ada.shows("Enter starts the one attempt that counts")
    assert (await door.json("ada", "games"))[0]["result"] == "won"
    assert (await door.json("ada", "daily"))["streak"] == 0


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
