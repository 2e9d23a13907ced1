"""Orders and events in words. Events come from two views alone, so they tell no secrets."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from operator import attrgetter, lt
from typing import NamedTuple

from engine.board import NEIGHBOURS, differences, flagged
from engine.objects import Army, Kind
from engine.orders import BLAST, FIGHT, MOVE, Command, Order
from engine.text import counted
from engine.view import EMPTY, ENEMY, Man, View

_WAYS = {"h": "left", "j": "down", "k": "up", "l": "right"}
_LIFE = attrgetter("life")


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
    is_loss: bool = False  # of a man, which is news however often it comes


class Blows(NamedTuple):
    """What the fighting did between two views."""

    happenings: list[Happening]  # the gravest last
    struck: list[int]  # cells to flash
    goal_hit: bool


_MY_WALL_FALLS = Happening("A wall of yours falls.")
_THEIR_WALL_FALLS = Happening("An enemy wall falls.")


def blows(before: View, after: View) -> Blows | None:
    mine, was_mine, theirs, was_theirs = after.mine, before.mine, after.theirs, before.theirs
    if mine == was_mine and theirs == was_theirs:
        return None
    told, grave, struck, goal_hit = [], [], [], False
    if mine != was_mine:
        hit, fallen = _casualties(before.men, after.men)
        if hit:
            told.append(_under_fire(" ".join([man.kind.char for man in hit])))
            struck = [man.cell for man in hit]
        for kind, _, life, _ in hit:
            if is_dying(kind, life) and not (is_dying(kind, life + 1) or kind.is_goal):
                grave.append(Happening(f"{kind.char} is nearly dead!", is_grave=True))
        if after.wounded_copies:
            struck += [cell for cell, _ in set(after.wounded_copies) - set(before.wounded_copies)]
        if mine.walls < was_mine.walls:
            told.append(_MY_WALL_FALLS)
        for char in fallen:
            grave.append(Happening(f"{char} has fallen.", is_grave=True))
        if was_mine.fight.number and not mine.fight.number:
            grave.append(Happening("You have no fighters left.", is_grave=True))
        if goal_hit := mine.goal != was_mine.goal:
            left = counted(mine.goal.life, "hit")
            text = f"GOAL HIT! {left} left." if mine.goal.life else "Your goal has fallen."
            grave.append(Happening(text, is_grave=True))
    if theirs != was_theirs:
        if theirs.total.life < was_theirs.total.life:
            struck += _enemies_under_fire(before, after)
        if theirs.walls < was_theirs.walls:
            told.append(_THEIR_WALL_FALLS)
        if theirs.goal != was_theirs.goal:
            told.append(_their_goal_hit(theirs.goal.life))
        goals_lost = was_theirs.goal.number - theirs.goal.number
        if (lost := was_theirs.total.number - theirs.total.number - goals_lost) > 0:
            men = "a man" if lost == 1 else f"{lost} men"
            told.append(Happening(f"The enemy loses {men}.", is_loss=True))
    return Blows(told + grave, struck, goal_hit)


def _casualties(before: Sequence[Man], after: Sequence[Man]) -> tuple[list[Man], list[str]]:
    """The men who were hit, and the letters of those who fell."""
    fallen = []
    if len(after) < len(before):
        living = {man.kind.char for man in after}
        fallen = [man.kind.char for man in before if man.kind.char not in living]
        before = [man for man in before if man.kind.char in living]
    return [*compress(after, map(lt, map(_LIFE, after), map(_LIFE, before)))], fallen


def _their_goal_hit(life: int) -> Happening:
    return Happening(f"You hit their goal! {life} left." if life else "Their goal has fallen.")


def is_hurt(kind: Kind, life: int) -> bool:
    return life * 2 <= kind.life and life < kind.life


def is_dying(kind: Kind, life: int) -> bool:
    return life * 4 <= kind.life and life < kind.life


@lru_cache(maxsize=256)
def _under_fire(letters: str) -> Happening:
    return Happening(f"{letters} under fire.")


def _enemies_under_fire(before: View, after: View) -> list[int]:
    """A view does not say which enemy was hit: it is one beside a fighter who stood to shoot."""
    stood = {
        m.cell for m in after.men if m.kind.fights and before.cells[m.cell] == ord(m.kind.char)
    }
    lost = before.theirs.total.life - after.theirs.total.life
    goals_lost = before.theirs.goal.life - after.theirs.goal.life
    enemies = flagged(
        after.cells.translate(_enemies(after.army, goals_lost > 0, lost > goals_lost))
    )
    return [cell for cell in enemies if not stood.isdisjoint(NEIGHBOURS[cell])]


@lru_cache(maxsize=64)
def _enemies(army: Army, goals: bool, men: bool) -> bytes:
    """A flag for each byte of a map that an enemy of these sorts can show."""
    kinds = (kind for kind in army.kinds if not kind.is_wall and (goals if kind.is_goal else men))
    shown = {ord(kind.shown) + ENEMY for kind in kinds}
    return bytes(code in shown for code in range(256))


def fallen_cells(before: View, after: View) -> list[int]:
    """Where something stood a turn ago that has been destroyed, as far as the views can tell."""
    was, now = ([(s.total.number, s.walls) for s in (v.mine, v.theirs)] for v in (before, after))
    if was == now or after.turn != before.turn + 1:
        return []
    living = {man.kind.char for man in after.men}
    found = {ord(kind.char) for kind in after.army.kinds if kind.char not in living}
    # An enemy who can move may only have gone out of sight, but not from beside a fighter.
    movers = {ord(kind.shown) + ENEMY for kind in after.army.kinds if kind.moves}
    found |= {ord(kind.shown) + ENEMY for kind in after.army.kinds} - movers
    reach = {
        cell for m in after.men if m.kind.fights and m.kind.view for cell in NEIGHBOURS[m.cell]
    }
    has_killed = after.theirs.total.number < before.theirs.total.number
    return [
        cell
        for cell in differences(before.cells, after.cells)
        if after.cells[cell] == EMPTY
        and (
            (old := before.cells[cell]) in found or (old in movers and has_killed and cell in reach)
        )
    ]
