"""Drawing a finished game for somebody, who sees no more of it than they may."""

import json
from collections.abc import Generator, Iterator

from door.errors import Refused
from door.matches.archive import Showing
from door.matches.terms import PACES
from door.screens.field.commentary import Commentary
from door.screens.field.scene import Billing, Scene
from door.screens.frame.panel import Row, line
from door.term.canvas import Canvas
from door.term.kinds import Charset, sequences
from door.term.styles import Style
from engine.replay import Replay
from engine.view import View

_CAST_SIZE = (80, 24)
_CAST_TURN_SECONDS = 0.25


class Projector:
    def __init__(self, showing: Showing) -> None:
        self._summary, self._is_open = showing.summary, showing.is_open
        self._replay = Replay(showing.record)
        mine = showing.side
        self._vantages = [(mine, False), (mine, True), (1 - mine, True)]  # side, and fog
        self._side, self._has_fog = self._vantages[0 if showing.is_open else 1]
        self._commentary = Commentary(self._view())

    @property
    def turn(self) -> int:
        return self._replay.game.turn

    @property
    def last_turn(self) -> int:
        return self._replay.record.turns

    @property
    def at_end(self) -> bool:
        return self._replay.at_end

    @property
    def vantage(self) -> str:
        return f"{self._summary.sides[self._side].name[:9]}'s view" if self._has_fog else "No fog"

    def next_vantage(self) -> None:
        if not self._is_open:
            raise Refused("you left this game early, so you see only your own side")
        at = self._vantages.index((self._side, self._has_fog))
        self._side, self._has_fog = self._vantages[(at + 1) % len(self._vantages)]
        self._commentary = Commentary(self._view())
        self._canvas.clear()
        self.lay_out(self._canvas)

    def step(self) -> None:
        if not self.at_end:
            self._replay.step()
            self._commentary.follow(self._view())

    def seek(self, turn: int) -> Generator[None, None, None]:
        yield from self._replay.seek(max(min(turn, self.last_turn) - 1, 0))
        self._commentary = Commentary(self._view())
        if turn > 0:
            self.step()

    def lay_out(self, canvas: Canvas) -> None:
        sides = self._summary.sides
        names = sides[self._side].name, sides[1 - self._side].name
        billing = Billing((f"Game {self._summary.id}",), PACES[self._summary.pace], names)
        self._canvas, self._scene = canvas, Scene(canvas, self._replay.record.army, billing)
        self.columns = self._scene.foot.columns

    def draw(self, controls: list[Row], cursor: int | None = None) -> None:
        self._scene.draw_view(self._view(), struck=self._commentary.struck)
        latest = line(self._verdict(), Style.WARNING) if self.at_end else self._commentary.latest
        self._scene.draw_foot([latest, *controls], cursor)

    def _verdict(self) -> str:
        winner = next((side.name for side in self._summary.sides if side.outcome == "won"), None)
        if winner:
            return f"{winner} won."
        return "Draw." if self._summary.sides[0].outcome == "draw" else "No result."

    def _view(self) -> View:
        game = self._replay.game
        return game.view(self._side) if self._has_fog else game.view_without_fog(self._side)


def cast(showing: Showing) -> Iterator[str]:
    """The lines of an asciinema cast, version 2, at four turns a second."""
    title = " v ".join(side.name for side in showing.summary.sides)
    cols, rows = _CAST_SIZE
    yield json.dumps({"version": 2, "width": cols, "height": rows, "title": f"WAR: {title}"})
    canvas = Canvas(cols, rows, sequences("xterm-256color"), Charset.UTF8)
    projector = Projector(showing)
    projector.lay_out(canvas)
    while True:
        projector.draw([line(title), line(projector.vantage, Style.DIM)])
        yield json.dumps([projector.turn * _CAST_TURN_SECONDS, "o", canvas.frame().decode()])
        if projector.at_end:
            return
        projector.step()
