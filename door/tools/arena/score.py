"""What a series came to."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import Any

from door.tools.arena.series import Played
from engine.view import Result

_Z = 1.96  # for 95%


@dataclass
class SeriesScore:
    results: Counter[Result] = field(default_factory=Counter)
    forfeits: list[dict[str, Any]] = field(default_factory=list)

    def add(self, played: Played) -> None:
        self.results[played.winner] += 1
        if played.reason:
            loser = 1 if played.winner == 0 else 0
            self.forfeits.append({"game": played.number, "player": loser, "reason": played.reason})

    @property
    def rate(self) -> float:
        """The share of the games that the first player won. A draw is not a win."""
        return self.results[0] / self.results.total()

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which stays true to its 95% for few games and for rates near 0 or 1."""
        games, rate = self.results.total(), self.rate
        middle = rate + _Z**2 / (2 * games)
        spread = _Z * sqrt(rate * (1 - rate) / games + _Z**2 / (4 * games**2))
        scale = 1 + _Z**2 / games
        return max((middle - spread) / scale, 0), min((middle + spread) / scale, 1)

    def as_json(self) -> dict[str, Any]:
        return {
            "wins": [self.results[0], self.results[1]],
            "draws": self.results["draw"],
            "rate": round(self.rate, 4),
            "interval": [round(end, 4) for end in self.interval],
            "forfeits": self.forfeits,
        }

    def as_text(self, names: list[str]) -> str:
        rows: list[tuple[str, Result]] = [(names[0], 0), (names[1], 1), ("drawn", "draw")]
        width, games = max(8, *map(len, names)), self.results.total()
        lines = [
            f"{name:<{width}} {self.results[result]:>5} {self.results[result] / games:>5.0%}"
            for name, result in rows
        ]
        low, high = self.interval
        lines.append(f"{names[0]} wins {self.rate:.0%} (95% interval: {low:.0%} to {high:.0%})")
        lines += [
            f"game {each['game']}: {names[each['player']]} {each['reason']}"
            for each in self.forfeits
        ]
        return "\n".join(lines)
