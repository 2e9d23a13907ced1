import json

import pytest

from door.model import shipped
from door.model.forts import RAID_TURNS
from door.sessions.caller import Caller
from tests.support.door import DOWN, DUEL_ARMY, control, key_of
from tests.support.raids import MAZE, WIN, raid


async def figures(door, fort):
    found = next(each for each in await door.json(None, "forts") if each["id"] == fort)
    return [found[name] for name in ("raids", "clears", "best", "holder")]


async def test_the_shipped_mazes_are_forts_from_the_start_and_a_removed_one_stays_away(door):
    assert {each["name"] for each in await door.json(None, "forts")} == set(shipped.forts())
    await door.app.forts.remove("nice")
    await door.restart()
    assert len(await door.json(None, "forts")) == len(shipped.forts()) - 1
    assert (await door.connect("bob", "raid nice")).shows("There is no fort 'nice'")


async def test_a_raid_starts_at_once_and_its_turns_are_the_score(door, fort):
    await door.run("ada", "import", MAZE.replace("#", " ").replace("keep", "other"))
    bob = await raid(door, "bob", "raid keep")
    turns = bob.match.turn
    assert bob.shows(f"Cleared in {turns} turns. That is the record!")
    assert await figures(door, fort) == [1, 1, turns, "bob"]
    assert not any(
        any(each.values()) for each in (await door.json(None, "ladder bob"))["results"].values()
    )
    assert "Forts cleared: 1" in (await door.run(None, "ladder bob")).stdout
    assert "Forts built: keep" in (await door.run(None, "ladder ada")).stdout


async def test_a_fort_is_a_fixed_copy(door, fort):
    await door.app.library.files_of((await door.caller("ada")).account).remove_file(".warsetups")
    assert (await raid(door, "bob", f"raid {fort}")).shows("You won")


async def test_first_attempts_have_their_own_table_and_a_fallen_record_is_news(door, fort):
    await raid(door, "bob", f"raid {fort}", wait=20)
    await raid(door, "cy", f"raid {fort}", wait=None)
    await raid(door, "cy", f"raid {fort}")
    page = await door.json(None, f"fort {fort}")
    assert [each["name"] for each in page["best_times"]] == ["cy", "bob"]
    assert [each["name"] for each in page["first_attempts"]] == ["bob"]
    assert (page["raids"], page["clears"], page["log"]) == (3, 2, [])
    assert 'cy beat your record at "keep"' in (await door.run("bob", "news")).stdout
    log = (await door.json("ada", f"fort {fort}"))["log"]
    assert [(each["raider"], each["is_cleared"]) for each in log] == [
        ("cy", True),
        ("cy", False),
        ("bob", True),
    ]


async def test_the_author_guests_and_programs_do_not_count(door, fort):
    assert (await raid(door, "ada", "raid keep")).shows("Your own fort does not count")
    guest = await door.connect(None, "raid keep")
    await guest.type("\r", WIN)
    program = await door.connect("prog", "api", term=None)
    start = next(
        each for each in await program.send(type="raid", fort=fort) if each["type"] == "start"
    )
    await program.send(type="order", order=WIN.strip())
    await door.advance_until(lambda: guest.shows("Register, and it goes into the tables"))
    await door.advance(60)
    assert (start["turn_limit"], program.messages()[-1]["result"]) == (RAID_TURNS, "won")
    assert await figures(door, fort) == [0, 0, None, None]
    assert len(await door.json("ada", "news")) == 2


async def test_a_raid_fails_when_its_turns_or_its_fighters_run_out(door, fort, monkeypatch):
    monkeypatch.setattr("door.forts.stages.RAID_TURNS", 30)
    bob = await door.connect("bob", "raid keep")
    await door.advance(31)
    assert bob.shows("You lost The turns have run out.")
    await bob.type("q", "campaign\r", DOWN * 8, "\r", "!g\t\r")  # down the road between the turrets
    await door.advance_until(lambda: bob.shows("No fighter is left."))
    assert [each["how"] for each in await door.json("bob", "games")] == ["failed"] * 2


async def test_an_unfinished_raid_is_resumed_after_a_restart_and_never_doubled(door, fort):
    bob = await door.connect("bob", "raid keep -p fast")
    await bob.type(WIN)
    await door.advance(5)
    assert (await door.connect("bob", "raid keep")).match.id == 1
    await door.restart()
    bob = await door.connect("bob", "raid keep")
    assert (bob.match.id, bob.match.turn, bob.match.terms.pace) == (1, 10, "fast")
    await door.advance_until(lambda: bob.shows("You won"))
    assert len((await door.json(None, "fort keep"))["first_attempts"]) == 1


async def test_the_list_is_sorted_by_new_hard_and_not_yet_cleared(door, fort):
    await raid(door, "bob", "raid keep")
    await raid(door, "bob", "raid twins", wait=None)

    async def names(order):
        return [each["name"] for each in await door.json("bob", f"forts --sort {order}")]

    hard = await names("hard")
    assert ((await names("new"))[0], hard[0], hard[-1]) == ("keep", "twins", "keep")
    assert set(await names("uncleared")) == set(shipped.forts())
    bob = await door.connect("bob")
    await bob.type("forts\rs", "\r")
    assert bob.shows("twins, par")
    assert bob.match.raid.fort == (await door.json(None, "fort twins"))["id"]


