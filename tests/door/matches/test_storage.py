"""What games take up: an army once, nothing for no game, a quota, and freeing."""

import json
import re

import pytest

from door.library.virtual_folder import Missing
from door.matches import quota
from door.store import history, records, storage
from tests.support.door import DUEL_ARMY, DUEL_MAZE, control

PADDED = DUEL_ARMY + ("# " + "\U0001f600" * 98 + "\n") * 300
RESIGN = control("C") + "ry\r"


async def rows(door, *tables):
    return await door.app.store.read(lambda db: [db.table(name).count for name in tables])


async def file_size(door):
    await door.restart()
    return door.app.store.path.stat().st_size


async def resigned_duel(door, army=DUEL_ARMY, turns=1):
    players = await door.duel(army=army)
    await door.advance(turns)
    await players[0].type(RESIGN)
    for player in players:
        await player.drop()


async def test_an_army_is_stored_once_and_its_records_come_out_whole(door):
    await resigned_duel(door, PADDED)
    before = await file_size(door)
    for _ in range(3):
        await resigned_duel(door, PADDED)
    assert await file_size(door) - before < 20_000
    record = (await door.run("bob", "record 4")).stdout
    assert json.loads(record)["objects"] == PADDED
    assert await door.app.store.read(records.sizes, [4]) == {4: len(record) - 1}


async def test_a_game_that_had_no_turn_leaves_nothing_and_its_number_is_not_used_again(door):
    await resigned_duel(door, PADDED, turns=0)
    assert await rows(door, "games", "seats", "records", "journal", "army_texts") == [0] * 5
    await door.restart()
    ada, _ = await door.match()
    assert ada.match.id == 2


async def test_a_game_is_freed_with_its_last_player_and_the_file_shrinks(door):
    empty = await file_size(door)
    await resigned_duel(door, PADDED)
    await door.run("ada", "unregister ada")
    assert json.loads((await door.run("bob", "record 1")).stdout)["objects"] == PADDED
    assert await file_size(door) > empty + 100_000
    await door.run("bob", "unregister bob")
    assert await rows(door, "games", "records", "army_texts") == [0, 0, 0]
    assert await file_size(door) == empty


async def test_a_deleted_players_unfinished_game_with_a_bot_is_freed(door):
    ada = await door.connect("ada", "war -s nice recruit")
    await ada.type("sy\r")
    await door.advance(3)
    await door.run("ada", "unregister ada")
    assert await rows(door, "games", "records", "journal") == [0, 0, 0]


async def test_a_rated_game_that_is_freed_still_counts_as_a_meeting(door):
    await resigned_duel(door)
    await door.app.store.write(lambda db: db.execute("UPDATE games SET is_rated = 1"))
    for name in ("ada", "bob"):
        await door.run(name, "forget 1")
    assert await rows(door, "games", "records", "army_texts") == [1, 0, 0]
    assert "you have forgotten game 1" in (await door.run("bob", "record 1")).stderr


async def test_a_forts_latest_raids_are_kept_for_its_author(door, monkeypatch):
    monkeypatch.setattr(storage, "RAIDS_KEPT", 2)
    await publish_duel(door)
    await raided_and_forgotten(door, "bob", [1, 2, 3])
    assert [(await door.run("ada", f"record {game}")).status for game in (1, 2, 3)] == [1, 0, 0]
    await door.run("ada", "unpublish duel")
    assert await rows(door, "games", "records") == [0, 0]


async def test_a_full_account_starts_no_game_until_it_forgets_some(door, monkeypatch):
    monkeypatch.setattr(quota, "MB", 1000)
    await door.restart(storage=450)
    for variant in "ab":
        await resigned_duel(door, f"{PADDED}# {variant}\n")
    use = await door.json("ada", "storage")
    assert use["of"] == 450_000 < 4 * len(PADDED.encode()) < use["used"] < 500_000
    await door.run("kim", "event new cup")
    for _ in ("as it is", "after a restart"):
        for command in ("recruit", "bob", "raid nice", "join cup"):
            assert (await door.connect("ada", command)).shows("games and files fill your 450 MB")
        await door.restart(storage=450)
        await door.settle()

    assert "no finished game 9" in (await door.run("ada", "forget 9")).stderr
    assert "no finished game 1" in (await door.run("kim", "forget 1")).stderr
    assert "Forgot 1 game." in (await door.run("ada", "forget --before 2")).stdout
    assert [game["id"] for game in await door.json("ada", "games")] == [2]
    assert (await door.run("bob", "record 1")).status == 0
    assert (await door.connect("ada", "recruit")).in_lobby.pairing


async def test_a_player_with_no_shell_can_forget_a_game_inside_the_door(door):
    for _ in range(2):
        await resigned_duel(door, PADDED)
    ada = await door.connect("ada")
    await ada.type("games\r", "dn", "dy")
    assert ada.shows("Forgot game 2.")
    assert [game["id"] for game in await door.json("ada", "games")] == [1]


