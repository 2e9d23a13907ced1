import tomllib

import pytest
from sqlite_utils import Database

import mazes
from door.model.campaign import MOST_STARS, missions
from door.store.schema import release_1_2
from tests.levels.missions import PLANS, stars

MISSIONS = list(missions().values())


@pytest.mark.parametrize("mission", MISSIONS, ids=missions())
def test_its_plan_earns_three_stars_and_giving_no_orders_earns_none(mission):
    assert any(stars(mission, seed, PLANS[mission.name]) == MOST_STARS for seed in range(3))
    assert not stars(mission, 0, plan=[])


@pytest.mark.parametrize("mission", MISSIONS[1:], ids=lambda mission: mission.name)
def test_the_recipe_misses_a_star(mission):
    assert all(stars(mission, seed) < MOST_STARS for seed in range(2))


@pytest.mark.parametrize("name", ["corridor", "relief"])
def test_no_defence_is_won_by_waiting_at_the_goal(name):
    assert not any(stars(missions()[name], seed, [("", "*d")]) for seed in range(3))


def test_every_file_is_read_as_it_was_drawn():
    assert len(MISSIONS) >= 12
    for mission, text in zip(MISSIONS, mazes.mission_files().values(), strict=True):
        drawn = tomllib.loads(text)
        assert mission.fort.rows[::-1] == drawn["fort"].splitlines()
        assert mission.home.picture.split() == drawn["home"].split()


@pytest.mark.parametrize("size", [(80, 24), (50, 30)])
async def test_every_briefing_says_what_each_star_takes_and_keeps_its_hint_back(door, size):
    ada = await door.connect("ada", "campaign", size=size)
    for mission in MISSIONS:
        assert all(map(ada.shows, (mission.briefing, *mission.aims)))
        assert not ada.shows(mission.hint)
        await ada.type("h")
        assert ada.shows(mission.hint)
        await ada.type("j")


async def test_the_end_says_which_stars_were_missed_and_the_best_game_is_kept(door, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)  # a fight in which nobody falls
    ada, kept = await door.connect("ada", "campaign"), []
    await ada.type("\r")
    for wait, verdict in ((200, "Missed"), (0, "Earned"), (200, "Missed")):
        await door.advance(wait)
        await ada.type("!g\t\r")
        await door.advance(150)
        assert ada.shows("Earned: lose nobody.") and ada.shows(f"{verdict}: win by turn 130.")
        kept.append((await door.json("ada", "campaign"))[0])
        await ada.type("r")
    assert [each["stars"] for each in kept] == [2, 3, 3]
    assert kept[0]["best"] > kept[1]["best"] == kept[2]["best"]


async def test_a_quick_win_without_the_idea_misses_its_star_and_leads_to_the_hint(door):
    ada = await door.connect("ada", "campaign breach")
    await ada.type("\r", "*g\t\r")
    await door.advance(3)
    await door.restart()
    ada = await door.connect("ada", "resume")
    await door.advance(200)
    assert ada.shows("Missed: break only one wall.")
    assert (await door.json("ada", "campaign"))[3]["stars"] == 2
    await ada.type("h")
    assert ada.shows(missions()["breach"].hint)


def test_stars_that_went_by_the_pars_of_1_1_are_kept():
    db = Database(memory=True)
    times = [("run", 60), ("run", 61), ("run", 90), ("run", 91), ("keep", 300), ("relief", 321)]
    db["missions"].insert_all({"name": name, "best": best} for name, best in times)
    db.executescript(release_1_2.MISSION_STARS)
    assert [row["stars"] for row in db["missions"].rows] == [3, 2, 2, 1, 3, 2]


async def test_attackers_march_on_after_a_restart(door):
    ada = await door.connect("ada", "campaign corridor")
    assert ada.shows("Four are coming for your goal") and not door.app.matches.live
    await ada.type("\r")
    await door.advance(10)
    await door.restart()
    ada = await door.connect("ada", "resume")
    await door.advance(300)
    assert ada.shows("You lost") and ada.shows("Only a win earns stars.")
