"""A task always makes progress, or says why not."""

from collections import defaultdict
from random import Random

import pytest

from engine.board import CELLS
from engine.game import Game
from engine.generator import generate
from engine.routes import steps_between
from engine.tasks import Activity, Doing
from tests.engine.tasks.play import Player, drawn, in_maze
from tests.samples import STANDARD

LONGEST = 50  # rounds that bring him no nearer: time to back out of the longest corridor
AT_WORK = ("fighting", "digging", "on guard", "at his post")


def keeps_pace(man, doing, before, route):
    """He follows somebody: he has stepped along his route, and its end has moved on as far."""
    is_following = doing.text.startswith(("escorting", "following"))
    return is_following and len(route) == len(before) and [man.cell, *route[:-1]] == before


class Watch:
    """Judges by what a player sees: the board, and each man's words."""

    def __init__(self, player):
        self.player, self.visits, self.silent = player, defaultdict(int), defaultdict(int)
        self.routes = defaultdict(list)

    def round(self):
        self.player.play()
        view, tasks = self.player.view, self.player.tasks
        doings = {
            man: doing
            for man, doing in zip(view.men, tasks.doings(view), strict=True)
            if tasks.task_of(man)
        }
        for man, doing in doings.items():
            char = man.kind.char
            self.visits[char, man.cell] += 1
            before, route = self.routes[char], tasks.route(view, man)
            is_new_ground = self.visits[char, man.cell] == 1
            has_said = doing.activity is not Activity.BUSY
            assert doing.reason or doing.activity is not Activity.STUCK
            if is_new_ground or has_said or doing.text in AT_WORK or self.is_by_his_ward(man):
                self.silent[char] = 0
            elif len(route) >= len(before) and not keeps_pace(man, doing, before, route):
                self.silent[char] += 1
            self.routes[char] = route
        for man, doing in doings.items():
            char = man.kind.char
            if doing.text.startswith("behind"):  # he is judged by the man ahead
                self.silent[char] = min(self.silent[char], self.silent[doing.text[-1]])
            assert self.silent[char] <= LONGEST, f"{char}: {doing.text}\n" + "\n".join(view.rows)

    def is_by_his_ward(self, man):
        view, task_of = self.player.view, self.player.tasks.task_of
        if self.player.doing(man.kind.char).text == "following":
            wards = [it for it in view.men if it != man and task_of(it) == task_of(man)]
        else:
            wards = [it for it in view.men if it.kind.char == task_of(man).ward]
        return any(steps_between(man.cell, ward.cell) <= 3 for ward in wards)


@pytest.mark.parametrize("seed", [*range(16), 109, 2528])  # in those two, escorts trail far
def test_men_on_any_tasks_among_idle_comrades_get_on_or_say_why_not(seed):
    dice = Random(seed)
    player, floor = in_maze(seed, "ABCDEFGHXYZ", dice)
    men, corner = dice.sample("ABCDEFGHXYZ", 9), dice.randrange(len(floor) - 12)
    for group in (men[:1], men[1:2], men[2:5], men[5:]):
        task = dice.choice(["g", "g", "p", "d", "e" + next(it for it in men if it not in group)])
        player.type(",".join(group) + task, dice.choice(floor[corner : corner + 12]))
    watch = Watch(player)
    for _ in range(250):
        watch.round()


@pytest.mark.parametrize("seed", range(4))
def test_an_army_in_the_enemys_maze_gets_on_or_says_why_not(seed):
    dice = Random(seed)
    player = Player(Game((generate(STANDARD, seed), generate(STANDARD, seed + 50)), seed))
    for order in ("*x", "*g", "*p"):
        if player.game.result is None:
            player.type(order, dice.randrange(CELLS * 2 // 3, CELLS))
            watch = Watch(player)
            for _ in range(130):
                if player.game.result is None:
                    watch.round()


@pytest.mark.parametrize("length", [6, 30])
def test_two_who_cannot_pass_stand_still_and_say_so_until_there_is_room(length):
    player = drawn("#A" + " " * length + "B G\n" + "*" * (length + 6))
    places = [length + 3, 2]
    for char, place in zip("AB", places, strict=True):
        player.type(char + "g", place)
    player.play(length // 2 + 5)
    cells = [player.cell(char) for char in "AB"]
    for _ in range(10):
        player.play()
        assert [player.cell(char) for char in "AB"] == cells
        assert player.doing("A") == Doing("blocked by B", Activity.STUCK, "blocked by B")
        assert player.doing("B").reason == "blocked by A"
    player.type("gg", 47)
    player.play(4 * length + 20)
    assert [player.cell(char) for char in "AB"] == places
