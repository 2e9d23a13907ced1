import pytest

from door.ui.sidegames.tetris import MAX_TICKS
from tests.support.door import UP, click, control


async def test_side_games_hold_no_timer_while_paused_or_over(door):
    ada = await door.connect("ada", "tetris 9", size=(40, 23))
    await door.advance(1)
    running = door.clock.pending
    await ada.type("p")
    assert door.clock.pending == running - 1
    await ada.type("p")
    await door.advance(300)
    assert ada.shows("Game over")
    assert door.clock.pending == running - 1


async def test_however_fast_tetris_gets_its_frames_are_bounded(door):
    ada = await door.connect("ada", "tetris")
    ada.handler.screen.game.fall_microseconds = 10_000
    await door.advance(0.5)
    writes = ada.writes
    await door.advance(0.5, step=0.01)
    assert 0 < ada.writes - writes <= MAX_TICKS / 2 + 1
    assert ada.handler.screen.score >= 2


async def test_a_players_best_is_kept_for_each_level_and_ranked_by_score_times_level(door):
    for level, keys in ((1, " "), (9, " "), (9, "")):
        ada = await door.connect("ada", f"tetris {level}")
        await ada.type(keys)
        await door.advance(1.2 / level if keys else 3)
        await ada.type("q")
    scores = await door.json(None, "scores tetris")
    assert [(each["level"], each["score"] > 15) for each in scores] == [(9, True), (1, True)]
    assert (await door.connect("ada", "tetris 10")).shows("The level is from 1 to 9")


async def test_the_awaited_opponents_coming_pauses_worms_and_one_key_goes_to_the_match(door):
    await door.players("bob")
    ada = await door.connect("ada", "war -s nice bob")
    await ada.type("sy\r", control("O"), "w", UP)
    await door.advance(0.4)
    await (await door.connect("bob", "ada")).type("gsy\r")
    score = ada.handler.screen.score
    await door.advance(5)
    assert (ada.handler.screen.score, ada.shows("bob is here. ^G goes")) == (score, True)
    await ada.type(control("G"))
    assert ada.shows("bob is ready")
    assert ada.shows("Complete")


async def test_worms_sends_only_what_changed_and_a_larger_box_is_not_ranked(door):
    ada = await door.connect("ada", "worms", size=(120, 40))
    await ada.type("\t", "j")
    assert ada.lines[38].startswith("+" + "-" * 118)
    await door.advance(0.13)
    sent = len(ada.output)
    await door.advance(0.12)
    assert 0 < len(ada.output) - sent < 80
    await door.advance(30)
    assert ada.shows("Game over")
    assert await door.json(None, "scores") == []


@pytest.mark.parametrize("size", [(80, 24), (50, 30)])
@pytest.mark.parametrize("game", ["worms", "tetris"])
async def test_a_side_games_keys_and_answers_take_a_click(door, game, size):
    await door.players("ada")
    ada = await door.connect("ada", game, size=size)
    await ada.type(click(*ada.find("p pause")))
    await ada.type(click(*ada.find("p play on")))
    await door.advance_until(lambda: ada.shows("s scores"))
    await ada.type(click(*ada.find("Enter again")))
    assert not ada.shows("s scores")
    await ada.type(click(*ada.find("q leave")))
    assert not ada.shows("q leave")
