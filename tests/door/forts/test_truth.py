"""A first attempt is counted only if it was blind, and a fort is never taken for another."""

import pytest

from door.forts.stages import stage_of
from door.model import shipped
from door.model.forts import MadeFort
from engine.raids.outline import is_among, outline
from tests.support.door import DUEL_ARMY, DUEL_MAZE
from tests.support.raids import MAZE, WIN, raid


async def firsts(door, fort="keep"):
    return [each["name"] for each in (await door.json(None, f"fort {fort}"))["first_attempts"]]


async def rename(door, fort, name):
    """As an earlier release allowed."""
    await door.app.store.write(lambda db: db.table("forts").update(fort, {"name": name}) and None)


@pytest.mark.parametrize("altered", [MAZE, MAZE.replace("A\n", "A *\n")])
async def test_publishing_again_makes_nobody_blind(door, fort, altered):
    await raid(door, "bob", "raid keep", wait=None)
    await door.run("ada", "unpublish keep")
    await door.run("eve", "import -o duel", DUEL_ARMY)
    await door.run("eve", "import", altered)
    await door.run("eve", "publish keep -o duel")
    await door.app.library.files_of((await door.caller("ada")).account).remove_file(".warsetups")
    assert (await raid(door, "bob", "raid keep")).shows("You knew this maze")
    await raid(door, "ada", "raid keep")
    await raid(door, "cy", "raid keep")
    assert await firsts(door) == ["cy"]


async def test_nor_is_one_who_has_the_maze_or_has_played_against_it(door, fort):
    await door.run("bob", "import", MAZE)
    await door.run("cy", "import -o duel", DUEL_ARMY)
    await door.run("cy", "import", DUEL_MAZE)
    duellists = [
        await door.connect("ada", "war -o duel -s keep cy"),
        await door.connect("cy", "war -o duel -s duel ada"),
    ]
    for each in duellists:
        await each.type("sy\r")
    await duellists[1].type("afa6lJ\r")
    await door.advance_until(lambda: duellists[1].shows("You won"))
    for name in ("bob", "cy", "dan"):
        await raid(door, name, "raid keep")
    assert await firsts(door) == ["dan"]


async def test_nor_is_one_who_scouts_a_copy_while_the_raid_waits(door, fort):
    await door.run("ada", "import", MAZE.replace("keep", "copy"))
    await door.run("ada", "publish copy -o duel")
    await (await door.connect("bob", "raid keep")).drop()
    await raid(door, "bob", "raid copy")
    await raid(door, "bob", "raid keep")
    assert await firsts(door) == await firsts(door, "copy") == []


async def test_a_shipped_maze_is_blind_to_nobody_whoever_publishes_it(door, fort, monkeypatch):
    plan = shipped.forts()["hut"].plan._replace(objects=DUEL_ARMY, picture=MAZE.partition("\n")[2])
    assert stage_of(plan).fort.picture.startswith("    ***")
    monkeypatch.setitem(shipped.forts(), "shed", MadeFort("shed", "A shed.", 99, plan))
    await door.restart()
    assert (await raid(door, "bob", "raid shed")).shows("Gold medal")
    await raid(door, "cy", "raid keep")
    assert await firsts(door, "shed") == await firsts(door) == []


def test_a_mirrored_maze_is_the_same_and_the_shipped_ones_all_differ():
    pictures = [each.plan.picture for each in shipped.forts().values()]
    for picture in pictures:
        assert is_among(picture, [outline(picture, is_mirrored=True)])
        assert not is_among(picture, [outline(other) for other in pictures if other != picture])


@pytest.mark.parametrize("name", ["10", "#10", "007"])
async def test_a_fort_cannot_be_called_by_a_number(door, name):
    await door.run("ada", "import -o duel", DUEL_ARMY)
    await door.run("ada", "import", MAZE.replace("keep", name))
    assert (
        "taken for a fort's number" in (await door.run("ada", f"publish '{name}' -o duel")).stderr
    )


@pytest.mark.parametrize("mark", ["", "#"])
async def test_an_old_name_is_never_taken_for_another_forts_number(door, fort, mark):
    await door.run("ada", "publish nice")
    await rename(door, fort + 1, text := f"{mark}{fort}")
    for command in ("unpublish", "fort"):
        assert (
            f"or 0{fort + 1} for the other" in (await door.run("ada", f"{command} '{text}'")).stderr
        )
    assert (await door.connect("bob", f"raid '{text}'")).shows("the name of another fort")
    program = await door.connect("prog", "api", term=None)
    await program.send(type="raid", fort=fort)
    assert program.match.raid.fort == fort
    await door.run("ada", f"unpublish 0{fort + 1}")
    assert [each["name"] for each in await door.json(None, "forts") if each["author"]] == ["keep"]


@pytest.mark.parametrize("name", ["keep", "general", "the daily"])
async def test_a_fort_is_called_by_its_name_and_taken_for_no_bot(door, fort, name):
    await rename(door, fort, name)
    bob = await door.connect("bob", f"raid {fort}")
    await bob.type(WIN)
    await door.advance_until(lambda: bob.shows("n forts"))
    assert bob.match.names[1].startswith(name)
    results = (await door.json(None, "ladder bob"))["results"]
    assert not any(any(each.values()) for each in results.values())
