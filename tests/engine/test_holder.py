import pytest

from door.base.slices import at_once
from engine.board import HOME_CELLS, MIRROR
from engine.game import Game
from engine.generator import generate
from engine.raids.holder import Holder
from engine.raids.line_up import line_up
from engine.raids.trail import trail_of
from engine.record import Record
from engine.setups import read_picture
from tests.engine.tasks.play import SKIRMISH, Player, at
from tests.samples import STANDARD


def play(player, holder, rounds):
    for _ in range(rounds):
        if player.game.result is not None:
            return
        for order in player.tasks.orders(player.view):
            player.game.order(0, order)
        player.game.play_turn()
        for order in holder.orders(player.game.view(1)):
            player.game.order(1, order)
        player.game.play_turn()
        yield player.game.view(1)


@pytest.mark.parametrize("seed", range(4))
def test_its_men_never_leave_their_home(seed):
    fort = generate(STANDARD, seed)
    player = Player(Game((line_up(STANDARD), fort), seed))
    player.type("*g", next(MIRROR[cell] for cell, kind in fort.objects() if kind.is_goal))
    cells = {man.cell for view in play(player, Holder(STANDARD), 200) for man in view.men}
    assert len(cells) > 12 and max(cells) < HOME_CELLS


def test_a_man_meets_an_intruder_and_goes_back_to_his_post():
    fort, _ = read_picture(SKIRMISH, "#" + "\n" * 6 + " " * 24 + "A")
    player, holder = Player(Game((line_up(SKIRMISH), fort), 1)), Holder(SKIRMISH)
    player.type("yg", at(14, 24))
    cells = [view.man("A").cell for view in play(player, holder, 60)]
    assert (player.view.man("Y"), max(cells), cells[-1]) == (None, at(8, 24), at(6, 24))


def test_a_trail_has_where_raiders_walked_dug_and_died():
    pictures = "\n" * 9 + "Y", "#" + "\n" * 7 + " A\n\n*"
    trail = at_once(
        trail_of(Record(SKIRMISH, ("#" + pictures[0], pictures[1]), 1, 300, ((1, "ybj7j"),)))
    )
    assert trail == ([at(7, 0), at(8, 0), at(9, 0)], [at(9, 0)], [at(7, 0)])
