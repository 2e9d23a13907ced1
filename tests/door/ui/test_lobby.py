import pytest

from tests.support.door import DOWN, RIGHT, click, control

PAGE_UP = "\x1b[5~"


@pytest.mark.parametrize("size", [(80, 24), (50, 30)])
async def test_it_scrolls_through_everyone_and_through_the_talk(door, size):
    ada = await door.connect("ada", size=size)
    names = [f"player{number:02}" for number in range(24)]
    for name in names:
        await (await door.connect(name)).type(control("T"), f"hello from {name[-2:]}\r")
    await door.advance(1)
    seen = ada.text
    for _ in range(40):
        await ada.type(DOWN, PAGE_UP)
        seen += ada.text
    assert [name for name in (*names, "general") if f"{name} " not in seen] == []
    assert [name for name in names if f"hello from {name[-2:]}" not in seen] == []


async def test_naming_an_opponent_comes_first_and_the_daily_fort_is_two_keys_away(door):
    ada = await door.connect("ada")
    assert ada.cursor[0] == ada.find("Whom do you want to fight?")[0] < ada.find("Quick match")[0]
    await ada.type("3", "\r")
    assert ada.match.raid


async def test_it_leads_with_what_is_next_and_enter_goes_there(door):
    ada = await door.connect("ada")
    assert ada.shows("> New here?") and ada.shows("> Next mission: 1")
    assert not any(map(ada.shows, ("LINE", "tty1", "Events", "News")))
    await (await door.connect("ada", "raid nice")).drop()
    await door.run("bob", "event new cup")
    ada = await door.connect("ada")
    assert ada.find("Resume your raid on") < ada.find("The event cup is on now")
    await ada.type("\r")
    assert ada.match.raid


async def test_a_line_is_shown_once_a_player_is_on_two(door):
    first, second = await door.connect("bob"), await door.connect("bob")
    ada = await door.connect("ada")
    await ada.type(click(*ada.find("tty2")))
    assert second.shows("ada challenges you") and not first.shows("ada challenges you")


@pytest.mark.parametrize("keys", [RIGHT + DOWN + "\r", "b" + DOWN + "\r", DOWN * 10 + "\r"])
async def test_a_name_is_chosen_with_the_arrows(door, keys):
    await door.connect("bob")
    ada = await door.connect("ada")
    await ada.type(keys)
    assert ada.shows("Waiting for bob")


@pytest.mark.parametrize("keys", ["2qq3", "2qqq" + DOWN * 4 + "\r"])
async def test_a_q_too_many_leaves_the_keys_on(door, keys):
    ada = await door.connect("ada")
    await ada.type(keys)
    assert ada.shows("The daily fort")


async def test_the_chosen_army_is_remembered(door):
    await (await door.connect("ada")).type("terms\r", DOWN, "p", "\r")
    await door.restart()
    assert (await door.connect("ada")).shows("skirmish army, fast pace")
    assert (await door.connect("ada", "war -o siege recruit")).shows("siege, classic")


@pytest.mark.parametrize(("word", "shown"), [("Build", "argyle"), ("invite", "Send your friend")])
async def test_an_entry_opens_by_the_word_that_the_lobby_shows(door, word, shown):
    ada = await door.connect("ada")
    await ada.type(f"{word}\r")
    assert ada.shows(shown)


async def test_a_guest_who_has_played_is_invited_to_take_a_name(door):
    guest = await door.connect(None)
    await guest.type("\r")
    assert not guest.shows("Take a name")
    await guest.type("recruit\r", "gsy")
    assert guest.shows("Click a man, then a place.")
    await door.advance(2)
    await guest.type("\x03ry", "q")
    assert guest.shows("Take a name")
