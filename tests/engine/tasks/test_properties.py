"""What tasks guarantee, over generated mazes."""

import json
from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from engine.board import CELLS, COLS, HOME_CELLS, NEIGHBOURS
from engine.bots import Bot
from engine.errors import NotAllowed
from engine.game import Game
from engine.generator import generate
from engine.legend import legend_of
from engine.objects import read_army
from engine.setups import Setup
from engine.tasks import MAX_TEXT, Activity, Tasks
from tests.engine.bots.test_armies import ODD
from tests.engine.tasks.play import Player, in_maze, steps_from
from tests.samples import STANDARD

EVERYONE = "ABCDEFGHXYZ"
LONG_ENOUGH = 500


def settle(player, chars):
    """Play until these men have arrived, and check that they then stay where they are."""

    def have_arrived():
        return all(player.doing(char).text in ("idle: arrived", "on guard") for char in chars)

    assert player.play(LONG_ENOUGH, have_arrived) < LONG_ENOUGH
    player.play(len(chars))
    cells = [player.cell(char) for char in chars]
    player.play(6)
    assert have_arrived()
    assert [player.cell(char) for char in chars] == cells
    return cells


def assert_gathered(player, chars, place):
    """One is on the place, and every other touches it through his comrades."""
    cells = settle(player, chars)
    crowd = bytes(ord(" " if cell in cells else "*") for cell in range(CELLS))
    assert place in cells
    assert set(steps_from(crowd, place)) == set(cells)


@pytest.mark.parametrize("seed", range(40))
def test_a_man_takes_a_shortest_free_way_or_says_who_blocks_it(seed):
    dice = Random(seed)
    player, floor = in_maze(seed, "AYGH", dice)
    char, view = "AY"[seed % 2], player.view
    place = dice.choice([cell for cell in floor if view.cells[cell] == ord(" ")])
    shortest = steps_from(view.cells, player.cell(char)).get(place)
    preview = player.tasks.preview(view, [STANDARD[char]], place)
    player.type(char + "g", place)
    if shortest is None:
        player.play(LONG_ENOUGH, lambda: player.doing(char).activity is Activity.STUCK)
        assert player.doing(char).reason in {f"blocked by {other}" for other in "AYGH"}
        assert preview.warning == f"{char}: {player.doing(char).reason}"
    else:
        assert len(player.tasks.route(view, view.man(char))) == preview.steps == shortest
        assert player.play(LONG_ENOUGH, lambda: player.cell(char) == place) == shortest
    assert player.view.mine.walls == view.mine.walls


@pytest.mark.parametrize("seed", range(12))
def test_the_route_that_is_shown_is_the_one_that_he_walks(seed):
    dice = Random(seed)
    player, floor = in_maze(seed, "A", dice)
    player.type("ag", dice.choice(floor))
    player.play()
    shown = player.tasks.route(player.view, player.view.man("A"))
    assert shown
    while shown:
        player.play()
        assert player.cell("A") == shown.pop(0)
        assert player.tasks.route(player.view, player.view.man("A")) == shown


@pytest.mark.parametrize("seed", range(4))
def test_a_shown_route_crosses_no_known_wall_and_looking_at_it_changes_nothing(seed):
    setups = generate(STANDARD, seed), generate(STANDARD, seed + 100)
    looker, other = Player(Game(setups, seed)), Player(Game(setups, seed))
    for player in (looker, other):
        player.type("a,c,ex")
        player.type("b,xg", CELLS - 1)
    solid, lengths = legend_of(STANDARD).solid, []
    for _ in range(150):
        view = looker.view
        for man in view.men:
            route = looker.tasks.route(view, man)
            assert solid.isdisjoint(view.cells[cell] for cell in route)
            assert all(to in NEIGHBOURS[cell] for cell, to in pairwise([man.cell, *route]))
            lengths.append(len(route))
        looker.play()
        other.play()
    assert max(lengths) > 20
    assert looker.given == other.given


@pytest.mark.parametrize("seed", range(20))
def test_a_kept_route_is_as_short_as_a_fresh_one_while_comrades_stop_and_go(seed):
    dice = Random(seed)
    player, floor = in_maze(seed, "ABCDEFGH", dice)
    place = dice.choice([cell for cell in floor if player.view.cells[cell] == ord(" ")])
    player.type("ag", place)
    for _ in range(60):
        player.type(dice.choice("bcdefgh") + dice.choice("123") + dice.choice("hjkl"))
        view = player.view
        fresh = player.tasks.preview(view, [STANDARD["A"]], place)
        player.play()
        if place in fresh.cells and not fresh.warning and player.doing("A").text == "on his way":
            kept = player.tasks.route(view, view.man("A"))
            assert len(kept) == fresh.steps


