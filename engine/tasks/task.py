"""What a man can be asked to do, beyond running a program."""

from enum import StrEnum
from typing import NamedTuple


class Aim(StrEnum):
    """Each value is the key that asks for it."""

    GO = "g"
    DEFEND = "d"
    ESCORT = "e"
    EXPLORE = "x"
    POST = "p"

    @property
    def takes_place(self) -> bool:
        return self in (Aim.GO, Aim.POST)


class Task(NamedTuple):
    aim: Aim
    cell: int | None = None  # where to go or to stand; None until the player has chosen
    ward: str = ""  # the character of the man to escort
