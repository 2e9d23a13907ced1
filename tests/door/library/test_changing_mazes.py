"""Deleting, renaming and saving over mazes, and bringing them back."""

import pytest

from door.base.errors import Refused
from door.model.files import DEFAULT_FILE, VersionKind
from door.store import previous
from engine.files.setupfile import Drawing
from tests.support.door import DUEL_ARMY

A, B = "# A" + "\n" * 9, "# B" + "\n" * 9


@pytest.fixture
async def own(door):
    await door.run("ada", "import", '"my maze"\n# A\n"twin"\n# A\n"nice"\n# A\n')
    await door.run("ada", "import -f more", '"twin"\n# B\n"a/b"\n# B\n')
    return door.app.library.files_of((await door.caller("ada")).account)


async def mazes(door, flags=""):
    return [each["name"] for each in await door.json("ada", f"mazes {flags}")]


async def test_a_deleted_maze_is_kept_and_comes_back_to_its_file(door, own):
    assert "kept as previous/1-a_b.war" in (await door.run("ada", "mazes delete a/b")).stdout
    assert await mazes(door, "-f more") == ["twin"]
    await own.bring_back(*await own.previous_versions())
    assert (await mazes(door, "-f more"), await own.previous_versions()) == (["twin", "a/b"], [])
    assert (await own.find_setup("a/b")).picture == B


async def test_a_maze_that_was_saved_over_comes_back_beside_the_new_one(own):
    for _ in range(2):
        await own.save(DEFAULT_FILE, Drawing("nice", B))
    [version] = await own.previous_versions()
    await own.bring_back(version)
    assert [(await own.find_setup(name)).picture for name in ("nice", "nice-2")] == [B, A]
    with pytest.raises(Refused, match="no longer kept"):
        await own.bring_back(version)


async def test_removed_and_replaced_files_come_back(door, own):
    sent = b'Remarks\r\n"x"\r\n# A\r\n"y"\r\n# B\r\n'
    for name, data in ("gone", sent), ("cut", sent), ("army", DUEL_ARMY.encode()):
        await own.put(name, data)
    await own.remove_file("gone")
    await own.put("cut", sent[:19])
    await own.put("army", b"f A1 9 3 1 1\n")
    for version in await own.previous_versions():
        await own.bring_back(version)
    assert [await own.data("gone"), await own.data("army")] == [sent, DUEL_ARMY.encode()]
    assert await mazes(door, "-f cut") == ["x", "y"]


async def test_many_saves_push_out_only_the_oldest_saves(own, monkeypatch):
    monkeypatch.setitem(previous.LIMITS, VersionKind.SETUP, (2, 2**20))
    await own.remove_file("more")
    for picture in (B, A, B):
        await own.save(DEFAULT_FILE, Drawing("nice", picture))
    names = [each.name for each in await own.previous_versions()]
    assert names == ["1-more", "3-nice.war", "4-nice.war"]


@pytest.mark.parametrize(
    ("command", "left"),
    [
        ("delete my maze", "twin,nice,twin,a/b"),
        ("delete 'MY MAZE'", "twin,nice,twin,a/b"),
        ("delete nice", "my maze,twin,twin,a/b"),
        ("delete -f more twin", "my maze,twin,nice,a/b"),
        ("delete twin -f .warsetups", "my maze,nice,twin,a/b"),
        ("rename my maze the best", "the best,twin,nice,twin,a/b"),
        ("rename 'my maze' 'My Maze'", "My Maze,twin,nice,twin,a/b"),
        ("rename twin 10 -f more", "my maze,twin,nice,10,a/b"),
    ],
)
async def test_the_commands_change_the_maze_that_is_meant(door, own, command, left):
    assert (await door.run("ada", f"mazes {command}")).status == 0
    assert await mazes(door) == left.split(",")


async def test_the_commands_change_nothing_when_in_doubt(door, own):
    await own.save(DEFAULT_FILE, Drawing("my", A))
    before = await mazes(door)
    for command, cause in {
        "delete": "say which",
        "delete twin": '"twin" in .warsetups, "twin" in more',
        "delete my maze -f more": 'no setup called "my maze" in more',
        "delete twin -f less": "you have no setup file less",
        "delete nice -f more": "is shipped",
        "delete my mase": 'Did you mean "my maze"?',
        "rename nice": "give both names",
        "rename nice ' '": "a setup needs a name",
        "rename nice twin": 'already has a setup "twin"',
        "rename my maze two": "more than one setup fits",
        "remove nice": "invalid choice",
    }.items():
        refused = await door.run("ada", f"mazes {command}")
        assert (refused.status, cause in refused.stderr) == (1, True), refused.stderr
    assert await mazes(door) == before
