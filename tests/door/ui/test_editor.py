import json

import pytest

from door.term.styles import Style
from tests.samples import DATA, NICE, NICE_FILE
from tests.support.door import DOWN, RIGHT

EDITS = json.loads((DATA / "editor.json").read_text())


def home(client):
    return [row.rstrip() for row in client.board[:10]]


@pytest.fixture
async def ada(door):
    return await door.connect("ada", "war -e")


async def test_the_conformance_keys_give_the_same_on_the_screen(door):
    for case in EDITS:
        client = await door.connect("ada", "edit")
        await client.type(case["keys"])
        row, col = case["cursor"]
        assert (home(client), client.cursor) == (case["picture"], (row, col + 1))
        await client.type("qy\r")
        assert client.status == 0


async def test_unsaved_work_outlasts_a_dead_line_and_a_game_with_another_maze(door, ada):
    await ada.type("5L")
    assert home(await door.connect("ada", "edit"))[0] == "*****"
    await door.restart()
    await (await door.connect("ada", "war -s nice recruit")).type("sy\r")
    await door.restart()
    assert home(await door.connect("ada", "edit"))[0] == "*****"


async def test_arrows_undo_redo_and_editing_a_command(ada):
    await ada.type(DOWN, "3", RIGHT, "57\x7fL", "9\x15.", "p\x17l")
    assert (home(ada)[1], ada.cursor) == ("   ******", (1, 10))
    await ada.type("z")
    assert home(ada)[1] == "   *****"
    await ada.type("zZZ", "5")
    await ada.escape()
    await ada.type("h")
    assert (home(ada)[1], ada.cursor, ada.bells) == ("   ******", (1, 9), 0)


async def test_a_refusal_rings_says_why_and_marks_what_would_be_sealed(ada):
    await ada.type("l.b.")
    assert ada.shows("That wall would seal off 1 cell.")
    assert (ada.bells, ada.is_styled(0, 1, Style.FLASH), home(ada)[1]) == (1, True, "")
    await ada.type("l")
    assert not ada.is_styled(0, 1, Style.FLASH)


async def test_reading_offers_names_and_an_unknown_one_changes_nothing(ada):
    await ada.type("r")
    assert ada.shows("glasshouse nice")
    await ada.type("ni\t\r", "rnoce\r")
    assert ada.shows('Did you mean "nice"?')
    assert home(ada) == NICE.rows
    assert ada.shows("Walk to goal:")


async def test_saving_asks_before_it_replaces(door, ada):
    await ada.type(".wmy maze\r", "l.wmy maze\r", "no\r")
    assert (await door.run("ada", "export my maze")).stdout.split("\n")[1] == "*"
    await ada.type("wmy maze\r", "YES\r")
    assert (await door.run("ada", "export my maze")).stdout.split("\n")[1] == "**"
    assert (await door.run("bob", "export my maze")).status == 1


async def test_ready_needs_an_opponent_and_every_man_and_can_be_taken_back(door, ada):
    await door.players("bob")
    await ada.type("s")
    assert ada.shows("No opponent is named")
    await ada.type("obob\r", "s")
    assert ada.shows("still lacks A B C")
    await ada.type("msy\r")
    placed = home(ada)
    await ada.type("g")
    assert (home(ada), ada.shows("You are ready")) == (placed, True)
    await ada.type("sg")
    assert home(ada) != placed


async def test_a_pasted_picture_is_loaded_and_not_run_as_keys(ada):
    await ada.type("\x1b[200~" + NICE_FILE.replace("\n", "\r") + "\x1b[201~")
    assert home(ada) == NICE.rows
    await ada.type("\x1b[200~Dear reader, this is a letter\rand not at all a maze.\x1b[201~")
    assert (home(ada), ada.shows("not a setup file")) == (NICE.rows, True)


async def test_a_picture_for_another_army_is_marked_and_stays_as_stored(door):
    ada = await door.connect("ada", "war -e -o skirmish -s nice")
    assert ada.shows("6 cells left out, and marked")
    assert ada.is_styled(7, 43, Style.FLASH)


async def test_the_1985_flags_find_files_by_the_last_part_of_a_path(door):
    await door.run("ada", "import -f boards", '"nice"\n  A*')
    assert home(await door.connect("ada", "war -e -f ~/war/boards -s nice"))[0] == "  A*"
    for flags in ("-f gone -s nice", "-o gone"):
        assert (await door.connect("ada", f"war -e {flags}")).shows("scp -P 2222 gone ada@")


async def test_mazes_are_previewed_renamed_and_deleted(door):
    await door.run("ada", "import", '"one"\n*A*B\n"two"\n*Y*Z')
    ada = await door.connect("ada")
    await ada.type("mazes\r", DOWN)
    assert ada.shows("*Y*Z")
    await ada.type("rone\r")
    assert ada.shows("already has a setup")
    await ada.type("rthree\r", "k", "dy\r")
    assert await door.json("ada", "mazes") == [{"file": ".warsetups", "name": "three"}]
