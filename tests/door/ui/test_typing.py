"""Keys as real keyboards and terminals send them."""

import pytest

from tests.support.door import LEFT, TABLE_OF_1985, control


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (["\x1bb", "ll", " "], "good ll luck"),
        (["\x1b", "b", "ll", " "], "good ll luck"),
        (["\x1b[1;5D", "\x1bd", "night"], "good night"),
        (["\x1b[H", "\x1b[3~", "G", "\x1b[F", "!"], "Good luck!"),
        (["\x1bx", "\x1b\x1b[D", "\x1b\x7f", "lic"], "good lick"),
    ],
)
async def test_talk_is_edited_and_never_turns_into_orders(door, keys, said):
    ada, bob = await door.match()
    men = ada.participant.view.men
    await ada.type(control("T"), "good luck", *keys, "\r")
    assert bob.shows(f"<ada> {said}")
    assert ada.participant.view.men == men


async def test_esc_and_a_letter_are_two_keys_on_the_board(door):
    ada, _ = await door.match()
    await ada.type(TABLE_OF_1985, "a3", "\x1bb", "J\r")
    assert ada.shows("B 1 25 3 f J")


async def test_the_name_in_the_lobby_has_a_cursor(door):
    ada = await door.connect("ada")
    await ada.type("recuit", LEFT * 3)
    assert ada.cursor == (6, 1 + len("Whom do you want to fight? rec"))
    await ada.type("r\r")
    assert ada.shows("recruit is ready")


@pytest.mark.parametrize("answer", ["y", "Y", "yes\r", "y\r", "\r", "\x1b[C\x1b[D\r"])
async def test_yes_answers_at_once_and_the_rest_of_it_presses_nothing(door, answer):
    await door.players("bob")
    ada = await door.connect("ada", "war -s nice bob")
    await ada.type("s", "aJ")
    assert ada.shows("Answer y or n. Ready to fight? y yes n no")
    bells = ada.bells
    await ada.type(answer)
    assert ada.in_lobby.is_ready and ada.bells == bells


@pytest.mark.parametrize("answer", ["n\r", "no\r"])
async def test_the_rest_of_an_answer_to_a_challenge_presses_nothing(door, answer):
    bob = await door.connect("bob")
    ada = await door.connect("ada", "bob")
    await bob.type("\x07", answer)
    assert not ada.in_lobby.challenge
    assert bob.shows("Whom do you want to fight? You are bob") and not bob.shows("no player")


async def test_enter_alone_neither_resigns_nor_cancels(door):
    ada, _ = await door.match()
    await door.advance(1)
    await ada.type("\x03r", "\r")
    assert ada.shows("Answer y or n") and not ada.match.outcome
    await ada.type("n")
    assert not ada.shows("Resign?") and not ada.match.outcome


@pytest.mark.parametrize(
    "pause", ["P", "\N{CYRILLIC SMALL LETTER ZE}", "\N{CYRILLIC CAPITAL LETTER ZE}"]
)
async def test_caps_lock_and_cyrillic_work_in_the_side_games(door, pause):
    ada = await door.connect("ada", "tetris")
    await ada.type(pause)
    assert ada.shows("Paused")


async def test_cyrillic_gives_orders_and_another_script_is_told_why_not(door):
    ada, _ = await door.match()
    await ada.type("\N{CYRILLIC SMALL LETTER EF}\N{CYRILLIC CAPITAL LETTER O}\r")
    assert ada.shows("A: go down")
    for client in (ada, await door.connect("cy", "edit"), await door.connect("di", "tetris")):
        await client.type("\N{GREEK SMALL LETTER XI}")
        assert client.shows("Latin")


async def test_the_editor_names_caps_lock(door):
    ada = await door.connect("ada", "edit")
    await ada.type("X")
    assert ada.shows("Is Caps Lock on?")


@pytest.mark.parametrize(
    ("command", "menu"), [("", "\x03"), ("edit", "\x03"), ("tutorial", "\x03"), ("worms", "m")]
)
async def test_every_control_key_is_in_the_menu(door, command, menu):
    ada = await door.connect("ada", command)
    await door.connect("bob", "ada")
    screen = ada.handler.screen
    on_control_keys = [each for each in screen.bindings if each.help and each.label[0] == "^"]
    assert [each.label for each in on_control_keys if not each.menu] in (["^C"], [])
    await ada.type(menu, "g")
    assert ada.shows("y accept") or ada.in_lobby.pairing


async def test_the_menu_of_a_match_has_its_control_keys_too(door):
    ada, bob = await door.match()
    await ada.type(control("C"), "t", "hello\r", control("C"), "p")
    assert (bob.shows("<ada> hello"), bob.shows("Paused by ada")) == (True, True)
