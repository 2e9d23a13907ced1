"""Pauses, absence, adjournment and the seven days' wait."""

from tests.support.door import TABLE_OF_1985, control

PAUSE, MENU = control("P"), control("C")


async def results(door, name):
    return [(game["result"], game["how"]) for game in await door.json(name, "games")]


async def wait_days(door, days):
    door.clock.skip_days(days)
    await door.advance(61)
    await door.advance(1)


async def test_a_pause_lasts_two_minutes_and_a_countdown_follows(door):
    ada, bob = await door.match()
    await door.advance(5)
    await ada.type(PAUSE)
    await door.advance(119)
    assert bob.shows("Paused by ada for 0:01")
    await door.advance(2)
    assert bob.shows("Play goes on in 2")
    assert ada.match.turn == 5
    await door.advance(3)
    assert ada.match.turn == 6


async def test_after_three_pauses_the_other_must_agree_and_then_it_has_no_end(door):
    ada, bob = await door.match()
    await ada.type(*[PAUSE] * 7)
    await door.advance(5)
    assert ada.match.turn == 2
    assert bob.shows("ada asks for a pause")
    await bob.type(control("Z"))
    await door.advance(1000)
    assert ada.match.turn == 2
    await bob.type(PAUSE)
    await door.advance(4)
    assert ada.match.turn == 3


async def test_a_silent_link_pauses_until_it_answers(door):
    ada, bob = await door.match()
    await door.advance(2)
    ada.report_link(False)
    await door.advance(30)
    assert bob.shows("ada is away")
    ada.report_link(True)
    await door.advance(4)
    assert bob.match.turn == 3


async def test_resume_takes_the_seat_with_its_map_and_programs(door):
    ada, _ = await door.match()
    await ada.type("afa3jL\r")
    await door.advance(9)
    board, again = ada.board, await door.connect("ada", "resume")
    assert again.board == board
    await again.type(TABLE_OF_1985)
    assert again.shows("A 1 25 3 f faL")
    assert ada.shows("Your game goes on from another connection.")
    await ada.drop()
    await door.advance(1)
    assert again.match.turn == 10


async def test_after_three_minutes_the_win_can_be_claimed(door):
    ada, bob = await door.match()
    await door.advance(2)
    await ada.drop()
    await door.advance(179)
    await bob.type(MENU, "c")
    assert not bob.shows("claim the win")
    await bob.escape()
    await door.advance(1)
    await bob.type(MENU, "c")
    assert bob.shows("You won")
    assert await results(door, "ada") == [("lost", "claimed")]


async def test_absences_add_up_to_ten_minutes(door):
    ada, bob = await door.match()
    await door.advance(2)
    for _ in range(3):
        await ada.drop()
        await door.advance(170)
        ada = await door.connect("ada", "resume")
    await ada.drop()
    assert bob.shows("claim the game in 1:21"), "each countdown of three seconds counts too"


async def test_leaving_and_coming_back_cannot_stall_a_game_for_ever(door):
    _, bob = await door.match()
    await door.advance(2)
    program = await door.connect("ada", "api", term=None)
    for _ in range(201):
        await program.send(type="resume")
        await door.advance(1)
    await bob.type(MENU, "c")
    assert (bob.match.turn, bob.shows("You won")) == (3, True)


async def test_offers_cannot_be_used_to_pester(door):
    ada, bob = await door.match()
    bells = bob.bells
    await ada.type(*[MENU + "d"] * 30)
    assert bob.bells == bells + 20


async def test_absence_counts_only_while_the_opponent_is_there(door):
    ada, bob = await door.match()
    await door.advance(2)
    await ada.drop()
    await door.advance(60)
    await bob.drop()
    await door.advance(1000)
    assert not door.app.matches.live
    bob = await door.connect("bob")
    await bob.type("\r")
    assert bob.shows("claim the game in 2:00")


async def adjourned(door):
    ada, bob = await door.match()
    await door.advance(2)
    await ada.drop()
    await door.advance(180)
    await bob.type(MENU, "a", MENU, "l")
    await door.advance(1)


async def test_an_adjourned_game_goes_to_the_one_who_came_back(door):
    await adjourned(door)
    await (await door.connect("bob", "resume")).drop()
    await wait_days(door, 6)
    assert await results(door, "bob") == [(None, None)]
    await wait_days(door, 1)
    assert await results(door, "bob") == [("won", "expired")]


async def test_it_is_void_if_neither_did(door):
    await adjourned(door)
    await wait_days(door, 7)
    assert await results(door, "bob") == [("void", "expired")]


async def test_after_a_long_downtime_the_first_one_back_cannot_claim(door):
    await door.match()
    await door.advance(2)
    await door.restart(days_down=1)
    ada = await door.connect("ada", "resume")
    await door.advance(1000)
    await ada.type(MENU, "c")
    assert (ada.shows("Adjourned until bob is back"), ada.match.outcome) == (True, None)


async def test_a_bot_waits_seven_days_and_downtime_does_not_count(door):
    ada = await door.connect("ada", "war -s nice recruit")
    await ada.type("sy\r")
    await door.advance(2)
    await door.restart(days_down=30)
    await wait_days(door, 6)
    assert await results(door, "ada") == [(None, None)]
    await wait_days(door, 1)
    assert await results(door, "ada") == [("lost", "expired")]


async def test_a_guest_comes_back_with_the_code_shown_before_play(door):
    guest = await door.connect(None, "war -s nice recruit")
    await guest.type("\r")
    code = guest.text.split("resume ")[1][:14]
    await guest.type("sy\r")
    await door.advance(4)
    await door.restart()
    assert (await door.connect(None, f"resume {code.upper()}")).shows("turn 4")
    stranger = await door.connect(None, "resume 2222-2222-2222")
    assert (stranger.status, stranger.shows("That code is unknown")) == (1, True)


async def test_leaving_before_the_first_turn_costs_nothing_and_shows_nothing(door):
    ada, bob = await door.match()
    await ada.type(MENU, "l")
    assert bob.shows("Called off before it began.")
    assert (bob.shows("r rematch"), bob.shows("v replay")) == (True, False)
    assert not any(row.strip() for row in bob.board[14:])
    assert await results(door, "ada") == []
    assert (await door.run("bob", "record 1")).status == 1


async def test_alone_a_pause_ends_with_no_countdown(door):
    ada = await door.connect("ada", "war -s nice recruit")
    await ada.type("sy", "\x10", "\x10")
    await door.advance(1)
    assert ada.match.turn == 1
