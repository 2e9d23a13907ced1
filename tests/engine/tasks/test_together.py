"""What men who have one task do together: hold a post, defend, explore, and use a tunnel."""

from random import Random

import pytest

from engine.board import COLS, MIRROR, NEIGHBOURS
from engine.game import Game
from engine.generator import generate
from engine.objects import read_army
from engine.routes import steps_between
from engine.setups import read_picture
from engine.tasks import Aim, Tasks, places_of_interest
from tests.engine.tasks.play import Player, at, drawn, in_maze
from tests.samples import STANDARD

TO_FRONT = "\n" * 9
ARMY = read_army(
    "w ** 100 0 0 1000\n"
    + "".join(f"f {char}1 12 3 0 1\n" for char in "ABCD")
    + "b Y4 9 3 0 1\ngi ## 20 2 1 1\n"
)
# One corridor, four cells long, comes out at row 5, column 10.
PASS = "{}" + "\n" * 6 + "*" * 10 + " " + "*" * 37 + ("\n" + " " * 9 + "* *") * 3
ROUND_THE_MOUTH = {at(5, 9), at(4, 10), at(5, 11)}


def cells(player, chars):
    return {player.cell(char) for char in chars}


def attack(player, rounds):
    """The enemy's fighters make for my goal. Yields after each round."""
    game, enemy = player.game, Player(player.game, 1)
    enemy.type("!g", MIRROR[player.cell("#")])
    for _ in range(rounds):
        for side in (player, enemy):
            if game.result is None:
                for order in side.tasks.orders(side.view):
                    game.order(side.side, order)
                game.play_turn()
        yield


@pytest.mark.parametrize("place", [at(5, 10), at(6, 10), at(9, 10), at(5, 8), at(6, 9)])
def test_a_post_is_round_the_mouth_wherever_near_it_the_player_points(place):
    player = drawn(PASS.format("#A  B  C"), army=ARMY)
    men = [ARMY[char] for char in "ABC"]
    assert player.tasks.preview(player.view, men, place, Aim.POST).places == ROUND_THE_MOUTH
    player.type("!p", place)
    assert player.doing("A").text == "to his post"
    player.play(30)
    assert cells(player, "ABC") == ROUND_THE_MOUTH
    assert {player.doing(char).text for char in "ABC"} == {"at his post"}


def test_men_who_come_from_outside_all_get_in_and_the_unarmed_stand_behind():
    player = drawn(PASS.format("#ABCDY"), army=ARMY)
    player.type("*g", at(12, 10))
    player.play(40)
    player.type("*p", at(6, 10))
    player.play(40)
    assert cells(player, "ABCD") > ROUND_THE_MOUTH
    assert max(cells(player, "ABCDY")) < at(6, 0)
    assert at(5, 10) not in cells(player, "ABCDY")


def test_three_at_a_post_keep_their_places_and_beat_four():
    player = drawn(PASS.format("#A  B  C"), "#" + TO_FRONT + " " * 30 + "ABCD", ARMY)
    player.type("!p", at(6, 10))
    player.play(20)
    for _ in attack(player, 120):
        assert {man.cell for man in player.view.men if man.kind.fights} <= ROUND_THE_MOUTH
    assert player.view.theirs.fight.number == 0


def test_a_man_from_behind_takes_the_station_of_one_who_leaves():
    player = drawn(PASS.format("#ABCD"), army=ARMY)
    player.type("!p", at(6, 10))
    player.play(30)
    leaver = chr(player.view.cells[at(5, 11)])
    player.type(leaver + "g", at(0, 30))
    player.play(10)
    assert cells(player, set("ABCD") - {leaver}) == ROUND_THE_MOUTH


def test_they_fight_one_who_comes_near_and_go_back():
    player = drawn("#AB", "#" + TO_FRONT + " " * 13 + "Y", ARMY)
    player.type("!p", at(5, 10))
    player.play(30)
    places = cells(player, "AB")
    player.game.order(1, "y9j")
    player.play(45)
    assert (player.view.theirs.blast.number, cells(player, "AB")) == (0, places)


def test_a_post_is_saved_and_held_after_a_restart():
    player = drawn(PASS.format("#A  B  C"), army=ARMY)
    player.type("!p", at(6, 10))
    player.play(3)
    state = player.tasks.state()
    assert state == dict.fromkeys("ABC", "p298")
    player.tasks = Tasks(ARMY)
    player.tasks.restore(state)
    player.play(30)
    assert cells(player, "ABC") == ROUND_THE_MOUTH


@pytest.mark.parametrize("chars", ["ABCY", "ABCDEFGHXYZ"])
@pytest.mark.parametrize("seed", range(6))
def test_everybody_finds_a_place_at_a_post_in_any_maze(seed, chars):
    dice = Random(seed)
    player, floor = in_maze(seed, chars, dice)
    player.type("*p", dice.choice(floor))
    assert player.play(400, lambda: all(player.doing(c).text == "at his post" for c in chars)) < 400


def test_defenders_of_a_dead_end_meet_the_enemy_together_at_its_mouth():
    home = "*#*\n*A*\n*B*\n*C*"
    player = drawn(home, "#" + TO_FRONT + " ABC", ARMY)
    player.type("!d")
    player.play(20)
    guns = []
    for _ in attack(player, 70):
        fighters = {man.cell for man in player.view.men if man.kind.fights}
        guns += [len(fighters.intersection(NEIGHBOURS[cell])) for cell, _ in player.view.enemies]
    assert max(guns) == 3
    assert (player.view.theirs.fight.number, player.view.mine.goal.life) == (0, 20)


@pytest.mark.parametrize("seed", range(4))
def test_unarmed_explorers_are_not_the_first_to_meet_an_enemy(seed):
    player = Player(Game((generate(STANDARD, seed), generate(STANDARD, seed + 9)), seed))
    before = player.view.mine
    player.type("*x")
    player.play(400, lambda: player.view.mine.total != before.total)
    assert player.view.mine.fight.life < before.fight.life
    assert player.view.mine.blast == before.blast


def test_an_unarmed_explorer_with_no_fighter_goes_by_himself():
    player = drawn("#" + TO_FRONT + "Y", "#", ARMY)
    player.type("*x")
    player.play(3)
    assert player.doing("Y").text == "exploring"


@pytest.mark.parametrize("seed", range(6))
def test_a_fighter_keeps_by_the_blaster_who_digs_his_way(seed):
    army = read_army("w ** 4 0 0 1000\nf A1 10 3 0 1\nb Y4 10 3 0 1\ngiv ## 6 0 0 1\n")
    fort = "\n\n" + " " * 30 + "#\n" + "\n\n".join(["*" * 47, " " + "*" * 47] * 2)
    homes = (read_picture(army, picture)[0] for picture in (TO_FRONT + " " * 30 + "AY", fort))
    player = Player(Game(tuple(homes), seed))
    player.type("*g", places_of_interest(player.view)[0].cell)
    while player.game.result is None and player.game.turn < 500:
        player.play()
        assert steps_between(player.cell("A"), player.cell("Y")) <= 5
    assert player.game.result == 0


def test_a_fighter_does_not_wait_for_a_tunnel_that_saves_him_nothing():
    army = read_army("vw ** 9 0 0 1000\nf A1 9 3 0 1\nb Y4 9 3 0 1\ngi ## 9 1 1 1\n")
    player = drawn("#" + TO_FRONT + "Y" + " " * 19 + "A", "#" + TO_FRONT + "*" * 20, army)
    player.type("*g", at(16, 0))
    assert player.play(60, lambda: player.cell("A") // COLS == 15) == 6
