"""Orders and events in words. Events come from two views alone, so they tell no secrets."""

from functools import lru_cache
from typing import NamedTuple

from engine.board import NEIGHBOURS
from engine.objects import Kind
from engine.orders import BLAST, FIGHT, MOVE, Command, Order
from engine.text import counted
from engine.view import ENEMY, View

_WAYS = {"h": "left", "j": "down", "k": "up", "l": "right"}


@lru_cache(maxsize=1024)  # an order is described anew at each key
def describe(order: Order) -> str:
    """`ybjJ` is "Y: blast down, else go down"."""
    kind, program = order
    if not program:
        return f"{kind.char}: stand and fight" if kind.fights else f"{kind.char}: stand still"
    return f"{kind.char}: " + ", else ".join(_phrase(kind, command) for command in program)


def _phrase(kind: Kind, command: Command) -> str:
    verb, direction, times = command
    if direction == "n":
        return "hold fire" if verb == FIGHT else "no blast"
    word, able = {
        MOVE: ("go" if times is None else "step", kind.moves),
        FIGHT: ("fight", kind.fights),
        BLAST: ("blast", kind.blasts),
    }[verb]
    if not able:
        return f"(cannot {'move' if verb == MOVE else word})"
    words = [word, _WAYS.get(direction, "any wall" if verb == BLAST else "")]
    if times and (times > 1 or verb != MOVE):
        words.append(f"x{times}")
    return " ".join(filter(None, words))


class Happening(NamedTuple):
    text: str
    is_grave: bool = False


class Blows(NamedTuple):
    """What the fighting did between two views."""

    happenings: list[Happening]  # the gravest last
    struck: list[int]  # cells to flash
    goal_hit: bool


def blows(before: View, after: View) -> Blows | None:
    if before.mine == after.mine and before.theirs == after.theirs:
        return None
    hit, lives, struck = [], {}, []
    if before.mine != after.mine:
        lives = {man.kind.char: man.life for man in before.men}
        hit = [man for man in after.men if man.life < lives.pop(man.kind.char, 0)]
        struck = [man.cell for man in hit]
        struck += [cell for cell, _ in set(after.wounded_copies) - set(before.wounded_copies)]
    if after.theirs.total.life < before.theirs.total.life:
        struck += _enemies_in_reach(after)
    goal_hit = after.mine.goal != before.mine.goal

    told = []
    if hit:
        told.append(Happening(f"{' '.join(man.kind.char for man in hit)} under fire."))
    if after.mine.walls < before.mine.walls:
        told.append(Happening("A wall of yours falls."))
    if after.theirs.walls < before.theirs.walls:
        told.append(Happening("An enemy wall falls."))
    if after.theirs.goal != before.theirs.goal:
        told.append(Happening("You hit their goal!"))
    if fallen := before.theirs.total.number - after.theirs.total.number:
        told.append(Happening(f"The enemy loses {'a man' if fallen == 1 else f'{fallen} men'}."))
    told += [Happening(f"{char} has fallen.", is_grave=True) for char in lives]
    if goal_hit:
        left = counted(after.mine.goal.life, "hit")
        told.append(Happening(f"GOAL HIT! {left} left.", is_grave=True))
    return Blows(told, struck, goal_hit)


def _enemies_in_reach(view: View) -> list[int]:
    cells, men = view.cells, view.army.shown_by_men
    fighters = [man.cell for man in view.men if man.kind.fights]
    return [at for cell in fighters for at in NEIGHBOURS[cell] if cells[at] - ENEMY in men]