async def test_the_author_sees_where_raiders_walked_and_replays_without_fog(door, fort):
    await raid(door, "bob", "raid keep")
    ada = await door.connect("ada")
    assert ada.shows('bob raided your fort "keep"')
    await ada.type("forts\rl")
    assert [line[11:13] for line in ada.lines[2:12]] == ["#:", *[" :"] * 9]
    await ada.type("\r")
    assert (ada.shows("No fog"), ada.board[0].rstrip()) == (True, "    ***   #")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("publish keep -o duel", "you have a fort called"),
        ("publish keep", "still lacks B C"),
        ("publish keep -o peaceful", "nobody who could walk to a goal"),
        ("publish nice", "at most 1 forts"),
        ("unpublish nice", "is not yours"),
        ("forts --page 0", "counted from 1"),
        ("fort 99999999999999999999999", "there is no fort"),
    ],
)
async def test_refusals(door, fort, command, why):
    await door.restart(forts=1)
    await door.run("ada", "import -o peaceful", DUEL_ARMY.replace("f A1", "b A1"))
    assert why in (await door.run("ada", command)).stderr


async def test_publishing_from_the_editor_and_my_mazes_says_what_raiders_will_know(door):
    ada = await door.connect("ada", "edit")
    await ada.type("g", "wmine\r", "t", "p", "\x15first\r")
    assert ada.shows("Raiders will come to know this maze")
    await ada.type("y\r", "qy\r")
    ada = await door.connect("ada")
    await ada.type("mazes\r", "p")
    assert ada.shows("Raiders will come to know this maze")
    await ada.type("y\r")
    assert [each["name"] for each in await door.json(None, "forts")][:2] == ["mine", "first"]


async def test_a_fort_that_is_taken_down_during_a_raid_harms_nothing(door, fort):
    bob = await door.connect("bob", "raid keep")
    await door.run("ada", "unpublish keep")
    await bob.type(WIN)
    await door.advance_until(lambda: bob.shows("Cleared in"))
    await bob.type("r")
    assert bob.shows("That fort has just been taken down")


async def test_mydata_and_unregister_cover_it_all(door, fort):
    await raid(door, "bob", "raid keep")
    await door.run("bob", "give nice ada")
    data = {name: json.loads((await door.run(name, "mydata")).stdout) for name in ("ada", "bob")}
    assert data["ada"]["forts"][0]["picture"].startswith("    ***   #")
    assert [each["kind"] for each in data["ada"]["news"]] == ["offer", "raid"]
    assert [each["fort"] for each in data["bob"]["attempts"]] == [fort]
    await door.run("bob", "unregister bob")
    assert ((await figures(door, fort))[2:], await door.json("ada", "news")) == ([None, None], [])
    await door.run("ada", "unregister ada")
    assert fort not in [each["id"] for each in await door.json(None, "forts")]
    assert await door.app.store.read(lambda db: db.table("known_mazes").count) == 0


async def test_trying_out_a_maze_and_coming_back_to_the_unsaved_work(door):
    ada = await door.connect("ada", "edit -o skirmish")
    await ada.type("g")
    board = ada.board[:10]
    await ada.type("t", "w")
    assert {":", "o"} <= set("".join(ada.board[:10]))
    await ada.type("t", "w", "t", "3")
    await door.advance(3)
    assert ada.shows("turn 48")
    await ada.type("q", "t", "r", "*g\t\r")
    assert ada.shows("A fighter 10 attacking")
    await door.advance(1)
    assert ada.shows("turn 1")
    await ada.type(control("E"))
    assert (ada.board[:10], await door.json("ada", "games")) == (board, [])


async def test_a_command_word_means_the_command_and_play_reaches_a_player_of_that_name(door):
    await door.players("early")
    await door.app.store.write(lambda db: db.execute("UPDATE accounts SET name = 'Daily'") and None)
    await door.restart()
    assert (await door.connect("bob", "daily")).shows("The daily fort")
    assert (await door.connect("bob", "play daily")).shows("Waiting for Daily")
    cy = await door.connect("cy")
    await cy.type("daily\r")
    assert cy.shows("The daily fort")
    await cy.type("q", "play daily\r")
    assert cy.shows("Waiting for Daily")
    assert (
        "reserved"
        in (await door.run(Caller("127.0.0.1", key=key_of("x")), "register forts")).stderr
    )


async def test_a_raid_does_not_take_a_player_from_an_events_game(door, fort):
    await door.run("ada", "event new club --programs")
    programs = [await door.connect(name, "api", term=None) for name in ("bob", "cy")]
    for program in programs:
        await program.send(type="join", event="club")
    await door.advance_until(lambda: programs[0].in_lobby.pairing, seconds=30)
    assert "paired in club" in (await programs[0].send(type="raid", fort=fort))[-1]["message"]
    assert programs[0].in_lobby.pairing
