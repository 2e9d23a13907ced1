"""What a man is doing, in words."""

from collections.abc import Collection
from enum import IntEnum, auto
from functools import lru_cache
from itertools import compress, count, repeat
from operator import is_, itemgetter
from typing import NamedTuple

from engine.board import CELLS, COLS, HOME_CELLS, TOWARDS
from engine.objects import Army, Kind
from engine.orders import BLAST, FIGHT, HOLD_FIRE, MOVE, Command, Program
from engine.tasks.legend import legend_of
from engine.tasks.programs import VACANT, next_act
from engine.tasks.task import Aim
from engine.tasks.walker import (
    DIGGING,
    FIGHTING,
    LOST,
    MAKING_WAY,
    RESTING,
    WAITING,
    WALKING,
    Walker,
)
from engine.view import ENEMY, Man, View

MAX_TEXT = 14
PATIENCE = 3  # rounds that a man waits before he counts as stuck
# Each picks a map's cells beside one cell, and that cell for each side that is off the board.
_AROUND = [
    itemgetter(*(next(iter(TOWARDS[way][cell]), cell) for way in "hjkl")) for cell in range(CELLS)
]
_MOST_KNOWN = 8192
_INNER_CELL = COLS + 1
_LONGEST_FILE = 5  # that is looked along
_WAYS = {"h": " left", "j": " down", "k": " up", "l": " right", "a": ""}
# For the doings whose first word is too long for two men to a row, or says nothing alone.
_SHORT_FORMS = {
    "at a wall": "at wall",
    "at the edge": "at edge",
    "attacking": "attack",
    "by an enemy!": "enemy!",
    "defending": "defend",
    "enemy in way": "blocked",
    "escorting": "escort",
    "exploring": "explore",
    "holding fire": "no fire",
    "making way": "yielding",
    "no way known": "no way",
    "on his way": "going",
}


class Activity(IntEnum):
    BUSY = auto()
    IDLE = auto()
    STUCK = auto()


class Doing(NamedTuple):
    text: str  # at most MAX_TEXT characters
    activity: Activity = Activity.BUSY
    reason: str = ""  # why a man on a task is stuck or has stopped, in full

    def within(self, room: int) -> str:
        """If need be, its short form, or its first word and any man's letter: "blocked G"."""
        if len(text := self.text) <= room:
            return text
        words = text.replace(":", "").split()
        short = _SHORT_FORMS.get(text) or _SHORT_FORMS.get(words[0], words[0])
        named = f"{short} {words[-1]}"
        return named if len(words[-1]) == 1 and len(named) <= room else short[:room]


_BEHIND_COMRADE = Doing("behind")
_BY_ENEMY = Doing("by an enemy!", Activity.STUCK)  # and neither leaving nor able to fight
_IDLE, _FIXED = Doing("idle", Activity.IDLE), Doing("")
_busy = lru_cache(maxsize=256)(Doing)


def on_programs(view: View) -> list[Doing]:
    """For each of the view's men. It is asked in every round, and men are often in like places."""
    known, cells = _known(view.army), view.cells
    found = [
        known.get((man.kind.char, man.program, _AROUND[man.cell](cells))) or _alone(view, man)
        for man in view.men
    ]
    for at in compress(count(), map(is_, found, repeat(_BEHIND_COMRADE))):
        found[at] = _in_file(view, view.men[at])
    return found


def on_program(view: View, man: Man) -> Doing:
    doing = _alone(view, man)
    return _in_file(view, man) if doing is _BEHIND_COMRADE else doing


@lru_cache(maxsize=8)
def _known(army: Army) -> dict[tuple[str, Program, tuple[int, ...]], Doing]:
    return {}


def _alone(view: View, man: Man) -> Doing:
    known, around = _known(view.army), _AROUND[man.cell](view.cells)
    if not (doing := known.get(key := (man.kind.char, man.program, around))):
        if len(known) >= _MOST_KNOWN:
            known.clear()
        doing = known[key] = _by_neighbours(view.army, man.kind, man.program, around)
    return doing


def _by_neighbours(army: Army, kind: Kind, program: Program, around: tuple[int, ...]) -> Doing:
    legend, cells = legend_of(army), bytearray(CELLS)
    for way, code in zip("hjkl", around, strict=True):
        cells[TOWARDS[way][_INNER_CELL][0]] = code
    if act := next_act(legend, bytes(cells), Man(kind, _INNER_CELL, 0, program)):
        return _acting(act[0])
    ahead = [around["hjkl".index(way)] for verb, way, _ in program if verb == MOVE and kind.moves]
    comrades = (army.find(chr(code)) for code in ahead)
    if any(each and each.moves and each is not kind for each in comrades):
        return _BEHIND_COMRADE
    if ahead:
        return Doing(
            "at the edge" if ahead[0] == ord(kind.char) else _blocked(army, ahead[0]).text,
            Activity.STUCK,
        )
    if kind.moves and not kind.fights and not legend.foes.isdisjoint(around):
        return _BY_ENEMY
    if kind.fights and HOLD_FIRE in program:
        return Doing("holding fire", Activity.IDLE)
    return _IDLE if kind.moves else _FIXED


