"""Worms, on the screen."""

import secrets
from collections.abc import Iterable

from door.rankings.scores import Scores
from door.term.canvas import Canvas
from door.term.styles import Style
from door.term.widths import whole_words
from door.ui.sidegames.sidegame import SideGame, keys_after
from door.ui.toolkit.keytable import crib_rows, key
from door.ui.toolkit.panel import Panel, Row, line, row, row_width
from door.ui.toolkit.prompts import Menu
from door.ui.visitor import Visitor
from engine.sidegames.worms import Cell, Worms

TICK_SECONDS = 0.12
START_SECONDS = 3.0  # to get ready, unless the player steers sooner
_RANKED_SIZE = (80, 24)
_CRIB = ("p", "pause"), ("q", "leave"), ("?", "help")
_TURNS = {"g": "left", "j": "right", "y": "up", "n": "down"}


class WormsScreen(SideGame):
    name = "worms"
    title = "Worms"
    about = "Eat the food $, and hit neither the box nor yourself. A move scores 1, and a meal 10."

    def __init__(self, me: Visitor, scores: Scores, level: int) -> None:
        super().__init__(me, scores, level)
        canvas = me.window.display.canvas
        is_phone = canvas.cols < _RANKED_SIZE[0] and self.fits(canvas)
        self._new_game((canvas.cols, canvas.rows) if is_phone else _RANKED_SIZE)
        self._is_steered = False

    def _new_game(self, size: tuple[int, int]) -> None:
        self.sizes, (cols, rows) = [size], size
        self.game = Worms(rows - 3, cols - 2, secrets.randbits(32))
        self._due: list[Cell] = []

    @property
    def score(self) -> int:
        return self.game.score

    @property
    def is_over(self) -> bool:
        return self.game.over

    @property
    def counts_for_table(self) -> bool:
        return self.sizes[0] == _RANKED_SIZE

    def delay(self) -> float:
        return TICK_SECONDS if self.score or self._is_steered else START_SECONDS

    def tick(self) -> None:
        self._due += self.game.tick()

    def lay_out(self, canvas: Canvas) -> None:
        self._canvas, (cols, rows) = canvas, self.sizes[0]
        canvas.put(0, 0, "+-")
        canvas.put(0, cols - 2, "-+")
        for at in range(1, rows - 2):
            canvas.put(at, 0, "|")
            canvas.put(at, cols - 1, "|")
        canvas.put(rows - 2, 0, f"+{'-' * (cols - 2)}+")
        self.panel = Panel(canvas, rows - 1, 0, 1, cols - 1)
        self._head = Panel(canvas, 0, 2, 1, cols - 4, fenced=True)
        self._due = [*self.game.body, self.game.food]

    def draw(self) -> None:
        self._draw_cells(self._due)
        self._due = []
        score = f" Worms: {self.score} " + ("" if self.counts_for_table else "(not ranked) ")
        score += "(paused) " if self.is_paused else ""
        self._head.show([row((score, Style.BOLD), "-" * (self._head.columns - len(score)))])
        rows = self._foot_rows(self.panel.columns)[-1:]
        self.panel.show(rows)
        self._canvas.cursor = None
        if (column := self.prompt_column) is not None:
            self.panel.point(0, column)

    def _foot_rows(self, columns: int) -> list[Row]:
        """Only the last is shown, as the box leaves one row."""
        banner, prompt = self.window.guide.banner(), self.window.prompt
        if isinstance(prompt, Menu):
            entries = [(each.key, each.text.split()[0]) for each in prompt.options]
            only = crib_rows([*entries, ("Esc", "back")], columns)[0]
            prompt.cursor = row_width(only)
            return [only]
        if banner and not prompt:
            words = whole_words(banner[::-1], columns)[::-1]  # its end names the key
            return [line(words, Style.WARNING)]
        if self.is_running and not self.score:
            return self.status_rows(columns) or keys_after("An arrow starts.", _CRIB, columns)
        return self.message_rows(columns) or keys_after("Arrows turn.", _CRIB, columns)

    def _draw_cells(self, cells: Iterable[Cell]) -> None:
        game = self.game
        for cell in cells:
            look = (" ", Style.PLAIN)
            if cell == game.body[-1]:
                look = ("@", Style.GOOD)
            elif cell == game.food:
                look = ("$", Style.WARNING)
            elif cell in game.body:
                look = ("o", Style.GOOD)
            self._canvas.put(cell[0] + 1, cell[1] + 1, *look)

    @key(*_TURNS, *_TURNS.values(), help="turn left, right, up, down; also arrows", label="g j y n")
    def turn(self, key: str) -> None:
        self.game.turn(_TURNS.get(key, key))
        if not (self._is_steered or self.score):
            self._is_steered = True
            self.restart_clock()

    @key("tab", help="before the first move: fill a larger terminal, which is not ranked")
    def change_box(self) -> None:
        if not self.score and self._canvas.cols >= _RANKED_SIZE[0]:
            whole = self._canvas.cols, self._canvas.rows
            self._new_game(whole if self.counts_for_table else _RANKED_SIZE)
            self.restart_clock()
            self.window.redraw()
