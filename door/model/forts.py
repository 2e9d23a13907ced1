"""Forts and raids on them, as they are stored and listed."""

from enum import StrEnum, auto
from typing import NamedTuple

from engine.objects import Army
from engine.raids.holder import GUARD_REACH

RAID_TURNS = 1500
DAILY_NAME = "the daily"  # as an opponent
OWN_ARMY = "own"  # the label of one that was made for a single fort
_SILVER = 1.5  # times the par
MEDALS = (
    f"A clear within the par earns gold, within {_SILVER} times the par silver, or else bronze."
)
GUARDS = (
    f"A fort's guards never leave their home. They go for anybody seen within {GUARD_REACH} steps "
    "of them, and come from far off for one who is at the goal."
)


def medal(turns: int, par: int) -> str:
    return "gold" if turns <= par else "silver" if turns <= _SILVER * par else "bronze"


class FortPlan(NamedTuple):
    """A fort's secret."""

    army: str
    objects: str | None
    picture: str
    home: str | None = None  # the raider's, unless it is the army's line-up
    turns: int | None = None  # at most, unless that is RAID_TURNS


class MadeFort(NamedTuple):
    """A shipped fort, or a day's."""

    name: str
    line: str
    par: int | None
    plan: FortPlan


class Forces(NamedTuple):
    army: Army
    raiders: str  # the characters of what the raider has
    is_shared: bool  # whether the fort may have the same men


class FortOrder(StrEnum):
    NEW = auto()
    HARD = auto()
    UNCLEARED = auto()  # by the viewer


class Fort(NamedTuple):
    id: int
    name: str
    author: str | None  # None if it is shipped, or a day's
    army: str
    raids: int  # these figures are of the raids that count
    clears: int
    best: int | None
    holder: str | None
    line: str  # about a shipped one
    par: int | None
    my_best: int | None
    is_proven: bool  # anybody has cleared it, be it its author or the computer
    is_cleared: bool  # by the viewer
    has_tried: bool
    is_mine: bool


class Time(NamedTuple):
    name: str
    turns: int


class FortPage(NamedTuple):
    fort: Fort
    best: list[Time]
    first_attempts: list[Time]
    forces: Forces


class LoggedRaid(NamedTuple):
    game: int
    date: float
    raider: str
    turns: int
    is_cleared: bool


class DailyResult(NamedTuple):
    name: str
    turns: int
    streak: int


class Daily(NamedTuple):
    day: int  # since 1970, in UTC
    standings: list[DailyResult]
    idea: str = ""  # these four are empty until its fort is made
    line: str = ""
    par: int | None = None
    turn_limit: int = RAID_TURNS
    attempts: int = 0  # that count, cleared or not
    has_tried: bool = False  # the rest is of the viewer
    turns: int | None = None
    rank: int | None = None
    streak: int = 0
    sketch: str = ""


class Achievements(NamedTuple):
    stars: int
    streak: int
    forts: list[str]
    cleared: int
