"""Open sides, watchers' talk, and the live list."""

from tests.support.door import control

RESIGN = (control("C"), "r", "y\r")
OPEN, CLOSE = (control("F"), "*\r"), (control("F"), "-*\r")


async def test_one_open_side_shows_what_it_sees_and_two_show_the_whole_board(door):
    ada, bob = await door.match()
    eve, second = [await door.connect(name, "watch ada") for name in ("eve", "bob")]
    await ada.type(*OPEN, "aJ\r")
    await door.advance(4)
    assert eve.board == ada.board and second.shows("The mazes are secret")
    await eve.type("v")
    assert eve.shows("only when both are open")
    await bob.type(*OPEN)
    homes = {tuple(eve.board[:10])}
    await eve.type("v")
    assert homes | {tuple(eve.board[:10])} == {tuple(ada.board[:10]), tuple(bob.board[:10])}
    assert "".join(eve.board).count("#") == 2 and "".join(ada.board).count("#") == 1
    assert second.shows("The mazes are secret") and ada.shows("Open game: 2 watching")
    await ada.type(*CLOSE)
    assert eve.board == bob.board
    await door.restart()
    bob = await door.connect("bob", "resume")
    assert (await door.connect("eve", "watch bob")).board == bob.board


async def test_watchers_talk_where_the_players_and_the_lobby_cannot_hear(door):
    ada, bob = await door.match()
    await ada.type(*OPEN)
    await bob.type(*OPEN)
    eve, fay, second = [await door.connect(name, "watch ada") for name in ("eve", "fay", "bob")]
    lobby = await door.connect("ada")
    await eve.type("t", "goal top left\r")
    await door.advance(1)
    assert fay.shows("<eve> goal top left")
    assert not any(b"top left" in each.output for each in (ada, bob, second, lobby))
    await bob.type(*CLOSE)
    assert not fay.shows("top left")


async def test_the_list_is_live(door):
    eve = await door.connect("eve", "watch")
    ada, _ = await door.match()
    await door.advance(1)
    assert eve.shows("statistics")
    await ada.type(control("F"), "eve\r")
    await door.advance(1)
    assert eve.shows("board") and not eve.shows("statistics")
    await ada.type(*RESIGN)
    await door.advance(1)
    assert not eve.shows("bob")


async def test_one_key_follows_the_best_game_and_moves_on(door):
    ada, _ = await door.match()
    await ada.type(*OPEN)
    await door.match("cat", "dan")
    eve = await door.connect("eve", "watch")
    await eve.type("f")
    assert eve.board == ada.board
    await ada.type(*RESIGN)
    await door.advance(10, step=1)
    assert eve.shows("cat") and eve.shows("The mazes are secret")
    await eve.type("q")
    await door.advance(10, step=1)
    assert eve.shows("YOU SEE")


async def test_only_a_match_or_a_replay_that_is_running_keeps_a_watcher_from_being_idle(door):
    ada, bob = await door.match()
    eve = await door.connect("eve", "watch ada")
    await door.advance(20)
    assert eve.handler.may_idle
    await bob.type(*RESIGN)
    await ada.type("v")
    assert (eve.handler.may_idle, ada.handler.may_idle) == (False, True)
    await door.advance(10, step=0.25)
    assert not ada.handler.may_idle
