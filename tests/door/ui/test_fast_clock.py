"""The clock that speeds up by itself. Tab's has its tests with the other keys of play."""

import pytest

from door.base.load import Shed
from tests.support.door import control


async def in_mission(door, name, order=""):
    ada = await door.connect("ada", f"campaign {name}")
    await ada.type("\r", order)
    return ada


async def against_recruit(door, order):
    ada = await door.connect("ada", "war -s nice recruit")
    await ada.type("sy\r", order)
    return ada


async def turns_in(door, ada, seconds):
    before = ada.match.turn
    await door.advance(seconds)
    return ada.match.turn - before


async def test_it_waits_for_the_first_order(door):
    ada = await against_recruit(door, "")
    assert await turns_in(door, ada, 10) == 10
    await ada.type("*d\r")
    assert await turns_in(door, ada, 4) > 16
    assert ada.shows("Fast")


@pytest.mark.parametrize("keys", ["a", "ag", "?", control("C"), control("T")])
async def test_it_is_slow_for_as_long_as_the_player_is_in_the_midst_of_something(door, keys):
    ada = await against_recruit(door, "*d\r")
    await door.advance_until(lambda: ada.match.is_fast, seconds=9)
    await ada.type(keys)
    assert await turns_in(door, ada, 10) == 10
    await ada.escape()
    await door.advance_until(lambda: ada.match.is_fast, seconds=9)


async def test_it_can_be_switched_off_for_good(door):
    ada = await against_recruit(door, "*d\r")
    await ada.type(control("C"), "s")
    assert await turns_in(door, ada, 10) == 10
    await door.restart()
    ada = await door.connect("ada", "resume")
    await ada.type("*d\r")
    assert await turns_in(door, ada, 13) <= 10
    await ada.type(control("C"), "s")
    await door.advance_until(lambda: ada.match.is_fast, seconds=9)


async def test_it_is_not_for_people_or_programs(door):
    ada, _ = await door.match()
    await ada.type("*d\r")
    program = await door.connect("prog", "api", term=None)
    await program.send(type="challenge", name="recruit")
    await program.send(type="setup", name="nice")
    await program.send(type="order", order="*d")
    await door.advance(20)
    assert (ada.match.turn, program.match.turn) == (20, 20)


async def test_a_busy_server_sheds_it_without_a_word(door):
    ada = await against_recruit(door, "*d\r")
    await door.advance_until(lambda: ada.match.is_fast, seconds=9)
    door.app.common.load.shed = {Shed.FAST_CLOCKS}
    assert await turns_in(door, ada, 5) <= 6
    assert not ada.shows("too busy")
    door.app.common.load.shed = set()
    await door.advance_until(lambda: ada.match.is_fast, seconds=9)


async def test_it_slows_for_news_and_speeds_up_again(door):
    ada = await in_mission(door, "two-goals", "ag9l\r")
    await ada.type("b,c,dg\t\r")
    await door.advance_until(lambda: ada.shows("A: arrived"), seconds=15)
    assert await turns_in(door, ada, 3) == 3
    await door.advance_until(lambda: ada.match.is_fast, seconds=9)


@pytest.mark.parametrize("order", ["aey\r", "ag3h\r", "!p3h\r"])
async def test_it_spends_no_turn_of_a_raid_on_men_who_wait(door, order):
    ada = await in_mission(door, "breach", order)
    assert await turns_in(door, ada, 30) <= 35


async def test_it_is_slow_while_attackers_are_seen_to_come(door):
    ada = await in_mission(door, "corridor", "cg40l\r")
    assert await turns_in(door, ada, 60) == 60


@pytest.mark.parametrize("mission", ["outpost", "windows", "escort"])
async def test_no_turn_in_which_a_man_is_hit_comes_fast_nor_do_the_two_before(door, mission):
    ada = await in_mission(door, mission, "*g\t\r")
    seat, turns = ada.participant, []
    seat._match.follow(lambda: turns.append((door.clock.now(), seat.view.mine.total.life)))
    await door.advance(150)
    hits = [at for at in range(3, len(turns)) if turns[at][1] < turns[at - 1][1]]
    assert hits and all(turns[at][0] - turns[at - 3][0] > 2.9 for at in hits)
    assert turns[hits[0]][0] < hits[0], "it did run fast"