async def test_a_guest_has_less_room_and_an_unfinished_game_counts_but_goes_on(door, monkeypatch):
    monkeypatch.setattr(quota, "MB", 100)
    guest = await door.connect(None)
    await guest.type("\r", "recruit\r", "gsy\r")
    await door.advance(3)
    await guest.type(control("C"), "l")
    await door.advance(1)
    await guest.type("recruit\r")
    assert guest.shows("Your games and files fill your 5 MB; register for more")
    assert await door.app.lobby.resume(guest.in_lobby)


async def test_a_game_counts_while_it_is_played(door):
    await door.duel(army=PADDED)
    await door.advance(1)
    assert (await door.json("ada", "storage"))["used"] > len(PADDED.encode())


async def test_mydata_writes_each_page_of_games_before_it_reads_the_next(door, monkeypatch):
    def add_games(db):
        game = {"army": "", "pace": "", "started": 1, "spec": '{"disclosure": "earned"}'}
        db.table("games").insert_all({"id": id, "finished": 2, **game} for id in range(1, 451))
        db.execute("""INSERT INTO seats (game, side, account, outcome)
            SELECT games.id, value, 1 + value, 'draw' FROM games, json_each('[0, 1]')""")

    def latest(*arguments):
        written.append(door.clients[-1].output.count(b'"opponent"'))
        return read_page(*arguments)

    await door.players("ada", "bob")
    await door.app.store.write(add_games)
    await door.run("ada", "import -o duel", DUEL_ARMY)
    await door.run("ada", "import", DUEL_MAZE)
    written, read_page = [], history.latest
    monkeypatch.setattr(history, "latest", latest)
    data = json.loads((await door.run("ada", "mydata")).stdout)
    assert [game["id"] for game in data["games"]] == [*range(450, 0, -1)]
    assert ([*data["files"]], data["files"]["duel"]) == ([".warsetups", "duel"], DUEL_ARMY)
    assert written == [0, 100, 200, 300, 400, 450]


async def test_a_forgotten_game_is_closed_to_its_player_and_stays_the_opponents(door):
    await resigned_duel(door)
    await door.run("bob", "forget 1")
    for command in ("record 1", "cast 1", "share 1", "unshare 1"):
        assert "you have forgotten game 1" in (await door.run("bob", command)).stderr
    assert (await door.connect("bob", "replay 1")).shows("You have forgotten game 1")
    folder = door.app.library.folder_of((await door.caller("bob")).account, lambda: None)
    assert await folder.listing("games") == []
    with pytest.raises(Missing):
        await folder.read("games/1.json")
    assert "stays private" in (await door.run("ada", "share 1")).stdout
    assert [(await door.run(name, "cast 1")).status for name in ("ada", "kim")] == [0, 1]


async def raided_and_forgotten(door, name, games):
    for game in games:
        raider = await door.connect(name, "raid duel")
        await door.advance(5)
        await raider.type(RESIGN)
        assert (await door.run(name, f"forget {game}")).status == 0


async def publish_duel(door):
    await door.run("ada", "import -o duel", DUEL_ARMY)
    await door.run("ada", "import", DUEL_MAZE)
    await door.run("ada", "publish duel -o duel")


async def replays_in_news(door):
    offered = re.findall(r"replay (\d+)", (await door.run("ada", "news")).stdout)
    assert offered == [str(each["game"]) for each in await door.json("ada", "news") if each["game"]]
    return [(game, (await door.run("ada", f"cast {game}")).status) for game in offered]


async def test_news_offers_only_the_replays_that_can_be_had(door, monkeypatch):
    monkeypatch.setattr(storage, "RAIDS_KEPT", 2)
    await publish_duel(door)
    await raided_and_forgotten(door, "bob", [1, 2])
    raider = await door.connect("bob", "raid duel")
    await door.advance(5)
    await raider.type(RESIGN)
    assert await replays_in_news(door) == [("3", 0), ("2", 0)]
    await door.run("ada", "unpublish duel")
    assert (await replays_in_news(door), len(await door.json("ada", "news"))) == ([], 3)


async def test_strangers_raids_cost_the_author_nothing_and_have_a_limit_in_bytes(door, monkeypatch):
    await publish_duel(door)
    before = await door.json("ada", "storage")
    await raided_and_forgotten(door, "bob", [1])
    size = await door.app.store.read(lambda db: db.table("games").get(1)["record_bytes"])
    monkeypatch.setattr(storage, "RAID_BYTES_KEPT", 2.5 * size)
    await raided_and_forgotten(door, "bob", [2, 3, 4])
    assert (await door.json("ada", "storage"), await rows(door, "records")) == (before, [2])
    assert await replays_in_news(door) == [("4", 0), ("3", 0)]


async def test_a_raid_on_ones_own_fort_is_charged_for_as_long_as_it_is_stored(door):
    await publish_duel(door)
    before = (await door.json("ada", "storage"))["used"]
    raider = await door.connect("ada", "raid duel")
    await door.advance(5)
    await raider.type(RESIGN)
    assert (await door.json("ada", "storage"))["used"] > before + 400
    await door.run("ada", "forget 1")
    assert (await door.json("ada", "storage"))["used"] == before
    assert await rows(door, "games", "records", "raids") == [0, 0, 0]
