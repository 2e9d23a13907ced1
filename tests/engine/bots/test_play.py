"""What the bots do, in small games whose enemy is scripted."""

from itertools import takewhile

import pytest

import mazes
from engine.board import COLS, HOME_CELLS, NEIGHBOURS
from engine.bots import LEVELS, Bot
from engine.bots.assignments import Assignment, Duty
from engine.bots.bot_chart import BotChart
from engine.bots.close_steps import with_close_steps
from engine.bots.defence import defend
from engine.bots.ground import Ground
from engine.bots.melee import Daring, Melee
from engine.bots.openings import choose_opening
from engine.cellsets import cell_set, rooms
from engine.game import Game
from engine.objects import read_army
from engine.raids.line_up import line_up
from engine.setups import read_picture
from tests.samples import NICE, STANDARD, UNUSUAL
from tests.support.arena import formations, play_on

SKIRMISH = read_army(mazes.object_files()["skirmish"])
NO_ONE = "\n" * 9
ROW_9_BUT_ITS_END = NO_ONE + "*" * 47


def small_army(wall="w ** 4 0", goal="giv ## 6 2"):
    fighters = "".join(f"f {char}1 20 3 0 1\n" for char in "ABC")
    return read_army(f"{wall} 0 1000\n{fighters}b Y4 30 2 0 1\n{goal} 0 1\n")


def start(army, mine, theirs, level="general"):
    """A game, and the bot who is its side 0."""
    readings = [read_picture(army, picture) for picture in (mine, theirs)]
    assert not any(flaws for _, flaws in readings)
    return Game((readings[0][0], readings[1][0]), seed=1), Bot(level, army, 1)


def rounds(game, bot, count, seconds=2.0):
    """Play on, and yield the bot's view and orders before each of its turns."""
    for _ in range(count):
        view = game.view(0)
        orders = bot.decide(view, seconds)
        for order in orders:
            game.order(0, order)
        yield view, orders
        for _side in (0, 1):
            game.play_turn()
            if game.result is not None:
                return


def views(game, bot, count):
    return [view for view, _ in rounds(game, bot, count)]


def test_the_lobby_has_room_for_each_blurb():
    assert list(LEVELS) == ["recruit", "sergeant", "general"]
    assert max(len(level.blurb) for level in LEVELS.values()) <= 30


def test_mazes_are_complete_and_vary_with_the_seed():
    setups = [Bot("recruit", STANDARD, seed).setup() for seed in (1, 2, 3, 1)]
    assert len(set(setups)) == 3
    assert not any(setup.missing() for setup in setups)


@pytest.mark.parametrize("seconds", [2.0, 0.5])
@pytest.mark.parametrize("level", LEVELS)
def test_keys_stay_within_the_rate_and_the_bank(level, seconds):
    bot = Bot(level, STANDARD, 1)
    game, allowed, typed = Game((bot.setup(), NICE), 1), 0, 0
    for _, orders in rounds(game, bot, 200, seconds):
        keys = sum(len(order) + 1 for order in orders)
        allowed = min(allowed + seconds * bot.level.keys_per_second, bot.level.key_bank) - keys
        typed += keys
        assert allowed >= 0
    assert typed > bot.level.key_bank


