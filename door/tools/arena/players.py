"""Who can take a seat in the arena. A player lasts for one game."""

from collections.abc import Callable
from typing import NamedTuple

from door.model.terms import Terms
from engine.bots import Bot
from engine.generator import generate
from engine.record import Ending
from engine.setups import Setup
from engine.view import View

ROUND_SECONDS = 2.0


class Forfeit(Exception):
    """A player has lost by breaking down. The message says how."""


class ArenaSeat(NamedTuple):
    terms: Terms
    game: int  # its number in the series, from 1
    side: int
    seed: int
    opponent: str
    maze: Setup | None = None  # in place of the player's own


class ArenaPlayer:
    """This one gives no orders, so his men only stand and fight."""

    wants_every_view = False

    def __init__(self, seat: ArenaSeat) -> None:
        self.seat = seat

    def setup(self) -> Setup:
        return self.seat.maze or generate(self.seat.terms.army, self.seat.seed)

    def see(self, view: View) -> None:
        """Each view of the game, if he wants them."""

    def orders(self, view: View) -> list[str] | None:
        """Legal orders for his coming turn, or None to resign."""
        return []

    def leave(self, ending: Ending | None) -> None:
        """The game is over, or was cut short if there is no ending."""


class BotPlayer(ArenaPlayer):
    def __init__(self, level: str, seat: ArenaSeat) -> None:
        super().__init__(seat)
        self.bot = Bot(level, seat.terms.army, seat.seed)

    def setup(self) -> Setup:
        return self.seat.maze or self.bot.setup()

    def orders(self, view: View) -> list[str] | None:
        return None if self.bot.gives_up(view) else self.bot.decide(view, ROUND_SECONDS)


class Competitor(NamedTuple):
    name: str
    sit: Callable[[ArenaSeat], ArenaPlayer]
