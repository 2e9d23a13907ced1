"""Players' places on the ladder and in the score tables."""

from typing import NamedTuple

UNRATED = "unrated"


class Results(NamedTuple):
    won: int = 0
    lost: int = 0
    drawn: int = 0

    def __str__(self) -> str:
        return f"{self.won}-{self.lost}-{self.drawn}"


class Standing(NamedTuple):
    name: str
    ladder: str
    rank: int | None  # None without a rated game
    rating: int | None
    tallies: dict[str, Results]  # by the ladder that they counted for, UNRATED, or a bot's name


class Score(NamedTuple):
    game: str
    name: str
    level: int
    score: int
    achieved: float

    @property
    def points(self) -> int:
        return self.score * self.level
