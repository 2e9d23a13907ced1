from collections import Counter
from itertools import count
from random import Random

import pytest

from engine.errors import NotAllowed
from engine.sidegames.tetris import COLS, ROWS, SHAPES, Tetris

T, SQUARE, STICK = 2, 3, 6


def shape_of(cells):
    return next(iter(cells.values()))


def starting_with(shape):
    games = (Tetris(2, seed) for seed in count())
    return next(game for game in games if shape_of(game.cells()) == shape)


def land(game, shift=0):
    for _ in range(abs(shift)):
        game.move(1 if shift > 0 else -1)
    game.drop()
    game.fall()


def test_seven_shapes_have_nineteen_positions():
    assert len(SHAPES) == 7
    assert len({frozenset(cells) for shape in SHAPES for cells in shape}) == 19


def test_each_shape_is_about_as_likely():
    counts = Counter(shape_of(Tetris(2, seed).next_cells()) for seed in range(1400))
    assert all(160 < counts[shape] < 240 for shape in range(7))


def test_a_shape_enters_at_the_fifth_column_and_turns_counter_clockwise():
    game = starting_with(T)
    assert set(game.cells()) == {(0, 3), (0, 4), (0, 5), (1, 4)}
    game.fall()
    game.turn()
    assert set(game.cells()) == {(0, 4), (1, 4), (2, 4), (1, 5)}


def test_the_side_stops_a_move_and_a_turn():
    game = starting_with(STICK)
    game.turn()
    for _ in range(5):
        game.fall()
        game.move(-1)
    game.turn()
    assert set(game.cells()) == {(3, 0), (4, 0), (5, 0), (6, 0)}


def test_a_drop_scores_its_rows_and_the_shape_can_move_until_the_next_fall():
    game = starting_with(STICK)
    following = shape_of(game.next_cells())
    game.drop()
    game.move(1)
    assert (game.score, set(game.cells())) == (19, {(19, 4), (19, 5), (19, 6), (19, 7)})
    game.fall()
    assert (game.score, game.cells()[0, 4]) == (20, following)


def test_a_full_row_vanishes_for_no_score_and_those_above_move_down(monkeypatch):
    shapes = iter([STICK, STICK, SQUARE, T, T])
    monkeypatch.setattr(Random, "randrange", lambda *_: next(shapes))
    game = Tetris(2, seed=1)
    for shift in (-3, 1, 5):
        land(game, shift)
    pile = {cell: shape for cell, shape in game.cells().items() if cell[0] > 1}
    assert pile == {(19, 8): SQUARE, (19, 9): SQUARE}
    assert game.score == 3 * (19 + 1)


def test_every_fall_is_quicker_by_a_three_thousandth():
    game = Tetris(3, seed=1)
    assert game.fall_microseconds == 333_333
    game.fall()
    assert game.fall_microseconds == 333_222


@pytest.mark.parametrize("level", [0, 10])
def test_the_level_is_from_one_to_nine(level):
    with pytest.raises(NotAllowed, match="1 to 9"):
        Tetris(level, seed=1)


def test_random_play_stays_in_the_well_and_nothing_changes_after_the_end():
    for seed in range(10):
        game, dice = Tetris(9, seed), Random(seed)
        while not game.over:
            game.turn()
            land(game, dice.randint(-5, 5))
            assert all(0 <= row < ROWS and 0 <= col < COLS for row, col in game.cells())
            assert all(0 <= row < 2 and 0 <= col < 4 for row, col in game.next_cells())
        end = game.score, game.cells()
        land(game, 1)
        assert (game.score, game.cells()) == end
