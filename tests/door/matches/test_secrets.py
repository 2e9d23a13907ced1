"""Fog, and who may see what of a game while it runs and afterwards."""

import json
from unittest import mock

import pytest

from tests.samples import NICE, RECORDS, STANDARD, UNUSUAL
from tests.support.door import WINNING_ORDER, Door, control
from tests.support.screen import EmulatedScreen

RESIGN = (control("C"), "r", "y\r")
BACK_OF_NICE = NICE.rows[0].ljust(48)


def with_rows(**rows):
    return "\n".join(rows.get(f"r{at}", "") for at in range(10))


# In each pair the enemy's mazes and orders differ, but not in anything that ada may know: men
# of one class swap places, the back rows differ, and so does what shows as a blank or is hidden.
SAME_TO_ADA = {
    "standard": (
        STANDARD,
        with_rows(r0="DEFGHXYZ#", r9="         ABC"),
        [
            (with_rows(r0="#FGHXYZC  ***", r8="          *", r9="      D  A*BE"), "a2jH\rfL\r"),
            (with_rows(r1="   *** CZYXHGF#", r8="          *", r9="      E  B*AD"), "b2jH\rfk\r"),
        ],
    ),
    "unusual": (
        UNUSUAL,
        with_rows(r0="TKY#S", r9="         Aa"),
        [
            (with_rows(r0="TY#a S ~", r5="K", r9="               A"), "s3l\rA2j\r"),
            (with_rows(r0="    A#YT", r5="K", r7=" " * 13 + "S", r9="   ~           a"), "a2j\r"),
        ],
    ),
}


async def bytes_sent_to_ada(folder, army, mine, theirs, their_orders, command="", turns=16):
    folder.mkdir()
    door = Door(folder)
    await door.start()
    for name, picture in (("ada", mine), ("bob", theirs)):
        await door.run(name, "import -o army", army.text)
        await door.run(name, "import", f'"m"\n{picture}')
    with mock.patch.multiple("secrets", randbits=lambda bits: 7, randbelow=lambda limit: 0):
        ada, bob = await door.match(flags="-o army -s m", LANG="C.UTF-8")
    ada = await door.connect("ada", command, term=None) if command else ada
    await (ada.send(type="resume") if command else ada.type("A3j\r", "a2j\r"))
    await bob.type(their_orders)
    await door.advance(turns, step=1)
    assert bob.match.turn == turns
    await door.stop()
    return ada.output


@pytest.mark.parametrize("command", ["", "api"])
@pytest.mark.parametrize("case", SAME_TO_ADA)
async def test_games_that_differ_only_in_secrets_send_the_same_bytes(tmp_path, case, command):
    army, mine, enemies = SAME_TO_ADA[case]
    first, second = [
        await bytes_sent_to_ada(tmp_path / str(at), army, mine, *enemy, command)
        for at, enemy in enumerate(enemies)
    ]
    assert first == second


@pytest.mark.parametrize("number", range(4))
async def test_swapping_men_of_one_class_changes_no_byte_of_a_whole_fight(tmp_path, number):
    """Which of D and E is which is a secret, even while they come into sight."""
    record, outputs = RECORDS[1 + number % 3], []
    for at, (d, e) in enumerate(("DE", "ED")):
        theirs = record.pictures[1].translate(str.maketrans("DE", d + e))
        orders = f"{d}fa{'JH' if number % 2 else 'LJ'}\r{'AB'[number // 2]}faJ\r"
        folder = tmp_path / str(at)
        outputs.append(
            await bytes_sent_to_ada(folder, STANDARD, record.pictures[0], theirs, orders, turns=70)
        )
    assert outputs[0] == outputs[1]


async def test_whoever_resigns_keeps_the_fog_and_gets_no_record_until_the_other_shares(door):
    ada, bob = await door.match()
    await door.advance(3)
    await ada.type(*RESIGN)
    assert (bob.board[23], ada.board[23].strip()) == (BACK_OF_NICE, "")
    assert "needs your opponent's share" in (await door.run("ada", "record 1")).stderr
    await ada.type("v", "v", "$")
    assert ada.shows("ada's view")
    assert not ada.board[23].strip()
    assert not (await cast(door, "ada")).board[23].strip()
    assert (await cast(door, "bob")).board[23] == BACK_OF_NICE
    await door.run("bob", "share 1")
    assert json.loads((await door.run("ada", "record 1")).stdout)["ending"]["how"] == "resigned"


async def cast(door, name):
    header, *events = map(json.loads, (await door.run(name, "cast 1")).stdout.splitlines())
    screen = EmulatedScreen(header["width"], header["height"])
    screen.output = "".join(text for _, _, text in events).encode()
    assert screen.cursor == (23, 0) and not screen.screen.cursor.hidden
    return screen


async def test_others_get_a_game_only_while_both_share_it_and_nobody_before_the_end(door):
    ada, _ = await door.duel()
    await door.advance(2)

    async def statuses(name):
        return {(await door.run(name, f"{command} 1")).status for command in ("record", "cast")}

    assert await statuses("ada") == {1}
    assert (await door.connect("ada", "replay 1")).shows("Game 1 is not finished")
    await ada.type(WINNING_ORDER)
    await door.advance(200)
    for who, command, status in (("ada", "share", 1), ("bob", "share", 0), ("ada", "unshare", 1)):
        await door.run(who, f"{command} 1")
        assert await statuses("eve") == await statuses(None) == {status}
    assert (await door.run("eve", "share 1")).status == 1


async def test_a_watcher_sees_statistics_until_let_in_and_then_one_side_only(door):
    await door.players("eve")
    ada, bob = await door.match()
    eve = await door.connect("eve", "watch bob")
    assert eve.shows("total 12/300 12/300")
    assert "*****  " not in "".join(eve.lines[1:])
    await ada.type(control("F"), "bob\r")
    assert ada.shows("Your opponent cannot watch")
    await ada.type(control("F"), "eve\r", "aJ\r")
    await door.advance(8)
    assert eve.board == ada.board
    await ada.type(control("F"), "-eve\r")
    assert eve.shows("The mazes are secret")
    await ada.type(control("F"), "eve\r")
    await bob.type(*RESIGN)
    assert (ada.board[23], eve.board[23].strip()) == (BACK_OF_NICE, "")


async def test_a_stale_entry_of_the_watch_list_cannot_bring_a_second_copy_to_life(door):
    bob = await door.connect("bob", "war -s nice recruit")
    await bob.type("sy\r")
    eve = await door.connect("eve", "watch")
    await door.advance(2)
    await bob.type(control("C"), "l")
    await door.advance(2, step=1)
    await bob.type("\r")
    await eve.type("\r", "q")
    await door.advance(2, step=1)
    match = bob.match
    assert (await door.connect("bob", "resume")).match is match


async def test_two_bots_are_watched_in_full_and_stop_when_nobody_looks(door):
    eve = await door.connect("eve", "watch")
    timers = door.clock.pending
    await eve.type("\r")
    await door.advance(5)
    assert eve.shows("turn 20")
    assert "".join(eve.board).count("#") == 2
    await eve.type("q")
    await door.advance(1)
    assert door.clock.pending <= timers
