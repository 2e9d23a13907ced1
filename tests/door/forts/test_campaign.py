import tomllib

import pytest

import mazes
from door.model.campaign import missions
from engine import read_record, state_after
from tests import campaign

MISSIONS = pytest.mark.parametrize("mission", missions().values(), ids=missions())


@MISSIONS
def test_its_record_earns_three_stars_against_the_enemy_that_players_meet(mission):
    record = read_record(campaign.record_path(mission).read_text())
    assert (state_after(record)["result"], mission.stars(record.turns)) == (0, 3)

    def as_recorded(game):
        return [text for turn, text in record.orders if turn == game.turn + 1]

    assert campaign.play(mission, record.seed, as_recorded) == (record, record.turns)


@MISSIONS
def test_it_is_not_won_by_giving_no_orders(mission):
    assert not any(campaign.play(mission, seed, lambda game: [])[1] for seed in range(5))


def test_every_file_is_read_as_it_was_drawn():
    assert len(missions()) >= 12
    for mission, text in zip(missions().values(), mazes.mission_files().values(), strict=True):
        drawn = tomllib.loads(text)
        assert mission.fort.rows[::-1] == drawn["fort"].splitlines()
        assert mission.home.picture.split() == drawn["home"].split()


@pytest.mark.parametrize("size", [(80, 24), (50, 30)])
async def test_every_briefing_fits(door, size):
    ada = await door.connect("ada", "campaign", size=size)
    for mission in missions().values():
        assert ada.shows(mission.briefing)
        await ada.type("j")


async def test_stars_are_earned_against_the_par_and_the_best_are_kept(door):
    ada, stars = await door.connect("ada", "campaign"), []
    await ada.type("\r")
    for wait in (200, 0, 200):
        await door.advance(wait)
        await ada.type("!g\t\r")
        await door.advance(150)
        stars.append((await door.json("ada", "campaign"))[0]["stars"])
        assert ada.shows("Cleared in")
        await ada.type("r")
    assert stars[0] == 1 < stars[1] == stars[2]


async def test_attackers_march_on_after_a_restart(door):
    ada = await door.connect("ada", "campaign corridor")
    assert ada.shows("Four are coming for your goal") and not door.app.matches.live
    await ada.type("\r")
    await door.advance(10)
    await door.restart()
    ada = await door.connect("ada", "resume")
    await door.advance(300)
    assert ada.shows("You lost")
