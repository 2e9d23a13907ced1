"""What has been decided since a backup still holds after it is restored."""

import asyncio
import shutil

import pytest

from door.host.recovery import restore
from tests.door.host.test_community import admin, program, stranger, unfinished_events
from tests.door.host.test_recovery import FIRST_RELEASE, damage, query
from tests.support.door import DUEL_ARMY, DUEL_MAZE


@pytest.fixture
def go_back(door):
    async def to(backup, meanwhile=lambda database: None):
        await door.stop()
        meanwhile(door.folder / "wardoor.db")
        backup = door.folder / backup
        _, notes = await asyncio.to_thread(restore, door.folder, door.folder / "keys", backup, None)
        await door.start()
        return notes[0]

    return to


def rows(door, sql):
    return query(door.folder / "wardoor.db", sql)


async def test_a_deleted_account_stays_deleted_with_all_that_was_its_own(door, go_back):
    await door.match()
    await door.advance(3)
    await door.run("bob", "import", DUEL_MAZE)
    for command in ("publish nice", "event new friday"):
        assert (await door.run("bob", command)).status == 0
    backup = await admin(door, "backup")
    await door.players("cy")
    for name in ("bob", "cy"):
        await door.run(name, f"unregister {name}")

    assert (await go_back(backup)).endswith("1 deletion.")
    for name in ("bob", "cy"):
        assert "is taken" in (await door.run(stranger("eve"), f"register {name}")).stderr
    for table in ("files WHERE account", "keys WHERE account", "forts WHERE author"):
        assert rows(door, f"SELECT * FROM {table} = 2") == []
    assert rows(door, "SELECT organiser FROM events") == [(None,)]
    assert rows(door, "SELECT outcome FROM seats WHERE account = 1") == [("won",)]


async def test_the_operator_is_told_how_many_players_the_backup_lacks(door, go_back):
    await door.players("ada")
    backup = await admin(door, "backup")
    await door.players("bob", "cy")
    await (await door.connect(None)).type("\r")
    assert "lacks 2 players who came later" in await go_back(backup)
    assert "lacks" not in await go_back(backup)


async def test_bans_mutes_and_house_rules_stay_as_the_operator_last_left_them(door, go_back):
    await door.players("ada", "bob", "cy")
    assert (await door.run("ada", "event new friday")).status == 0
    for words in ("ban cy", "mute cy", "registration invite", "invite"):
        last = await admin(door, *words.split())
    backup = await admin(door, "backup")
    later = "unban cy", "unmute cy", "ban ada", "ban 192.0.2.7", "mute bob", "guests off"
    for words in (*later, f"uninvite {last.split()[-1]}"):
        await admin(door, *words.split())
    lists = "bans", "mutes", "invites", "guests"
    before = [await admin(door, each) for each in lists]
    await go_back(backup)
    assert [await admin(door, each) for each in lists] == before
    assert await unfinished_events(door) == []


async def test_forts_that_were_taken_down_and_events_that_were_ended_stay_so(door, go_back):
    for who, maze in (("ada", "rude"), ("bob", "secret"), ("cy", "kept")):
        await door.run(who, "import", DUEL_MAZE.replace("duel", maze))
        await door.run(who, "import -o duel", DUEL_ARMY)
        for command in (f"publish {maze} -o duel", f"event new {maze}"):
            assert (await door.run(who, command)).status == 0
    backup = await admin(door, "backup")
    for words in ("unpublish rude", "unpublish 1", "end_event rude"):
        await admin(door, *words.split())
    await door.run("bob", "unpublish secret")
    before = await door.json(None, "forts"), await unfinished_events(door)
    await go_back(backup)
    assert (await door.json(None, "forts"), await unfinished_events(door)) == before


async def test_a_key_or_password_that_was_given_up_does_not_work_again(door, go_back):
    await door.players("ada", "bob")
    await admin(door, "reset_password", "ada")
    backup = await admin(door, "backup")
    await admin(door, "reset_password", "ada")
    await admin(door, "reset_key", "ada")
    password = rows(door, "SELECT password FROM accounts")
    await go_back(backup, lambda database: query(database, "DELETE FROM keys"))
    assert rows(door, "SELECT password FROM accounts") == password
    assert rows(door, "SELECT fingerprint FROM keys") == [("SHA256:bob",)]  # his only way in


async def test_no_new_guest_inherits_the_ban_of_one_who_came_after_the_backup(door, go_back):
    backup = await admin(door, "backup")
    await admin(door, "ban", (await program(door)).hello["name"])
    await go_back(backup)
    assert (await program(door)).hello["name"] == "guest-2"


async def test_what_befell_strangers_on_another_database_falls_on_no_namesake(door, go_back):
    old = shutil.copy(FIRST_RELEASE, door.folder / "old.db")
    everybody = "SELECT name, password FROM accounts WHERE NOT is_deleted ORDER BY id"
    (first, _), (second, _), *_ = players = query(old, everybody)
    await door.players(first, second)
    for words in (("delete", first), ("ban", second), ("ban", "192.0.2.7")):
        await admin(door, *words)
    await go_back(old)
    assert rows(door, everybody) == players
    expected = {*query(old, "SELECT * FROM bans"), ("address", "192.0.2.7/32")}
    assert set(await door.app.credentials.bans()) == expected


async def test_a_backup_that_is_later_than_the_database_keeps_its_own_bans(door, go_back):
    await door.players("ada")
    await admin(door, "ban", "ada")
    backup = await admin(door, "backup")
    await admin(door, "unban", "ada")
    await go_back(backup, lambda database: query(database, "UPDATE heartbeat SET date = 1"))
    assert await door.app.credentials.bans() == [("name", "ada")]


async def test_a_damaged_database_gives_what_can_still_be_read(door, go_back):
    await door.players("ada", "bob")
    backup = await admin(door, "backup")
    await admin(door, "ban", "ada")
    await admin(door, "delete", "bob")
    await go_back(backup, lambda database: damage(database, "keys"))
    assert await door.app.credentials.bans() == [("name", "ada")]
    assert rows(door, "SELECT fingerprint FROM keys") == [("SHA256:ada",)]
