"""Finished matches and visits are freed at once, as a collection would stop every match."""

import weakref

import pytest

from tests.support.door import control

RESIGN = (control("C"), "r", "y\r")


@pytest.mark.parametrize(
    "keys", ["", "1", "2a4l\r", *"3456780", "9w", "9t\r", "7\r", "recruit\rg", "?", control("T")]
)
@pytest.mark.parametrize("name", ["ada", None])
async def test_a_visit_is_freed_whatever_screen_it_ends_on(door, no_collector, name, keys):
    client = await door.connect(name)
    await client.type("" if name else "\r", keys)
    await door.advance(1)
    visit = client.handler
    remains = weakref.WeakSet([visit, visit.guide, client.in_lobby, *visit.screens])
    del visit
    await client.drop()
    await door.advance(1)
    assert list(remains) == []


@pytest.mark.parametrize("afterwards", ["", "q", "v"])
async def test_a_finished_match_is_freed_once_its_players_have_left(door, no_collector, afterwards):
    ada, bob = await door.match()
    watcher = await door.connect("eve", "watch ada")
    program = await door.connect("bob", "api", term=None)
    await door.advance(3)
    await program.send(type="resume")
    remains = weakref.WeakSet([ada.match, ada.handler, bob.handler, program.handler])
    await ada.type(*RESIGN, afterwards)
    for client in (ada, bob, watcher, program):
        await client.drop()
    await door.advance(2)
    assert list(remains) == []


async def test_a_deserted_game_against_a_bot_is_freed(door, no_collector):
    ada = await door.connect("ada", "war -s nice general")
    await ada.type("sy\r")
    await door.advance(10)
    match = weakref.ref(ada.match)
    await ada.drop()
    await door.advance(2)
    assert match() is None
