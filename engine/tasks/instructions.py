"""The order line: one man or a group, and then commands or a task."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.board import CELLS, COLS
from engine.errors import NotAllowed, Unreadable
from engine.narration import describe
from engine.objects import Kind
from engine.orders import Order, Program, read_order, spell
from engine.tasks.task import Aim, Task
from engine.view import View

_MOST_NAMED = 4
ALL, FIGHTERS = "*", "!"
_AIMS = {key: aim for aim in Aim for key in (aim.value, aim.value.upper())}


class Instruction(NamedTuple):
    men: tuple[Kind, ...]  # all living, and at least one
    program: Program = ()
    task: Task | None = None
    is_classic: bool = False  # an order of 1985: one man, named by his character, and commands

    @property
    def orders(self) -> list[str]:
        """What to give the game at once. A task has none: its orders come turn by turn."""
        return [] if self.task else [kind.char + spell(self.program) for kind in self.men]

    @property
    def needs_place(self) -> bool:
        return self.task is not None and self.task.aim.takes_place and self.task.cell is None

    def to(self, cell: int) -> "Instruction":
        """These men, sent to a cell: to a post there if that is their task, or else just to go."""
        is_post = self.task is not None and self.task.aim is Aim.POST
        return Instruction(self.men, task=Task(Aim.POST if is_post else Aim.GO, cell))


def read_instruction(view: View, text: str) -> Instruction:
    """Read what was typed, or raise `Unreadable` or `NotAllowed`."""
    if not text:
        raise Unreadable("the order is empty")
    if text[1:2] not in _AIMS and text[1:2] != "," and view.man(text[0]):  # by far the commonest
        kind, program = read_order(view.army, text)
        return Instruction((kind,), program, is_classic=True)
    end = 1
    while text[end : end + 1] == ",":
        end += 2
    if end > len(text):
        raise Unreadable("a comma needs another man after it")
    names, rest = text[:end:2], text[end:]
    men = _living(view, names)
    if rest[:1] in _AIMS:
        task = _read_task(view, rest)
        return Instruction(able_men(view, men, task), task=task)
    return Instruction(men, read_order(view.army, men[0].char + rest).program)


def able_men(view: View, men: tuple[Kind, ...], task: Task) -> tuple[Kind, ...]:
    """Those of these men who can take a task. Raises `NotAllowed` if nobody can."""
    if task.cell is not None and not 0 <= task.cell < CELLS:
        raise NotAllowed("that place is off the board")
    if task.aim is Aim.DEFEND and not view.mine.goal.number:
        raise NotAllowed("you have no goal to defend")
    if task.aim is Aim.ESCORT and view.man(task.ward) is None:
        raise NotAllowed(f"{task.ward} is not on the board")
    if not (living := [kind for kind in men if view.man(kind.char)]):
        raise NotAllowed(f"{men[0].char} is not on the board" if men else "no man is chosen")
    if not (movers := [kind for kind in living if kind.moves]):
        raise NotAllowed(f"{living[0].char} cannot move")
    if not (able := tuple(kind for kind in movers if kind.char != task.ward)):
        raise NotAllowed(f"{task.ward} cannot escort himself")
    return able


@lru_cache(maxsize=2048)  # players type much the same orders
def describe_instruction(instruction: Instruction) -> str:
    """`a,bey` is "A B: escort Y"."""
    men, program, task, _ = instruction
    if task:
        words = _describe_task(task)
    else:
        # Of a mixed group, the man who can do most of the program speaks for it.
        phrases = [describe(Order(kind, program))[len("A: ") :] for kind in men]
        words = min(phrases, key=lambda phrase: phrase.count("(cannot"))
    return f"{name_men(men)}: {words}"


def name_men(men: Sequence[Kind]) -> str:
    return " ".join(kind.char for kind in men) if len(men) <= _MOST_NAMED else f"{len(men)} men"


def _describe_task(task: Task) -> str:
    if task.cell is not None:
        verb = "take a post at" if task.aim is Aim.POST else "go to"
        return f"{verb} row {task.cell // COLS}, column {task.cell % COLS}"
    return {
        Aim.GO: "go to a place that you choose",
        Aim.POST: "take a post that you choose",
        Aim.DEFEND: "defend your goal",
        Aim.ESCORT: f"escort {task.ward}",
        Aim.EXPLORE: "explore until their goal is in sight",
    }[task.aim]


def _is_group(view: View, name: str) -> bool:
    kind = view.army.find(name)
    return name in (ALL, FIGHTERS) and not (kind and kind.takes_orders)


def _living(view: View, names: str) -> tuple[Kind, ...]:
    """A man who falls while a list is typed does not spoil the order for the others."""
    named = [kind for name in names for kind in _named(view, name)]
    chars = {kind.char for kind in named}
    if men := tuple([man.kind for man in view.men if man.kind.char in chars]):
        return men
    if not _is_group(view, names[0]):
        raise NotAllowed(f"{named[0].char} is not on the board")
    ability = "move and fight" if names[0] == FIGHTERS else "move"
    raise NotAllowed(f"you have nobody who can {ability}")


def _named(view: View, name: str) -> list[Kind]:
    if _is_group(view, name):
        return [kind for kind in view.army.kinds if kind.moves and (kind.fights or name == ALL)]
    return [read_order(view.army, name).kind]


def _read_task(view: View, text: str) -> Task:
    aim, rest, ward = _AIMS[text[0]], text[1:], ""
    if aim is Aim.ESCORT:
        if not rest:
            raise Unreadable("e needs the man to escort")
        kind = view.army.find(rest[0])
        if kind is None or not kind.takes_orders:
            raise Unreadable(f"you have no man {rest[0]!r} to escort")
        rest, ward = rest[1:], kind.char
    if rest:
        raise Unreadable(f"nothing may follow the task {text.removesuffix(rest)}")
    return Task(aim, ward=ward)