@pytest.mark.parametrize(("life", "blasts"), [(4, True), (99, False)])
def test_weighs_blasting_against_walking_round(life, blasts):
    army = small_army(wall=f"vw ** {life} 0")
    game, bot = start(army, "#" + NO_ONE + "AY", "\n" * 7 + "#\n\n" + "*" * 12)
    seen = views(game, bot, 120)
    assert game.result == 0
    crossing = next(view.man("A").cell for view in seen if view.man("A").cell // COLS == 14)
    assert (crossing % COLS < 12) == blasts


def test_a_fighter_waits_by_the_blaster_who_opens_his_way():
    game, bot = start(small_army(wall="vw ** 20 0"), "#" + NO_ONE + "Y  A", "#" + ROW_9_BUT_ITS_END)
    before_breach = [view for view in views(game, bot, 150) if view.theirs.walls == 47]
    assert game.result == 0
    assert len(before_breach) > 8
    assert max(view.man("A").cell % COLS for view in before_breach) <= 4


@pytest.mark.parametrize("level", LEVELS)
def test_an_idle_man_lets_a_comrade_out_of_a_corridor(level):
    army = read_army("w ** 100 0 0 1000\nf A1 9 3 0 1\n- D1 9 0 0 1\ngiv ## 3 2 0 1\n")
    game, bot = start(army, "#A D\n" + "*" * 12, NO_ONE + "#", level)
    assert play_on(game, [bot, None]) == 0


def test_a_blaster_backs_out_of_the_dead_end_that_holds_the_goal():
    game, bot = start(
        small_army(wall="vw ** 100 0"),
        "#" + NO_ONE + "A" + " " * 8 + "Y",
        "#\n" + "*" * 9,
        "sergeant",
    )
    seen = views(game, bot, 200)
    assert any(view.man("Y").cell == 23 * COLS + 2 for view in seen)
    assert game.result == 0


def test_fighters_gang_up():
    army = small_army()
    game, bot = start(army, NO_ONE + "     ABC", "\n" * 9 + "      A")
    enemy = 14 * COLS + 6
    seen = views(game, bot, 60)
    assert game.result == 0
    assert max(sum(man.cell in NEIGHBOURS[enemy] for man in view.men) for view in seen) == 3


def at_home(view):
    return [man for man in view.men if man.kind.fights and man.cell < HOME_CELLS]


def test_general_keeps_guards_until_he_has_found_the_enemys_army():
    bot = Bot("general", STANDARD, 1)
    seen = views(Game((bot.setup(), formations("standard")["corner"]), 1), bot, 300)
    unfound = takewhile(lambda view: not any(it.isdigit() for _, it in view.enemies), seen)
    assert min(len(at_home(view)) for view in unfound) == 4
    assert len(at_home(seen[-1])) <= 1


AMBUSH_SEED = next(seed for seed in range(99) if choose_opening(LEVELS["general"], seed).hideout)


def test_in_an_ambush_general_hides_until_the_enemy_is_inside_and_then_races():
    bot = Bot("general", small_army(), AMBUSH_SEED)
    game, _ = start(small_army(), "#\n\n\n" + " " * 24 + "AB", "#" + NO_ONE + " " * 24 + "Y")
    assert all(man.cell < 11 * COLS for view in views(game, bot, 80) for man in view.men)
    assert min(game.view(0).man(char).cell for char in "AB") >= 9 * COLS
    game.order(1, "y14j23h")
    last = views(game, bot, 60)[-1]
    assert min(last.man(char).cell for char in "AB") >= 14 * COLS


def test_in_a_raid_general_neither_hides_nor_keeps_guards():
    bot = Bot("general", STANDARD, AMBUSH_SEED, is_raiding=True)
    assert not at_home(views(Game((line_up(STANDARD), NICE), 1), bot, 30)[-1])


def test_defenders_stand_round_the_cell_inside_their_door():
    hall = "#    ABC*\n        *\n        *\n***** ***"
    game, _ = start(small_army(), hall, "#" + NO_ONE + "A")
    chart = BotChart(small_army())
    chart.learn(view := game.view(0))
    parts = defend(Ground(chart, False), LEVELS["general"], [m for m in view.men if m.kind.moves])
    assert sum(part.field.targets for part in parts) == cell_set(
        [COLS + 5, 2 * COLS + 4, 2 * COLS + 6]
    )


def test_fighters_come_home_when_the_goal_is_hit():
    army = small_army(wall="w ** 100 0", goal="gi ## 40 2")
    game, bot = start(army, NO_ONE + "#" + " " * 20 + "AB", NO_ONE + "A" + " " * 46 + "#")
    views(game, bot, 8)
    assert game.view(0).man("A").cell >= HOME_CELLS
    game.order(1, "a4j")
    last = views(game, bot, 70)[-1]
    assert last.theirs.fight.number == 0
    assert 0 < last.mine.goal.life < 40


def test_feels_its_way_round_invisible_walls():
    game, bot = start(small_army(wall="w * 100 0"), "#" + NO_ONE + "A", "#" + NO_ONE + "*" * 8)
    assert play_on(game, [bot, None]) == 0


def test_goes_on_when_an_invisible_man_has_left_his_way():
    army = read_army("vw ** 100 0 0 1000\nf A1 9 3 0 1\n- S 99 0 0 1\ngiv ## 3 2 0 1\n")
    game, bot = start(army, "#" + NO_ONE + "A", "#" + NO_ONE + "S" + "*" * 47)
    assert views(game, bot, 10)[-1].man("A").cell == 13 * COLS
    game.order(1, "sk5l")
    assert play_on(game, [bot, None]) == 0


@pytest.mark.parametrize("army", [STANDARD, UNUSUAL], ids=["standard", "unusual"])
def test_a_rebuilt_bot_knows_all_that_the_first_did_and_goes_on_to_win(army):
    first, rebuilt = Bot("general", army, 1), Bot("general", army, 1)
    game = Game((first.setup(), Bot("recruit", army, 2).setup()), 1)
    for view, _ in rounds(game, first, 400):
        rebuilt.observe(view)
        if first._chart.round > 80 and first._chart.sentries:
            break
    assert first._chart.sentries
    assert vars(rebuilt._chart) | {"_layers": None} == vars(first._chart) | {"_layers": None}
    assert play_on(game, [rebuilt, None]) == 0


@pytest.mark.parametrize(
    ("mine", "order", "resigns"), [("#Y", "a4j", True), ("#Y", "a", False), ("#A", "a4j", False)]
)
def test_resigns_only_with_no_fighter_left_and_the_goal_under_fire(mine, order, resigns):
    game, bot = start(small_army(goal="gi ## 40 2"), NO_ONE + mine, NO_ONE + "A#")
    game.order(1, order)
    assert any(bot.gives_up(view) for view, _ in rounds(game, bot, 20)) == resigns


def test_plays_on_while_a_blaster_can_still_break_a_goal():
    army = read_army("f A1 9 3 0 1\nb Y4 99 2 0 1\ngi ## 40 2 0 1\ngw %% 99 0 0 1\n")
    game, bot = start(army, NO_ONE + "#Y", "%" + NO_ONE + "A")
    game.order(1, "a4j")
    seen = [(view, bot.gives_up(view)) for view, _ in rounds(game, bot, 20)]
    assert seen[-1][0].mine.goal.life < 40
    assert not any(resigns for _, resigns in seen)


def test_the_seed_varies_his_play_in_one_maze():
    maze, games = Bot("general", STANDARD, 1).setup(), set()
    for seed in range(6):
        played = rounds(Game((maze, NICE), 1), Bot("general", STANDARD, seed), 45)
        games.add(tuple(tuple(orders) for _, orders in played))
    assert len(games) >= 4


@pytest.mark.parametrize(
    ("mine", "duty"),
    [("     A", Duty.WITHDRAW), ("    BA", Duty.FIGHT)],
    ids=["alone", "with help"],
)
def test_general_falls_back_from_an_even_fight(mine, duty):
    army = small_army()
    game, _ = start(army, "#" + NO_ONE + mine, "#" + NO_ONE + "     A")
    game.order(1, "a4j")
    for _ in range(8):
        game.play_turn()
    chart, view = BotChart(army), game.view(0)
    chart.learn(view)
    melee = Melee(Ground(chart, False), LEVELS["general"], Daring.TWO_TO_ONE, chart.foes)
    parts = melee.assignments([man for man in view.men if man.kind.fights])
    assert (parts[0].man.kind.char, parts[0].duty) == ("A", duty)


@pytest.mark.parametrize(
    ("mine", "theirs", "steps_up"),
    [("     A", "    A B", False), ("    AB", "     A", True)],
    ids=["one against two", "to join a comrade"],
)
def test_a_step_towards_the_enemy_is_taken_only_if_the_fight_would_pay(mine, theirs, steps_up):
    army = small_army()
    game, _ = start(army, "#" + NO_ONE + mine, "#" + NO_ONE + theirs)
    for man in theirs.split():
        game.order(1, man + "4j")
    for _ in range(8):
        game.play_turn()
    chart = BotChart(army)
    chart.learn(view := game.view(0))
    men = [man for man in view.men if man.kind.fights]
    plans = [Assignment(man, Duty.ADVANCE, steps=1 << man.cell + COLS) for man in men]
    assert (with_close_steps(Ground(chart, False), plans)[0] == plans[0]) == steps_up


def test_a_room_ends_at_its_door_and_at_the_edge_of_the_board():
    room, door = [0, 1, COLS, COLS + 1], [2, 3]
    far_edge = [COLS - 1, 2 * COLS - 1, 2 * COLS]
    assert rooms(cell_set(room + door + far_edge)) == cell_set(room)


def test_fighters_shoot_the_guard_before_the_goal_that_he_covers():
    game, bot = start(small_army(goal="giv ## 40 2"), "#" + NO_ONE + "ABC", "#\n A")
    seen = views(game, bot, 200)
    assert game.result == 0
    assert seen[-1].mine.fight.life >= 45


@pytest.mark.parametrize("is_invaded", [False, True])
def test_an_enemy_in_his_half_halts_the_attack_of_recruit_but_not_for_ever(is_invaded):
    mine, theirs = "#" + NO_ONE + "  A", "#" + NO_ONE + " " * 15 + "B"
    game, bot = start(small_army(goal="giv ## 6 20"), mine, theirs, "recruit")
    game.order(1, "B7j" if is_invaded else "Bj")
    left = next(view for view, _ in rounds(game, bot, 400) if view.man("A").cell >= HOME_CELLS)
    assert left.turn // 2 // 100 == (3 if is_invaded else 1)


def test_the_seed_makes_sergeant_timid_in_some_games_and_general_in_none():
    timid = {
        name: {choose_opening(level, seed).is_timid for seed in range(20)}
        for name, level in LEVELS.items()
    }
    assert timid == {"recruit": {True}, "sergeant": {True, False}, "general": {False}}


def test_recruit_attacks_but_leaves_a_newcomer_time():
    results = []
    for seed in range(1, 6):
        bot = Bot("recruit", SKIRMISH, seed)
        game = Game((bot.setup(), Bot("recruit", SKIRMISH, seed + 1).setup()), seed)
        results.append(play_on(game, [bot, None]))
        assert game.turn > 240
    assert results.count(0) >= 4


@pytest.mark.parametrize("column", range(6, 48, 8))
def test_a_fighter_who_has_reached_an_unguarded_goal_stays_at_it(column):
    theirs = " " * column + "#" + NO_ONE + "ABCYZ"
    game, bot = start(SKIRMISH, "C#" + NO_ONE + " " * 22 + "ABYZ", theirs)
    holders = set()
    for view, _ in rounds(game, bot, 150):
        goal = next(cell for cell, shown in view.enemies if shown == "#")
        beside = {man for man in view.men if man.kind.fights and man.cell in NEIGHBOURS[goal]}
        before, holders = holders, {man.kind.char for man in beside}
        assert before <= holders
    assert game.result == 0
