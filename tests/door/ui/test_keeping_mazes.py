"""No maze is lost: to a paste, a deletion, a dropped link, leaving, or a lost key."""

import re

import pytest

from door.model.accounts import PublicKey
from door.model.files import DEFAULT_FILE
from door.sessions.caller import Caller
from door.store import accounts
from door.ui.building.pasting import is_picture
from engine.files.setupfile import Drawing
from tests.samples import NICE, NICE_FILE
from tests.support.door import DOWN, DUEL_MAZE, control

OFFER = "Set a password, in case"
RESIGN = control("C") + "ry"


def home(client):
    return [row.rstrip() for row in client.board[:10]]


async def names(door, who="ada"):
    return [each["name"] for each in await door.json(who, "mazes")]


async def exported(door, name):
    return (await door.run("ada", f"export {name}")).stdout.split("\n")[1:11]


PICTURES = {
    "named": NICE_FILE,
    "bare": NICE.picture,
    "a G first": "\n   G  *\n ***  *\n#",
    "men first": "A B C\nY Z #\n",
    "keys first": "  B..L  ***\n  #\n",
    "titled": "My good mazes\n\n" + NICE_FILE,
    "a letter": "Here it is\n\n" + NICE_FILE,
    "walls of X": "XXXXXXXX\nX  G   X\n",
    "boxes": "\u250c\u2500\u2500\u2510\n\u2502G \u2502\n",
    "posts": "o---o---o\n| G     |\no   o---o\n",
}
CUTS = {"whole": lambda text: [text], "by line": lambda text: text.splitlines(True), "by key": list}


@pytest.mark.parametrize("cut", CUTS)
async def test_an_unmarked_paste_never_runs_as_keys(door, cut):
    ada = await door.connect("ada", "edit")
    await ada.type("jj5L")
    work = home(ada)
    for kind, text in PICTURES.items():
        await door.advance(10)
        await ada.type(*CUTS[cut](text.replace("\n", "\r")))
        assert (home(ada), ada.shows("^D loads it")) == (work, True), kind
        await ada.escape()


@pytest.mark.parametrize("cut", CUTS)
async def test_an_unmarked_paste_loads_whole_and_can_be_undone(door, cut):
    ada = await door.connect("ada", "edit")
    await ada.type("jj5L", *CUTS[cut]("\r\n  G *\r\n# *\r\n"), control("D"))
    assert home(ada)[:3] == ["", "  G *", "# *"]
    await ada.type("z")
    assert home(ada)[:3] == ["", "", "*****"]


@pytest.mark.parametrize(
    "keys", ["p*5L\np#\npA\np+", "LJ. . .\n\n", "wMy #1 *maze*\n", "GSY\n", "*", "gsy\n*x\n*d\n"]
)
def test_keys_that_come_at_once_are_still_keys(keys):
    assert not is_picture(keys)


async def test_deleted_and_overwritten_mazes_come_back_inside_the_door(door):
    ada = await door.connect("ada")
    await ada.type("edit\r", "3Lwkeep\r", "j2Lwkeep\ry", "q", "mazes\r", "dy")
    assert (await names(door), ada.shows("u brings it back")) == ([], True)
    await ada.type("u", DOWN, "\r")
    assert (ada.shows('Brought back "keep"'), (await exported(door, "keep"))[1]) == (True, "")
    await ada.type("u", "\r")
    assert (ada.shows('stored as "keep-2"'), await names(door)) == (True, ["keep", "keep-2"])


async def test_a_refused_upload_is_told_in_the_lobby_and_can_be_looked_at(door):
    own = door.app.library.files_of((await door.caller("ada")).account)
    await own.note_refusal("tall.war", b"* * *\n" * 33, "it is too tall")
    assert "tall.war was refused: it is too tall" in (await door.run("ada", "mazes")).stderr
    ada = await door.connect("ada")
    assert ada.shows("Your upload tall.war was refused")
    await ada.type("news\r", "\r")
    assert ada.shows("This picture has 33 rows")
    await ada.type("dy")
    assert await own.previous_versions() == []


