"""A code that brings a friend, who need have no account."""

import re

import pytest

from door.model.community import Registration
from door.sessions.caller import Caller
from tests.support.door import click, key_of

ENDED = "used or withdrawn"


async def invited(door, flags="", **terminal):
    ada = await door.connect("ada", f"friend {flags}", **terminal)
    return ada, ada.in_lobby.state.code


async def accounts(door):
    return await door.app.store.read(lambda db: db.table("accounts").count)


@pytest.mark.parametrize("size", [(80, 24), (130, 40)])
async def test_a_stranger_is_in_play_one_click_after_coming(door, size):
    ada, code = await invited(door, "-o skirmish -p fast --typed", size=size)
    assert f"ssh -t -p 2222 war@localhost accept {code}" in map(str.strip, ada.lines)
    assert re.fullmatch("([a-z2-9]{4}-){3}[a-z2-9]{4}", code)
    await ada.type("sy")
    friend = await door.connect(None, f"accept {code.upper()}")
    assert friend.shows("ada is ready") and not ada.shows(code)
    await friend.type(click(*friend.find("y yes")))
    assert friend.match is ada.match and friend.in_lobby.account.is_guest
    assert str(ada.match.terms) == "skirmish army, fast pace, typed orders only"


async def test_the_friend_may_change_the_maze_first_and_keeps_their_own_account(door):
    ada = await door.connect("ada", size=(50, 30))
    await ada.type("6")
    code = ada.in_lobby.state.code
    assert ada.shows(code)
    bob = await door.connect("bob")
    await bob.type(f"accept {code}\r", "n", "f", "sy")
    assert ada.shows("bob is ready")


@pytest.mark.parametrize("ending", ["used", "withdrawn", "left", "too late", "banned", "deleted"])
async def test_a_code_that_has_ended_makes_no_account(door, ending):
    ada, code = await invited(door)
    if ending == "used":
        await door.connect("bob", f"accept {code}")
    elif ending in ("withdrawn", "left"):
        await ada.type("qy" if ending == "withdrawn" else "\x03y")
    elif ending == "banned":
        await door.app.credentials.set_ban("name", "ada", True)
    elif ending == "deleted":
        await door.run("ada", "unregister ada")
    else:
        await ada.drop()
        await door.advance(3601, step=600)
    await door.settle()
    before = await accounts(door)
    assert ENDED in (await door.connect(None, f"accept {code}")).stdout
    assert await accounts(door) == before


@pytest.mark.parametrize("comes_meanwhile", [True, False])
async def test_a_code_outlasts_the_hosts_dropped_link(door, comes_meanwhile):
    ada, code = await invited(door, "-o skirmish")
    await ada.drop()
    if comes_meanwhile:
        bob = await door.connect("bob", f"accept {code}")
        assert ENDED in (await door.connect(None, f"accept {code}")).stdout
    ada = await door.connect("ada", "resume")
    if not comes_meanwhile:
        assert ada.shows(code)
        bob = await door.connect("bob", f"accept {code}")
    await bob.type("y")
    await ada.type("sy")
    assert ada.match is bob.match


async def test_without_guests_the_friend_must_register_and_may_not_where_that_is_closed(door):
    ada, code = await invited(door)
    await door.app.entry.change(admits_guests=False, registration=Registration.CLOSED)
    friend = await door.connect(Caller("127.0.0.1", key=key_of("kim")), f"accept {code}")
    await friend.type("\r", "kim\r")
    assert friend.shows("takes no new players") and not ada.in_lobby.pairing
    await door.app.entry.change(registration=Registration.OPEN)
    await friend.type("kim\r")
    assert ada.shows("kim is building")


async def test_the_host_is_told_what_the_friend_needs(door):
    await door.players("ada")
    await door.app.entry.change(admits_guests=False, registration=Registration.INVITE)
    assert (await invited(door))[0].shows("Your friend needs a name here, or a code from")


async def test_a_friend_who_is_ready_is_not_asked_to_start(door):
    _, code = await invited(door)
    bob = await door.connect("bob", f"accept {code}")
    await bob.type("y")
    assert bob.shows("s not ready") and "when ready" not in bob.text and "start" not in bob.text
    await bob.type("s")
    assert bob.shows("s start") and bob.shows("Complete: s when ready.")


async def test_an_ignored_player_does_not_use_the_code_up(door):
    ada, code = await invited(door)
    ada.in_lobby.account.preferences.ignored.append("eve")
    assert (await door.connect("eve", f"accept {code}")).shows(ENDED)
    assert (await door.connect("bob", f"accept {code}")).in_lobby.pairing


async def test_naming_nobody_suggests_it(door):
    assert (await door.connect("ada", "zelda")).shows("To invite somebody new, type friend")


async def test_a_code_that_pairs_at_once_with_a_host_who_is_back_is_used_up(door):
    ada, code = await invited(door)
    await ada.drop()
    await door.players("bob")
    ada = await door.connect("ada", "bob")
    await door.connect("bob", f"accept {code}")
    assert ada.in_lobby.pairing and (await door.connect("eve", f"accept {code}")).shows(ENDED)


async def test_the_code_follows_a_host_whose_old_link_is_not_known_to_be_dead(door):
    old, code = await invited(door)
    new, same = await invited(door)
    await old.drop()
    await new.type("qy")
    assert same == code and (await door.connect("eve", f"accept {code}")).shows(ENDED)


async def test_the_maze_of_a_game_with_another_army_gives_way_to_a_whole_one(door):
    ada = await door.connect("ada")
    await ada.type("1", "\r", "sy", "\x03ry", "q", "6")
    assert ada.shows("Send your friend") and ada.shows("Complete")
