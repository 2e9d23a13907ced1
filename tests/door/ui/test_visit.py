"""What holds on every screen: logging in, keys and help, sizes, and how a visit ends."""

import gc
import weakref
from collections import Counter
from random import Random

import pytest

from door.model.names import RESERVED
from door.sessions.caller import Caller
from door.ui.lobby.lobby import LobbyScreen
from door.ui.toolkit.screen import Screen
from tests.support.door import DOWN, LEFT, RIGHT, UP, control, key_of

RESTORED = b"\x1b[?2004l\x1b[?1049l"


def all_screens(base=Screen):
    return [each for screen in base.__subclasses__() for each in (screen, *all_screens(screen))]


@pytest.mark.parametrize("screen", sorted(set(all_screens()), key=str), ids=lambda s: s.__name__)
def test_no_key_is_bound_twice(screen):
    counts = Counter(key for binding in screen.bindings for key in binding.keys)
    assert [key for key, count in counts.items() if count > 1] == []
    assert "f1" in counts


async def test_every_command_is_a_reserved_name(door):
    assert set(door.app.dispatcher.commands) <= RESERVED


@pytest.mark.parametrize("keys", ["", *"0123456", "worms\r", "tetris\r\r", "recruit\r"])
async def test_every_screen_has_help_and_the_manual_can_be_read(door, keys):
    ada = await door.connect("ada")
    await ada.type(keys, "?")
    assert ada.shows("Help: ")
    await ada.type("m", "\x1b[F")
    assert ada.shows("opponents keep the games")


async def test_a_new_key_is_asked_only_a_name_which_the_ssh_name_suggests(door):
    ada = await door.connect(Caller("::1", "ada", key_of("ada")))
    await ada.type("\r")
    assert ada.shows("You are ada")
    other = await door.connect(Caller("::1", "root", key_of("other")))
    for name, why in (
        ("9lives", "begins with a letter"),
        ("Tetris", "reserved"),
        ("ADA", "Password"),
    ):
        await other.type(name + "\r")
        assert other.shows(why)


async def test_a_link_code_adds_a_key_once(door):
    code = (await door.run("ada", "link")).stdout.strip()
    for name, expected in (("laptop", "You are ada"), ("thief", "unknown, or has run out")):
        client = await door.connect(Caller("::1", key=key_of(name)))
        await client.type("\t", code + "\r")
        assert client.shows(expected)
    assert len(await door.json("ada", "keys")) == 2
    assert (await door.run("ada", "keys remove laptop")).status == 0
    assert "only way in" in (await door.run("ada", "keys remove ada")).stderr
    code, late = (await door.run("ada", "link")).stdout.strip(), await door.connect(None)
    await door.advance(601)
    await late.type(code + "\r")
    assert late.shows("has run out")


async def test_a_guest_who_registers_keeps_the_mazes_just_drawn(door):
    guest = await door.connect(None, "edit nice")
    await guest.type("\r", "wmine\r", "orecruit\r")
    guest.handler.guide.to_lobby()
    await guest.type("account\r", "rkim\r", "short\r", "long enough\r", "long enuff\r")
    assert guest.shows("The two passwords differ")
    await guest.type("long enough\r", "long enough\r")
    again = await door.connect(None, "edit mine")
    await again.type("kim\r", "wrong one\r")
    assert again.shows("That is not the password")
    await again.type("long enough\r")
    assert again.shows("Complete")
    assert b"long enough" not in guest.output + again.output


async def test_from_a_first_visit_to_men_moving_takes_at_most_8_keys(door):
    for caller, name in ((Caller("::1", key=key_of("new")), "new"), (None, "")):
        client = await door.connect(caller)
        keys = ["\r", "1", "\r", "s", "y", "\r", DOWN]
        await client.type(name, *keys[:2])
        await door.advance(3)
        assert client.shows("fight the computer")
        await client.type(*keys[2:])
        start = client.match.view(client.participant.side).men
        await door.advance(4)
        now = client.handler.screen.view.men
        assert [man.cell for man in now] != [man.cell for man in start]
        assert (len(keys) <= 8, client.match.terms.army_label) == (True, "patrol")