async def test_publishing_from_the_editor_saves_and_replaces_only_its_own_maze(door):
    await door.run("ada", "import", '"taken"\n***\n')
    ada = await door.connect("ada", "edit")
    await ada.type("g", "tptaken\r", "y")
    assert ada.shows('Saved as "taken-2"')
    assert (await exported(door, "taken-2"), (await exported(door, "taken"))[0]) == (
        home(ada),
        "***",
    )
    await ada.type("g", "tp\r", "y")
    assert (await exported(door, "taken-2"), await names(door)) == (home(ada), ["taken", "taken-2"])
    await ada.type("q")
    assert ada.status == 0


async def test_a_guest_who_leaves_is_given_a_code_that_leads_back_to_their_maze(door):
    guest = await door.connect(None)
    await guest.type("\r", "edit\r", "3Lwmine\r")
    assert guest.shows("Your code")
    await guest.type(control("C"), "y")
    command = re.search(r"ssh -t .* (resume \S+)", guest.stdout)[1]
    await door.restart(days_down=6)
    back = await door.connect(None, command)
    assert back.bells == 0
    await back.type("mazes\r")
    assert back.shows("> mine")


@pytest.mark.parametrize("drops_at", [0, 5])
async def test_a_rematch_after_a_dropped_link_has_the_maze_of_that_game(door, drops_at):
    ada = await door.connect("ada", "recruit")
    await ada.type("g")
    maze = home(ada)
    await ada.type("sy")
    await door.advance(drops_at)
    await ada.drop()
    ada = await door.connect("ada", "resume")
    await door.advance(9)
    await ada.type(RESIGN)
    await door.advance(5)
    await ada.type("r")
    assert home(ada) == maze


async def test_a_password_is_offered_at_the_first_save_and_in_no_later_visit(door):
    ada = await door.connect("ada")
    assert not ada.shows(OFFER)
    await ada.type("edit\r", ".wone\r")
    assert ada.shows("^P sets a password")
    await ada.type("wtwo\r")
    assert not ada.shows("password")
    await ada.type("q")
    assert ada.shows(OFFER)
    await door.restart()
    assert not (await door.connect("ada")).shows(OFFER)


async def test_a_password_is_offered_after_a_first_game_and_can_be_set_there(door):
    ada, _ = await door.match()
    await door.advance(2)
    await ada.type(RESIGN)
    await door.advance(5)
    await ada.type("q", "\r", "open sesame\r", "open sesame\r")
    assert (ada.shows("Your password is set"), ada.shows(OFFER)) == (True, False)
    assert await door.app.logins.prove_password("127.0.0.1", ada.caller.account, "open sesame")


async def test_no_password_is_offered_without_a_key_or_with_a_second(door):
    await door.run("ada", "import", DUEL_MAZE)
    keyed, keyless = await door.caller("ada"), Caller("127.0.0.1")
    keyless.become(keyed.account, keyed.grants)
    assert not (await door.connect(keyless)).shows(OFFER)
    await door.app.store.write(accounts.add_key, keyed.account.id, PublicKey("SHA256:2", "x"), 0)
    assert not (await door.connect("ada")).shows(OFFER)


async def test_the_list_draws_a_maze_as_the_editor_does_and_news_shows_an_offer(door):
    editor = await door.connect("ada", "edit nice")
    await editor.type("wmine\r")
    ada = await door.connect("ada")
    await ada.type("mazes\r")
    assert ada.cell(*ada.find("#")) == editor.cell(*editor.find("#"))
    await door.run("ada", "give mine " + (await door.caller("bob")).account.name)
    bob = await door.connect("bob")
    await bob.type("news\r")
    assert bob.cell(*bob.find("#")) == ada.cell(*ada.find("#"))
    await bob.type("\r")
    assert bob.shows(NICE.rows[5])


async def test_a_maze_for_another_army_is_listed_as_it_was_drawn(door):
    own = door.app.library.files_of((await door.caller("ada")).account)
    await own.save(DEFAULT_FILE, Drawing("odd", "%%% @" + "\n" * 9))
    ada = await door.connect("ada")
    await ada.type("mazes\r")
    assert ada.shows("%%% @")


async def test_unsaved_work_outlasts_the_resuming_of_another_game(door):
    first = await door.connect("ada", "war -s nice recruit")
    await first.type("sy")
    await door.advance(5)
    await first.drop()
    ada = await door.connect("ada", "edit")
    await ada.type("5L")
    await door.app.lobby.resume(ada.in_lobby)
    await door.restart()
    assert home(await door.connect("ada", "edit"))[0] == "*****"
