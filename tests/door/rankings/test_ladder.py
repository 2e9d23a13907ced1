import json
import shutil
from pathlib import Path

import pytest

from tests.support.door import control

FIXTURES = Path(__file__).parents[2] / "fixtures"


async def resigned(door, turns=60, players=None, orders=("aj", "aj")):
    """A game that the second player resigns."""
    winner, loser = players or await door.match()
    for player, order in zip((winner, loser), orders, strict=True):
        if player and order:
            await player.type(order + "\r")
    await door.advance(turns)
    await loser.type(control("C"), "r", "y\r")
    return winner, loser


async def test_a_rated_result_is_stored_and_then_announced(door):
    ada, _ = await resigned(door)
    first, second = await door.json(None, "ladder")
    assert (first["name"], first["rank"], second["name"], second["rank"]) == ("ada", 1, "bob", 2)
    assert ada.shows(f"You won Rating {first['rating']} (+{first['rating'] - 1000})")
    assert first["results"]["rated"] == {"won": 1, "lost": 0, "drawn": 0}
    await ada.type("q", "ladder\r", "j\r")
    assert ada.shows(f"bob: number 2 on the standard ladder, rated {second['rating']}")


async def test_three_games_a_pair_a_day_are_rated(door):
    for _ in range(4):
        await resigned(door)
    door.clock.skip_days(1)
    await resigned(door)
    rated = [game["rated"] for game in await door.json("ada", "games")]
    assert rated == [True, False, True, True, True]


@pytest.mark.parametrize("why", ["short", "army", "self", "guest", "program"])
async def test_what_is_not_rated(door, why):
    await door.players("ada", "bob")
    if why == "guest":
        players = [await door.connect(None, "war -s nice ada"), await door.connect("ada")]
        await players[0].type("\r", "sy\r")
        await players[1].type(control("G"), "y", "gsy\r")
    else:
        flags = "-o skirmish -s nice" if why == "army" else "-s nice"
        players = await door.match("ada", "ada" if why == "self" else "bob", flags)
    if why == "program":
        await (await door.connect("ada", "api", term=None)).send(type="resume")
        players[0] = await door.connect("ada", "resume")
    winner, _ = await resigned(door, 59 if why == "short" else 70, players)
    assert winner.shows("You won")
    assert await door.json(None, "ladder") == []


@pytest.mark.parametrize("pace", ["blitz", "classic"])
@pytest.mark.parametrize("orders", [("aj", ""), ("", "aj"), ("", "")])
async def test_a_game_that_one_side_never_played_is_unrated(door, pace, orders):
    players = await door.match(flags=f"-s nice -p {pace}")
    winner, _ = await resigned(door, 70, players, orders)
    assert winner.shows("Unrated: one side gave no order")
    assert await door.json(None, "ladder") == []
    assert (await door.json(None, "ladder ada"))["results"]["unrated"]["won"] == 1


async def test_tasks_count_as_playing(door):
    await resigned(door, orders=("*x", "*d"))
    assert len(await door.json(None, "ladder")) == 2


async def test_the_skirmish_army_has_a_ladder_of_its_own(door):
    for _ in range(3):
        await resigned(door)
    standard = await door.json(None, "ladder")
    bob, _ = await resigned(door, players=await door.match("bob", "ada", "-o skirmish -s nice"))
    first, second = await door.json(None, "ladder -o skirmish")
    assert (first["name"], second["name"]) == ("bob", "ada")
    assert first["results"]["rated"] == {"won": 1, "lost": 0, "drawn": 0}
    assert bob.shows(f"You won Rating {first['rating']}")
    after = await door.json(None, "ladder")
    assert [(each["rating"], each["results"]["rated"]) for each in after] == [
        (each["rating"], each["results"]["rated"]) for each in standard
    ]
    await bob.type("q", "ladder\r", "\t")
    assert bob.shows(f"1 bob {first['rating']} 1-0-0")
    assert json.loads((await door.run("bob", "mydata")).stdout)["skirmish"] == first
    await door.run("bob", "unregister bob")
    assert [each["name"] for each in await door.json(None, "ladder -o skirmish")] == ["ada"]


async def test_results_against_each_bot_are_apart(door):
    ada = await door.connect("ada", "war -s nice sergeant")
    await ada.type("sy\r")
    await resigned(door, 2, (None, ada))
    results = (await door.json(None, "ladder ada"))["results"]
    assert {against for against, tally in results.items() if tally["lost"]} == {"sergeant"}


async def test_deleting_an_account_resigns_its_games_and_retires_its_name(door):
    ada, bob = await door.match()
    await door.run("bob", "import", '"x"\n*A')
    await door.advance(2)
    data = await door.run("bob", "mydata")
    assert '.warsetups": "\\"x\\"\\n*A' in data.stdout
    assert (await door.run("bob", "unregister ada")).status == 1
    assert (await door.run("bob", "unregister bob")).status == 0
    assert ada.shows("You won")
    assert bob.status == 1
    newcomer = await door.connect(None)
    await newcomer.type("BOB\r")
    assert newcomer.shows("The name BOB is taken")


async def test_a_rated_skirmish_is_a_rated_game_on_the_players_page(door):
    await resigned(door, players=await door.match("ada", "bob", "-o skirmish -s nice"))
    page = [
        " ".join(line.split()) for line in (await door.run(None, "ladder ada")).stdout.split("\n")
    ]
    assert page[:2] == [
        "ada: not yet on the standard ladder",
        "ada: number 1 on the skirmish ladder, rated 1138",
    ]
    assert {"people, rated skirmish 1 0 0", "people, unrated 0 0 0"} < set(page)


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
async def test_a_releases_ladders_stand_and_its_rated_skirmish_is_not_also_unrated(door, release):
    expected = json.loads((FIXTURES / release / "expected.json").read_text())["ada"]
    standard = json.loads(expected["ladder --json"])
    skirmish = json.loads(expected.get("ladder -o skirmish --json", "[]"))
    for on_standard, on_skirmish in zip(standard, skirmish, strict=False):
        for outcome, count in on_skirmish["results"]["rated"].items():
            on_standard["results"]["unrated"][outcome] -= count
        on_skirmish["results"] = on_standard["results"] | on_skirmish["results"]
    await door.stop()
    shutil.copy(FIXTURES / release / "wardoor.db", door.folder)
    await door.start()
    assert await door.json(None, "ladder") == standard
    assert await door.json(None, "ladder -o skirmish") == skirmish
