"""How a match ended, and how to say so."""

from dataclasses import dataclass
from enum import StrEnum, auto

from door.model.campaign import missions
from door.model.spec import Raid
from engine.game import MAX_TURNS, QUIET_TURNS
from engine.view import Result, View


class How(StrEnum):
    """These words are stored, and appear in records and in JSON."""

    PLAYED = auto()  # to an end that the rules define
    RESIGNED = auto()
    AGREED = auto()
    CLAIMED = auto()  # from a player who stayed away
    EXPIRED = auto()  # after seven days' wait, or in an event a minute's
    CANCELLED = auto()  # before the first turn
    FAILED = auto()  # a raid ran out of turns, or of fighters


@dataclass(frozen=True)
class Outcome:
    result: Result | None  # None when the game is void
    how: How

    def of(self, side: int) -> str:
        if self.result is None:
            return "void"
        return "draw" if self.result == "draw" else "won" if self.result == side else "lost"

    def walked_out(self, side: int) -> bool:
        """If so the fog stays, or leaving would be a way to steal a maze."""
        return self.how not in (How.PLAYED, How.AGREED, How.FAILED) and self.of(side) != "won"

    def headline(self, side: int) -> str:
        return {"won": "You won", "lost": "You lost", "draw": "Draw", "void": "No game"}[
            self.of(side)
        ]

    def verdict(self, names: tuple[str, ...], raid: Raid | None) -> str:
        """The headline for an onlooker."""
        if self.result is None or self.result == "draw":
            return self.headline(0)
        has_held = raid and self.result == raid.holder
        return "The fort held" if has_held else f"{names[self.result]} won"

    def reason(
        self,
        names: tuple[str, ...],
        last: View,
        viewer: int | None = None,
        raid: Raid | None = None,
    ) -> str:
        """`viewer` is the side of the player who is told, or None for an onlooker."""
        if self.how is How.CANCELLED:
            return "Called off before it began."
        if self.result is None:
            return "Neither player came back in time."
        if self.result == "draw":
            return "Agreed by both." if self.how is How.AGREED else _why_drawn(last)
        loser = 1 - self.result
        left = last.mine if last.side == loser else last.theirs
        if self.how is How.FAILED:
            return "The turns have run out." if left.fight.number else "No fighter is left."
        who = "You" if loser == viewer else names[loser]
        if self.how is not How.PLAYED:
            return f"{who} resigned." if self.how is How.RESIGNED else f"{who} stayed away."
        if raid and loser == raid.holder:  # whose name is a fort's or a mission's, and no owner's
            if raid.mission and missions()[raid.mission].attackers:
                return "Every attacker has fallen."
            return "The fort has fallen." if viewer is None else "Their goal has fallen."
        whose = "Your" if loser == viewer else f"{who}'s"
        least = sum(kind.min for kind in last.army.kinds if kind.is_goal)
        if not (least or left.total.number):  # so he may have had no goal
            return f"{whose} whole army has fallen."
        return f"{whose} {'last goal' if least > 1 else 'goal'} has fallen."


def _why_drawn(last: View) -> str:
    if last.turn >= MAX_TURNS:
        return f"{MAX_TURNS:,} turns is the limit."
    if not (last.mine.fight.number or last.theirs.fight.number):
        return "Nobody is left to fight."
    return f"No damage for {QUIET_TURNS:,} turns."
