"""The list of side doors, which gives the lobby's menu, their commands and `scores`."""

from functools import partial

from door.errors import Refused
from door.screens.doors.sidegame import SideGame
from door.screens.doors.tetris import TetrisScreen
from door.screens.doors.worms import WormsScreen
from door.screens.frame.prompts import Menu, Option, Question
from door.screens.frame.visit import Visit

DOORS: tuple[type[SideGame], ...] = (WormsScreen, TetrisScreen)


def read_level(door: type[SideGame], text: str | None) -> int:
    if text is None:
        return door.default_level
    if text not in map(str, door.levels):
        raise Refused(f"the level is from {door.levels[0]} to {door.levels[-1]}")
    return int(text)


def ask_for_door(visit: Visit) -> None:
    options = [Option(door.name[0], door.title, partial(enter_door, visit, door)) for door in DOORS]
    visit.ask(Menu("A challenge, or your opponent's coming, pauses the game.", options))


def enter_door(visit: Visit, door: type[SideGame]) -> None:
    def start(level: str | None = None) -> None:
        visit.show(door(visit, read_level(door, level)))

    if len(door.levels) == 1:
        start()
    else:
        text = f"Level ({door.levels[0]}-{door.levels[-1]}, Enter for {door.default_level}):"
        visit.ask(Question(text, start, limit=2, if_empty=str(door.default_level)))