def _acting(command: Command) -> Doing:
    word = {MOVE: "going", BLAST: "blasting", FIGHT: "fighting"}[command.verb]
    return Doing(word if command.verb == FIGHT else word + _WAYS[command.direction])


def _in_file(view: View, man: Man, waiting: tuple[int, ...] = ()) -> Doing:
    """A comrade who is about to move on holds nobody up."""
    blocker = ""
    for command in man.program:
        for cell in TOWARDS[command.direction][man.cell] if command.verb == MOVE else ():
            other = view.man(chr(code)) if (code := view.cells[cell]) < ENEMY else None
            if other and other.kind.moves:
                blocker = blocker or other.kind.char
                his = _alone(view, other)
                if his is _BEHIND_COMRADE and cell not in waiting and len(waiting) < _LONGEST_FILE:
                    his = _in_file(view, other, (*waiting, man.cell))
                if his.text.startswith("going"):
                    return _acting(command)
    return Doing(f"blocked by {blocker}" if blocker else "blocked", Activity.STUCK)


def on_task(view: View, walker: Walker, walkers: Collection[Walker], bumps: int) -> Doing:
    state, wants = walker.state, walker.wants
    if state is LOST:
        return _stuck("no way known")
    if walker.is_in_jam and state in (WALKING, WAITING, MAKING_WAY):
        return _stuck("in a jam", "no room to pass")
    if state is WAITING and wants is not None and walker.waited >= PATIENCE:
        return _held_up(view, walker, wants, {other.cell: other for other in walkers})
    if state is RESTING:
        return _resting(view, walker)
    if state is WALKING and wants is not None and bumps >> wants & 1:
        return (
            Doing("digging") if walker.man.kind.blasts else _blocked(view.army, view.cells[wants])
        )
    if state is FIGHTING:
        return _busy("fighting")
    if state is DIGGING:
        return _busy("digging")
    return _busy("making way" if state is MAKING_WAY else _under_way(walker))


def _under_way(walker: Walker) -> str:
    aim, cell, ward = walker.task
    if cell is None:
        return f"escorting {ward}" if ward else "defending" if aim is Aim.DEFEND else "exploring"
    if walker.man.kind.fights and (walker.is_chasing or walker.purpose.verb == FIGHT):
        return "attacking"
    return "going home" if cell < HOME_CELLS <= walker.cell else "on his way"


def _resting(view: View, walker: Walker) -> Doing:
    aim, around = walker.task.aim, _AROUND[walker.cell](view.cells)
    if not legend_of(view.army).foes.isdisjoint(around) and not walker.man.kind.fights:
        return _BY_ENEMY._replace(reason="an enemy is beside him")
    if aim is Aim.DEFEND:
        return Doing("on guard")
    if aim is Aim.ESCORT:
        return Doing(_under_way(walker))
    if aim is Aim.GO:
        return Doing("idle: arrived", Activity.IDLE)
    if legend_of(view.army).their_goals.isdisjoint(view.cells):
        return Doing("idle: saw all", Activity.IDLE, "nothing is left to explore")
    return Doing("idle: found it", Activity.IDLE, "goal found; g Tab attacks")


def _held_up(view: View, walker: Walker, first: int, at: dict[int, Walker]) -> Doing:
    """He is not stuck in a queue whose head is at work, or if he only accompanies others."""
    head = ahead = at.get(wants := first)
    while head and head.state is WAITING and head.wants is not None:
        at.pop(head.cell)
        wants = head.wants
        head = at.get(wants)
    if chr(view.cells[wants]) == walker.task.ward:
        return Doing(_under_way(walker))
    if ahead and head and (head.state is not RESTING or walker.purpose.keeps_behind):
        return Doing(f"behind {ahead.man.kind.char}")
    return _blocked(view.army, view.cells[first])


def _blocked(army: Army, code: int) -> Doing:
    if code in VACANT:
        return _stuck("blocked", "blocked by something unseen")
    if code in legend_of(army).foes:
        return _stuck("enemy in way", "blocked by an enemy")
    kind = army.find(chr(code))
    if kind and not kind.is_wall:
        return _stuck(f"blocked by {kind.char}")
    return _stuck("at a wall", "blocked by a wall")


def _stuck(text: str, reason: str = "") -> Doing:
    return Doing(text, Activity.STUCK, reason or text)