async def test_a_small_terminal_gets_a_notice_and_recovers(door):
    ada = await door.connect("ada", size=(60, 20))
    assert ada.shows("it is 60x20, and this needs 80x24")
    await ada.resize(100, 30)
    assert ada.shows("Whom do you want to fight?")
    assert (await door.connect("ada", size=(0, 0))).shows("Whom do you want to fight?")


async def test_the_notice_is_sent_once_however_long_a_match_goes_on_behind_it(door):
    ada, _ = await door.match()
    await ada.resize(60, 20)
    writes = ada.writes
    await door.advance(5, step=1)
    assert (ada.match.turn, ada.writes) == (5, writes)
    assert ada.shows("it is 60x20, and this needs 80x24")


async def test_keys_typed_ahead_reach_a_screen_that_has_not_been_drawn_yet(door):
    ada = await door.connect("ada")
    await ada.type("?m  ")
    assert ada.shows("Space for more")
    assert not ada.shows("The player's manual")


async def test_keys_and_a_turn_that_came_while_the_server_was_busy_share_one_frame(door):
    ada, _ = await door.match()
    writes = ada.writes
    for packet in (b"a", b"f", b"a"):
        ada.handler.received(packet)
    door.clock.advance(1)
    await door.settle()
    assert ada.shows("> afa") and ada.shows("turn 1")
    assert ada.writes == writes + 1


async def test_absurd_sizes_and_storms_of_resizes_cost_little(door):
    ada = await door.connect("ada")
    writes = ada.writes
    for size in range(1, 500):
        ada.handler.resized(size * 10**6, size)
        await door.settle()
    await door.advance(1)
    assert ada.writes <= writes + 2
    assert len(ada.output) < 10_000


@pytest.mark.parametrize("how", ["quit", "eof", "fault", "dismissed"])
async def test_however_a_visit_ends_the_terminal_is_restored(door, monkeypatch, how):
    ada, bob = await door.connect("ada"), await door.connect("bob", "edit")
    if how == "fault":
        door.expects_errors = True
        monkeypatch.setattr(LobbyScreen, "body", lambda self: 1 / 0)
    elif how != "quit":
        ada.handler.input_ended() if how == "eof" else ada.handler.dismiss("Stopping.")
    await ada.type(control("C"), "y\r")
    assert RESTORED in ada.output[-200:]
    assert not ada.screen.cursor.hidden
    assert (ada.status, bob.status, len(door.app.lobby.roster)) == (int(how != "quit"), None, 1)


async def test_nothing_is_kept_of_a_visit_that_has_gone(door):
    clients = [*await door.match(), await door.connect("eve", "tetris"), await door.connect("kim")]
    await clients[3].type("tutorial\r")
    await door.advance(3)
    gone = [weakref.ref(each) for each in (clients[0].match, *(c.handler for c in clients))]
    while clients:
        await clients.pop().drop()
    door.clients.clear()
    await door.advance(3, step=1)
    gc.collect()
    assert [each() for each in gone] == [None] * 5


@pytest.mark.parametrize("seed", range(6))
async def test_no_keys_make_the_server_fail(door, seed):
    dice = Random(seed)
    keys = [
        *"0123456789qqqrvgmzapsyhjJ?\r\r\r\t \x7f你",
        *(UP, DOWN, LEFT, RIGHT, "\x1b", "y\r", "sy\r", "gsy\r", "gsy\r", "qy\r", "\x07y"),
        *("ada\r", "bob\r", "recruit\r", "resume\r", *map(control, "CCGTPFOLNRU")),
    ]
    clients = [await door.connect(name) for name in ("ada", "bob", "bob")]
    for _ in range(500):
        at = dice.randrange(3)
        if dice.random() < 0.01:
            await clients[at].drop()
        if not clients[at].is_open:
            size = dice.choice([(80, 24), (160, 50), (80, 31), (130, 24)])
            clients[at] = await door.connect("ada" if at == 0 else "bob", size=size)
        await clients[at].type(dice.choice(keys))
        await door.advance(0.4)
    assert not [client for client in door.clients if b"made a mistake" in client.output]
