from random import Random

import pytest

from engine.errors import NotAllowed
from engine.sidegames.worms import MAX_QUEUED_TURNS, STEPS, Worms


def hungry():
    """A worm with its head at (10, 12), and the food out of its way."""
    game = Worms(20, 40, seed=1)
    game.food = (0, 0)
    return game


def crawl(game, *directions):
    for direction in directions:
        game.turn(direction)
        game.tick()


def test_a_move_scores_one_and_keeps_the_length():
    game = hungry()
    assert game.tick() == [(10, 9), (10, 12), (10, 13)]
    assert list(game.body) == [(10, 10), (10, 11), (10, 12), (10, 13)]
    assert game.score == 1


def test_a_meal_scores_ten_more_and_puts_out_the_next():
    game = hungry()
    game.food = (10, 13)
    assert game.tick() == [(10, 12), (10, 13), game.food]
    assert (len(game.body), game.score) == (5, 11)
    assert game.food not in game.body


def test_two_turns_within_a_tick_both_count():
    game = hungry()
    game.turn("up")
    game.turn("left")
    game.tick()
    game.tick()
    assert list(game.body)[-2:] == [(9, 12), (9, 11)]


def test_turning_straight_back_is_ignored():
    game = hungry()
    crawl(game, "left")
    assert (game.body[-1], game.over) == ((10, 13), False)


def test_a_flood_of_turns_is_cut_short():
    game = hungry()
    for direction in ["up", "right"] * 50:
        game.turn(direction)
    for _ in range(MAX_QUEUED_TURNS + 2):
        game.tick()
    assert game.body[-1] == (6, 13)


@pytest.mark.parametrize(("direction", "moves"), [("up", 10), ("down", 9), ("right", 27)])
def test_the_box_ends_the_game(direction, moves):
    game = hungry()
    crawl(game, *[direction] * 40)
    assert (game.over, game.score, game.tick()) == (True, moves, [])


def test_the_head_may_follow_the_tail_but_not_bite_the_body():
    game = hungry()
    crawl(game, "up", "left", "down", "right")
    assert not game.over
    game.food = (10, 13)
    crawl(game, "right", "up", "left", "down")
    assert game.over


def test_a_worm_that_fills_the_box_ends_the_game():
    game = Worms(1, 5, seed=1)
    game.tick()
    assert (game.over, len(game.body), game.score) == (True, 5, 11)


def test_a_box_too_small_is_refused():
    with pytest.raises(NotAllowed):
        Worms(3, 4, seed=1)


def test_a_tick_reports_every_cell_that_looks_different():
    def picture(game):
        return {game.food: "food"} | dict.fromkeys(game.body, "body") | {game.body[-1]: "head"}

    for seed in range(100):
        game, twin, dice = Worms(5, 7, seed), Worms(5, 7, seed), Random(seed)
        while not game.over:
            before, direction = picture(game), dice.choice(list(STEPS))
            game.turn(direction)
            changed = game.tick()
            assert {cell for cell, _ in before.items() ^ picture(game).items()} <= set(changed)
            crawl(twin, direction)
            assert picture(twin) == picture(game)
