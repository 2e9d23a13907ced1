"""What a man is doing, in words."""

from collections.abc import Callable, Collection
from enum import IntEnum, auto
from functools import lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

from engine.acts import next_act
from engine.board import CELLS, COLS, HOME_CELLS, TOWARDS
from engine.cellsets import cell_set
from engine.legend import VACANT, legend_of
from engine.objects import Army
from engine.orders import BLAST, FIGHT, HOLD_FIRE, MOVE, Command, Program
from engine.tasks.task import Aim
from engine.tasks.walker import (
    DIGGING,
    FIGHTING,
    LOST,
    MAKING_WAY,
    PATIENCE,
    RESTING,
    WAITING,
    WALKING,
    Walker,
)
from engine.view import ENEMY, Man, View

MAX_TEXT = 14
# Each picks a map's cells beside one cell, and that cell for each side that is off the board.
_AROUND = [
    itemgetter(*(next(iter(TOWARDS[way][cell]), cell) for way in "hjkl")) for cell in range(CELLS)
]
_INNER_CELL = COLS + 1
_LONGEST_FILE = 5  # that is looked along
_WAYS = {"h": " left", "j": " down", "k": " up", "l": " right", "a": ""}
# For the doings whose first word is too long for two men to a row, or says nothing alone.
_SHORT_FORMS = {
    "at a wall": "at wall",
    "at his post": "at post",
    "at the edge": "at edge",
    "attacking": "attack",
    "by an enemy!": "enemy!",
    "defending": "defend",
    "enemy in way": "blocked",
    "escorting": "escort",
    "exploring": "explore",
    "following": "follow",
    "holding fire": "no fire",
    "making way": "yielding",
    "no way known": "no way",
    "on his way": "going",
    "to his post": "to post",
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
    """For each of the view's men."""
    alone, cells = _remembered(view.army), view.cells
    found = [alone(man.kind.char, man.program, _AROUND[man.cell](cells)) for man in view.men]
    for at, doing in enumerate(found):
        if doing is _BEHIND_COMRADE:
            found[at] = _in_file(view, view.men[at])
    return found


def on_program(view: View, man: Man, waiting: tuple[int, ...] = ()) -> Doing:
    doing = _remembered(view.army)(man.kind.char, man.program, _AROUND[man.cell](view.cells))
    is_in_file = doing is _BEHIND_COMRADE and man.cell not in waiting
    return _in_file(view, man, waiting) if is_in_file and len(waiting) <= _LONGEST_FILE else doing


@lru_cache(maxsize=8)
def _remembered(army: Army) -> Callable[[str, Program, tuple[int, ...]], Doing]:
    """It is asked in every round, and men are often in like places."""
    return lru_cache(maxsize=8192)(partial(_by_neighbours, army))


def _by_neighbours(army: Army, char: str, program: Program, around: tuple[int, ...]) -> Doing:
    legend, kind = legend_of(army), army[char]
    codes = {TOWARDS[way][_INNER_CELL][0]: code for way, code in zip("hjkl", around, strict=True)}
    free, foes, walls = (
        cell_set(cell for cell, code in codes.items() if code in wanted)
        for wanted in (VACANT, legend.foes, legend.breakable)
    )
    if command := next_act(Man(kind, _INNER_CELL, 0, program), free, foes, walls)[0]:
        return _acting(command)
    ahead = [around["hjkl".index(way)] for verb, way, _ in program if verb == MOVE and kind.moves]
    comrades = (army.find(chr(code)) for code in ahead)
    if any(each and each.moves and each is not kind for each in comrades):
        return _BEHIND_COMRADE
    if ahead:
        text = "at the edge" if ahead[0] == ord(char) else _blocked(army, ahead[0]).text
        return Doing(text, Activity.STUCK)
    if kind.moves and not kind.fights and foes:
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
                if on_program(view, other, (*waiting, man.cell)).text.startswith("going"):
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
    if walker.purpose.leaders:
        return "following"
    if cell is None:
        return f"escorting {ward}" if ward else "defending" if aim is Aim.DEFEND else "exploring"
    if walker.man.kind.fights and (walker.is_chasing or walker.purpose.verb == FIGHT):
        return "attacking"
    if aim is Aim.POST:
        return "to his post"
    return "going home" if cell < HOME_CELLS <= walker.cell else "on his way"


def _resting(view: View, walker: Walker) -> Doing:
    aim, legend = walker.task.aim, legend_of(view.army)
    if not (walker.man.kind.fights or legend.foes.isdisjoint(_AROUND[walker.cell](view.cells))):
        return _BY_ENEMY._replace(reason="an enemy is beside him")
    if aim is Aim.DEFEND:
        return Doing("on guard")
    if aim is Aim.POST:
        return Doing("at his post")
    if aim is Aim.ESCORT or walker.purpose.leaders:
        return Doing(_under_way(walker))
    if aim is Aim.GO:
        return Doing("idle: arrived", Activity.IDLE)
    if not any(code in view.cells for code in legend.their_goals):
        return Doing("idle: saw all", Activity.IDLE, "nothing is left to explore")
    return Doing("idle: found it", Activity.IDLE, "goal found; g Tab attacks")


def _held_up(view: View, walker: Walker, first: int, at: dict[int, Walker]) -> Doing:
    """He is not stuck in a queue whose head is at work, or if he only accompanies others."""
    head = ahead = at.get(wants := first)
    while head and head.state is WAITING and head.wants is not None:
        at.pop(head.cell)
        wants = head.wants
        head = at.get(wants)
    if chr(view.cells[wants]) == walker.task.ward or walker.purpose.leaders >> wants & 1:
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
