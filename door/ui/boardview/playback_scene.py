"""Drawing a finished game, on a screen or into a cast."""

import json
from collections.abc import Generator, Iterator

from door.matches.playback import Playback
from door.model.spec import Disclosure
from door.model.terms import PACES
from door.term.canvas import Canvas
from door.term.kinds import Charset, sequences
from door.term.styles import Style
from door.ui.boardview.banner import band
from door.ui.boardview.commentary import Commentary
from door.ui.boardview.scene import Caption, Picture, Scene
from door.ui.toolkit.panel import Row, paragraph
from engine.raids.trail import RAIDER

_CAST_SIZE = (80, 24)
_CAST_TURN_SECONDS = 0.25


class PlaybackScene:
    def __init__(self, playback: Playback) -> None:
        self._playback, self._summary = playback, playback.summary
        self._start_afresh()

    @property
    def vantage(self) -> str:
        name = self._summary.sides[self._view.side].name
        return f"{name}'s view" if self._playback.has_fog else "No fog"

    def next_vantage(self) -> None:
        self._playback.next_vantage()
        self._start_afresh()
        self._canvas.clear()
        self.lay_out(self._canvas)

    def step(self) -> None:
        self._playback.step()
        self._view = self._playback.view
        self._commentary.follow(self._view)

    def seek(self, turn: int) -> Generator[None, None, None]:
        yield from self._playback.seek(max(min(turn, self._playback.last_turn) - 1, 0))
        self._start_afresh()
        if turn > 0:
            self.step()

    def lay_out(self, canvas: Canvas) -> None:
        sides = self._summary.sides
        names = sides[self._view.side].name, sides[1 - self._view.side].name
        titles = " v ".join(names), f"Game {self._summary.id}"
        caption = Caption(titles, PACES[self._summary.pace], names)
        self._canvas, self._scene = canvas, Scene(canvas, self._view.army, caption)
        self.columns = self._scene.columns

    def draw(self, controls: list[Row], cursor: int | None = None) -> None:
        scene, commentary = self._scene, self._commentary
        log = commentary.log(scene.log_columns) if scene.log_rows else []
        latest = [] if scene.log_rows else commentary.latest_rows(self.columns)
        if self._playback.at_end:
            latest = band(self._verdict(), self.columns)
        scene.draw(Picture(self._view, commentary.marks), latest + controls, cursor, log=log)

    def label_at(self, row: int, col: int) -> str | None:
        return self._scene.panel.label_at(row, col, (Style.KEY,))

    def _start_afresh(self) -> None:
        self._view = self._playback.view
        self._commentary = Commentary(self._view)

    def _verdict(self) -> str:
        sides = self._summary.sides
        if self._summary.disclosure is Disclosure.CLEARED and sides[RAIDER].outcome == "lost":
            return f"{sides[RAIDER].name} lost"  # to a fort or a mission, which is no player
        if winner := next((side.name for side in sides if side.outcome == "won"), None):
            return f"{winner} won"
        return "Draw" if sides[0].outcome == "draw" else "No result"


def cast(playback: Playback) -> Iterator[str]:
    """The lines of an asciinema cast, version 2, at four turns a second."""
    title = " v ".join(side.name for side in playback.summary.sides)
    cols, rows = _CAST_SIZE
    yield json.dumps({"version": 2, "width": cols, "height": rows, "title": f"WAR: {title}"})
    canvas = Canvas(cols, rows, sequences("xterm-256color"), Charset.UTF8)
    scene = PlaybackScene(playback)
    scene.lay_out(canvas)
    while True:
        scene.draw(paragraph(f"{title}. {scene.vantage}.", scene.columns, Style.DIM))
        yield json.dumps([playback.turn * _CAST_TURN_SECONDS, "o", canvas.frame().decode()])
        if playback.at_end:
            return
        scene.step()
