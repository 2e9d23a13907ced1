"""Games as they are listed, and their results."""

from typing import NamedTuple

from door.model.spec import Disclosure
from engine.view import View


class Side(NamedTuple):
    name: str
    account: int | None  # None for a bot
    outcome: str | None
    walked_out: bool
    shares: bool
    rating_change: int | None


class GameSummary(NamedTuple):
    id: int
    army: str
    pace: str
    started: float
    finished: float | None
    turns: int
    how: str | None
    is_rated: bool
    disclosure: Disclosure
    sides: tuple[Side, ...]
    fort: int | None = None  # that was raided

    def sides_of(self, account: int | None) -> list[int]:
        """Both, where a player fought their own other line."""
        return [at for at, side in enumerate(self.sides) if account and side.account == account]


class Finish(NamedTuple):
    """A result, as it is stored and as each result hook is told it."""

    game: int
    date: float
    date_without_stops: float  # had there been no pause, absence or wait for room
    how: str
    outcomes: tuple[str, ...]  # for each side: won, lost, draw or void
    walked_out: tuple[bool, ...]
    turns: int
    ladder: str | None  # the one that the match's spec names
    had_program: bool
    record_extras: str  # a JSON object
    last_views: tuple[View, ...] = ()  # by side


class Award(NamedTuple):
    """What a result hook has given one side, in the words that its player is shown."""

    side: int
    text: str
