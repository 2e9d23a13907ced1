"""Forts and raids on them, as they are listed. None of these holds a maze."""

from enum import StrEnum, auto
from typing import NamedTuple

RAID_TURNS = 1500
DAILY_NAME = "the daily"  # as an opponent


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
    attempts: int  # that count, cleared or not
    has_tried: bool  # the rest is of the viewer
    turns: int | None
    rank: int | None
    streak: int


class Achievements(NamedTuple):
    stars: int
    streak: int
    forts: list[str]
    cleared: int
