import re

import pytest

from door.forts import pars
from door.forts.stages import stage_of
from door.model import shipped
from engine.raids.line_up import check_fort
from engine.raids.par import check_clearable, par_of
from engine.setups import read_picture
from tests.support.door import DOWN, DUEL_ARMY
from tests.support.raids import MAZE, raid


@pytest.fixture
def played(door, monkeypatch):
    monkeypatch.setattr(pars, "par_of", par_of)


async def test_a_published_fort_gets_a_par_and_a_clear_gets_a_medal(door, played, fort):
    listed = await door.json(None, "fort keep")
    assert listed["proven"] and 20 < listed["par"] < 200
    bob = await raid(door, "bob", "raid keep", wait=2 * listed["par"])
    assert bob.shows(f"Bronze medal; par is {listed['par']}.")
    assert re.search(r"keep .* bronze", (await door.run("bob", "forts")).stdout)


async def test_a_fort_that_takes_too_long_to_play_gets_no_par(door, played, monkeypatch):
    monkeypatch.setattr(pars, "SECONDS_A_FORT", 1e-6)
    await door.run("ada", "publish nice")
    assert (await door.json(None, "forts"))[0]["par"] is None


async def test_a_par_that_a_restart_cut_short_is_worked_out_afterwards(door, fort, played):
    await door.app.store.write(lambda db: db.table("forts").update(fort, {"needs_par": 1}) and None)
    await door.restart()
    await door.advance(61)
    assert (await door.json(None, "fort keep"))["par"]


async def test_an_unproven_fort_is_marked_and_is_last_of_the_hard(door, fort):
    await raid(door, "bob", "raid keep", wait=None)
    hard = await door.json(None, "forts --sort hard")
    assert (hard[0]["name"], hard[-1]["name"], hard[-1]["proven"]) == ("bastille", "keep", False)
    assert "unproven" in (await door.run(None, "forts")).stdout
    await raid(door, "ada", "raid keep")
    assert (await door.json(None, "forts --sort hard"))[0]["name"] == "keep"


@pytest.mark.parametrize(
    ("army", "maze", "why"),
    [
        (DUEL_ARMY.replace("## 1 ", "## 5000 "), MAZE, "5,000 lives cannot be shot away"),
        (
            DUEL_ARMY.replace("gi ## 1 ", "gw ## 100 ") + "b Y4 9 1 0 1",
            MAZE,
            "can destroy the goal",
        ),
        (DUEL_ARMY.replace("gi ## 1 ", "gw ## 5 "), MAZE, "can destroy the goal"),
        (
            DUEL_ARMY + "i BB 900 1 0 1",
            MAZE.replace("    ***   #\n", "#B  ***\n**"),
            "cannot be got past",
        ),
    ],
)
async def test_a_fort_that_cannot_be_cleared_is_refused_with_the_reason(door, army, maze, why):
    await door.run("ada", "import -o odd", army)
    await door.run("ada", "import", maze)
    assert why in (await door.run("ada", "publish keep -o odd")).stderr


async def test_publishing_again_and_again_has_a_limit(door, fort):
    for _ in range(20):
        await door.run("ada", "unpublish keep")
        refusal = (await door.run("ada", "publish keep -o duel")).stderr
    assert "at most 20 forts in an hour" in refusal


async def test_a_custom_armys_figures_can_be_seen_before_the_raid(door, fort):
    figures = r"A +1 +fighter +9 +3"
    assert re.search(figures, (await door.run("bob", "fort keep")).stdout)
    assert (await door.json("bob", "fort keep"))["objects"][0]["life"] == 9
    bob = await door.connect("bob")
    await bob.type("forts\r", "a")
    assert re.search(figures, bob.text)


async def test_the_list_has_a_picture_only_of_what_the_viewer_may_see(door, fort):
    async def is_hidden(name, keys=""):
        viewer = await door.connect(name)
        await viewer.type("forts\r", keys)
        return viewer.shows("in the fog")

    assert [await is_hidden("ada"), await is_hidden("bob")] == [False, True]
    await raid(door, "bob", "raid keep", wait=None)
    assert await is_hidden("bob")
    await raid(door, "bob", "raid keep")
    assert [await is_hidden("bob"), await is_hidden("bob", DOWN)] == [False, True]


@pytest.mark.parametrize("fort", shipped.forts().values(), ids=shipped.forts())
def test_a_shipped_fort_is_whole_and_has_a_line_and_a_par(fort):
    stage = stage_of(fort.plan)
    assert read_picture(stage.fort.army, fort.plan.picture)[1] == []
    check_fort(stage.fort)
    check_clearable(stage)
    assert fort.line and 0 < fort.par < stage.turns
