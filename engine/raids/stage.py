"""A raid as it is set up, and how the computer fares at it."""

from collections.abc import Callable, Generator
from typing import NamedTuple

from engine.game import Game
from engine.raids.holder import Holder
from engine.raids.line_up import can_still_win
from engine.raids.trail import HOLDER, RAIDER
from engine.setups import Setup
from engine.view import View


class Stage(NamedTuple):
    home: Setup  # the raider's
    fort: Setup
    turns: int  # at most

    def play(
        self, raider: Callable[[View], list[str]], seed: int
    ) -> Generator[None, None, int | None]:
        """The turns that a raider takes to clear it with these dice; None if he fails."""
        game = Game((self.home, self.fort), seed, defers_sight=True)
        yield from game.work_out_sight()
        players = {RAIDER: raider, HOLDER: Holder(game.army).orders}
        while game.result is None and game.turn < self.turns:
            side = game.turn % 2
            view = game.view(side)
            if side == RAIDER and not can_still_win(view):
                break
            for text in players[side](view):
                game.order(side, text)
            game.play_turn()
            yield
        return game.turn if game.result == RAIDER else None
