"""One quota for all that an account stores, and the floor of free disk."""

import asyncio
import logging
import shutil
from types import SimpleNamespace

import pytest

from door.base.errors import Refused
from door.library.drafts import Draft
from door.matches import quota
from tests.support.door import DUEL_ARMY, DUEL_MAZE, control

LARGE = b'"a"\n*\n'.ljust(2**20, b"\n")
PADDED = DUEL_ARMY + ("# " + "x" * 98 + "\n") * 300
RESIGN = control("C") + "ry\r"


async def used(door, name="ada"):
    return (await door.json(name, "storage"))["used"]


async def files_of(door, name="ada"):
    return door.app.library.files_of((await door.caller(name)).account)


async def test_a_guests_files_count_even_when_they_are_sent_all_at_once(door):
    guest = await door.connect(None)
    await guest.type("\r")
    own = door.app.library.files_of(guest.caller.account)
    puts = (own.put(f"{number}.war", LARGE) for number in range(12))
    await asyncio.gather(*puts, return_exceptions=True)
    assert len(await own.files()) == 4
    assert "You store 4.0 of your 5 MB" in (await door.run(guest.caller, "storage")).stdout
    with pytest.raises(Refused, match="does not fit in your 5 MB; register for more"):
        await own.put("more.war", LARGE)


async def test_each_thing_that_an_account_stores_counts(door):
    await door.players("ada", "bob")
    for command, stdin, least in [
        ("import -o duel", PADDED, len(PADDED)),
        ("import", DUEL_MAZE, 10),
        ("publish duel -o duel", "", len(PADDED)),
        ("event new cup -o duel", "", len(PADDED)),
        ("give nice bob", "", 300),
        ("import -o duel", PADDED + "#\n", len(PADDED)),  # for its previous version
    ]:
        before = await used(door)
        assert (await door.run("ada", command, stdin)).status == 0
        assert await used(door) >= before + least, command
    before, draft = await used(door), Draft("*", "", "", None, PADDED, "", "classic", True, False)
    door.app.drafts.keep((await door.caller("ada")).account, draft)
    await door.app.drafts.save()
    assert (await used(door) > before + len(PADDED), await used(door, "bob")) == (True, 0)


async def test_an_account_over_its_quota_adds_nothing_loses_nothing_and_can_delete(door):
    await door.players("ada")
    await door.run("bob", "give nice ada")
    own = await files_of(door)
    for name in ("one", "two"):
        await own.put(name, LARGE)
    await door.restart(storage=1)
    await door.settle()
    for command, stdin in [
        ("import", DUEL_MAZE),
        ("import -o duel", DUEL_ARMY),
        ("give nice bob", ""),
        ("news take 1", ""),
    ]:
        assert "does not fit in your 1 MB" in (await door.run("ada", command, stdin)).stderr
    assert (await door.connect("ada", "recruit")).shows("games and files fill your 1 MB")
    own = await files_of(door)
    assert [await own.data(file.name) for file in await own.files()] == [LARGE, LARGE]
    assert (await door.run("ada", "news refuse 1")).status == 0
    await own.rename_file("one", "a longer name", replace=False)
    for file in await own.files():
        await own.remove_file(file.name)
    assert "previous versions" in (await door.run("ada", "import", DUEL_MAZE)).stderr
    for version in await own.previous_versions():
        await own.remove_previous(version)
    assert (await door.connect("ada", "recruit")).in_lobby.pairing


async def test_games_leave_less_room_for_files(door, monkeypatch):
    monkeypatch.setattr(quota, "MB", 700)
    await door.duel(army=PADDED)
    await door.advance(2)
    room = 100 * 700 - await used(door)
    own = await files_of(door)
    with pytest.raises(Refused, match="does not fit"):
        await own.put("large", LARGE[:room])
    await own.put("small", LARGE[: room - 100])


async def test_a_nearly_full_disk_is_kept_for_games_and_logged_once(door, monkeypatch, caplog):
    def set_free(megabytes):
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=megabytes * 2**20))

    door.expects_errors = True
    await door.run("ada", "import -f mine", DUEL_MAZE)
    ada, _ = await door.match()
    for free, is_refused in (499, True), (501, False), (499, True):
        set_free(free)
        refusal = (await door.run("ada", "import", DUEL_MAZE)).stderr
        assert ("disk is nearly full" in refusal) == is_refused
    with pytest.raises(Refused, match="takes no new players"):
        await door.caller("kim")
    guest = await door.connect(None)
    await guest.type("\r")
    assert guest.shows("takes no new guests")
    assert await (await files_of(door)).remove_file("mine")
    await door.advance(3)
    await ada.type(RESIGN)
    assert (await door.run("bob", "record 1")).status == 0

    metrics = door.app.common.monitor.registry
    assert metrics.get_sample_value("wardoor_refusals_total", {"limit": "free_disk"}) == 4
    [line] = [each.message for each in caplog.records if each.levelno >= logging.WARNING]
    assert "only 499 MB of disk are free" in line


async def test_forts_and_events_need_room_and_a_fort_gives_it_back(door, monkeypatch):
    monkeypatch.setattr(quota, "MB", 700)
    await door.run("ada", "import -o duel", PADDED)
    await door.run("ada", "import", DUEL_MAZE)
    assert (await door.run("ada", "publish duel -o duel")).status == 0
    monkeypatch.setattr(quota, "MB", 500)
    for command in ("publish nice", "event new cup"):
        assert "does not fit" in (await door.run("ada", command)).stderr
    await door.run("ada", "unpublish duel")
    assert (await door.connect("ada", "recruit")).in_lobby.pairing
