"""Playing a record again, forwards or from a checkpoint."""

from collections.abc import Generator
from copy import deepcopy
from typing import Any

from engine.errors import NotAllowed, Unreadable
from engine.game import Game
from engine.record import Record

CHECKPOINT_TURNS = 200


class Replay:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.game = record.new_game()
        self._orders: dict[int, list[str]] = {}
        for turn, text in record.orders:
            self._orders.setdefault(turn, []).append(text)
        self._checkpoints: list[Game] = []
        self._mark_ending()

    @property
    def at_end(self) -> bool:
        return self.game.result is not None or self.game.turn >= self.record.turns

    def step(self) -> None:
        self._give_orders(self.game.turn + 1)
        self.game.play_turn()
        self._mark_ending()

    def seek(self, turn: int) -> Generator[None, None, None]:
        """Go to a turn, yielding after each step so that the caller can do other work."""
        nearest = min(max(turn, 0) // CHECKPOINT_TURNS, len(self._checkpoints) - 1)
        if nearest >= 0 and not nearest * CHECKPOINT_TURNS <= self.game.turn <= turn:
            self.game = deepcopy(self._checkpoints[nearest])
        elif turn < self.game.turn:  # it got here by `step`, which leaves no checkpoints
            self.game = self.record.new_game()
        while self.game.turn < turn and not self.at_end:
            if self.game.turn == len(self._checkpoints) * CHECKPOINT_TURNS:
                self._checkpoints.append(deepcopy(self.game))
            self.step()
            yield

    def resume(self) -> Game:
        """The game at the record's end, with the orders that wait for each side's next turn."""
        assert self.at_end
        self._give_orders(self.game.turn + 1)
        self._give_orders(self.game.turn + 2)
        return self.game

    def _give_orders(self, turn: int) -> None:
        for text in self._orders.get(turn, ()):
            try:  # noqa: SIM105 (`suppress` costs as much as the order does)
                self.game.order((turn - 1) % 2, text)
            except (Unreadable, NotAllowed):
                pass

    def _mark_ending(self) -> None:
        if self.record.ending and self.game.result is None and self.at_end:
            self.game.result = self.record.ending.result


def state_after(record: Record, turn: int | None = None) -> dict[str, Any]:
    """The state after a turn, or at the end, as `wardoor replay --json` prints it."""
    replay = Replay(record)
    while not replay.at_end and (turn is None or replay.game.turn < turn):
        replay.step()
    views = [replay.game.view(side) for side in (0, 1)]
    return {
        "turn": replay.game.turn,
        "result": replay.game.result,
        "sides": [{"board": view.rows, "stats": view.mine.as_json()} for view in views],
    }