@pytest.mark.parametrize("seed", range(12))
def test_an_army_sent_to_one_cell_gathers_round_it(seed):
    dice = Random(seed)
    player, floor = in_maze(seed, EVERYONE, dice)
    player.type("*g", place := dice.choice(floor))
    assert_gathered(player, EVERYONE, place)


@pytest.mark.parametrize("seed", range(20))
def test_men_who_are_sent_to_each_others_cells_get_past_each_other(seed):
    player, _ = in_maze(seed, "ABCD", Random(seed))
    places = [player.cell(char) for char in "BADC"]
    for char, place in zip("ABCD", places, strict=True):
        player.type(char + "g", place)
    assert settle(player, "ABCD") == places


@pytest.mark.parametrize("seed", range(8))
def test_two_groups_pass_head_on(seed):
    dice = Random(seed)
    player, floor = in_maze(seed, "ABCDEF", dice)
    front, back = HOME_CELLS + COLS + dice.randrange(COLS), dice.choice(floor[:20])
    for first, second in ((front, back), (back, front)):
        player.type("a,b,cg", first)
        player.type("d,e,fg", second)
        settle(player, "ABCDEF")
    assert_gathered(player, "ABC", back)
    assert_gathered(player, "DEF", front)


@pytest.mark.parametrize("seed", range(6))
def test_a_recalled_army_gathers_round_its_goal(seed):
    player, _ = in_maze(seed, EVERYONE, Random(seed))
    player.type("*d")
    cells = settle(player, EVERYONE)
    steps = steps_from(player.view.cells, player.cell("#"), through=EVERYONE)
    assert min(steps[cell] for cell in cells) == 1
    assert max(steps[cell] for cell in cells) <= 10 + len(EVERYONE) // 2  # a door, and a queue


@pytest.mark.parametrize("seed", range(6))
def test_orders_are_the_same_until_the_views_differ(seed):
    """The enemy's homes differ but for their front row, which is all that shows at first."""
    mine, front = generate(STANDARD, seed), "*" * (COLS - 1) + " "
    homes = [generate(STANDARD, seed + other).cells[: 6 * COLS] for other in (100, 200)]
    theirs = [Setup(STANDARD, home.replace("+", "*") + " " * 3 * COLS + front) for home in homes]
    players = [Player(Game((mine, setup), seed)) for setup in theirs]
    for player in players:
        player.type("*x")
        player.type("a,yg", CELLS - 1)
        player.type("bey")

    def known(player):
        return player.view.cells, player.view.men

    while known(players[0]) == known(players[1]) and players[0].game.turn < 120:
        for player in players:
            player.play()
    assert players[0].given == players[1].given
    assert sum(map(len, players[0].given)) > 20


@pytest.mark.parametrize("name", ODD)
def test_any_army_gets_legal_orders_and_short_words_and_survives_restarts(name):
    army, dice = read_army(ODD[name]), Random(name)
    bot = Bot("general", army, 1)
    player = Player(Game((generate(army, 0), bot.setup()), 0))
    game, saved, revision = player.game, {}, 0
    while game.result is None and game.turn < 100:
        men = [man.kind.char for man in player.view.men] or ["?"]
        who = dice.choice(["*", "!", *men])
        what = dice.choice(["g", "g", "p", "d", "x", "e" + dice.choice(men), "bjJ"])
        if player.view.men and game.turn % 8 == 0:
            with suppress(NotAllowed):
                player.type(who + what, dice.randrange(CELLS))
        player.play()  # the game raises on an illegal order
        for order in bot.decide(game.view(1), 2.0):
            game.order(1, order)
        for man in player.view.men:
            text, activity, reason = player.doing(man.kind.char)
            assert man.kind.moves <= len(text) <= MAX_TEXT
            assert reason or activity is not Activity.STUCK or not player.tasks.task_of(man)
        if player.tasks.revision != revision:
            saved, revision = json.loads(json.dumps(player.tasks.state())), player.tasks.revision
        assert saved == player.tasks.state()
        if game.turn % 30 == 0:
            player.tasks, revision = Tasks(army), 0
            player.tasks.restore(saved)
