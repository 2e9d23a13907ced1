"""A page with the game's title, under which a name is typed."""

import re

from door.term.styles import Style
from door.ui.toolkit.keytable import key
from door.ui.toolkit.pages import Page
from door.ui.toolkit.panel import BLANK, Row, line, row
from door.ui.toolkit.screen import Window
from door.ui.toolkit.text_line import EDITING_KEYS, TextLine

_NAME = """\
**     **    ****    ******
**  *  **   **  **   **   **
** *** **  ********  ******
**** ****  **    **  **  **
**     **  **    **  **   **"""
_MAZE = """\
  * ***** *********  * * ******** *********
A      * 2     *   Y***     *   2 *      #*
  **** * ***** * *   * **** * *     *******"""
_MOTTO = [
    line("Build a maze. Hide your goal. Storm theirs.", Style.BOLD),
    line("David I. Bell's maze game of 1985.", Style.DIM),
]
_LOOKS = {"A": Style.MY_MAN, "Y": Style.MY_MAN, "2": Style.THEIR_MAN, "#": Style.THEIR_GOAL}
_LOOKS |= {"*": Style.MY_WALL, " ": Style.GROUND}


def _name_row(text: str) -> Row:
    parts = re.split("( +)", text.ljust(31))
    return row(
        *((" " * len(each), Style.BLOCK_4 if "*" in each else Style.PLAIN) for each in parts)
    )


def _maze_row(text: str) -> Row:
    return row(*((char, _LOOKS[char]) for char in text))


_NAME_ROWS = [*map(_name_row, _NAME.split("\n"))]
_BESIDE_NAME = [*map(_maze_row, _MAZE.split("\n")), *_MOTTO]
_WIDE = [*(left + right for left, right in zip(_NAME_ROWS, _BESIDE_NAME, strict=True)), BLANK]
_NARROW = [*_NAME_ROWS, _MOTTO[0], BLANK]


class TitlePage(Page):
    has_text_line = True

    def __init__(self, window: Window, question: str, begun: str = "") -> None:
        super().__init__(window)
        self.name = TextLine(begun, limit=30)
        self._question = line(question + " ", Style.BOLD)

    def heading(self) -> list[Row]:
        asked, column = self.name.shown(self._question, self.columns)
        title = _NARROW if self.is_narrow else _WIDE
        self._cursor = len(title), column
        return [*title, asked]

    def draw(self) -> None:
        super().draw()
        if not self.window.prompt:
            self.panel.point(*self._cursor)

    @key(*EDITING_KEYS, "esc")
    def typed(self, key: str) -> None:
        self.name.press(key)
        if key == "esc" or self.name.text.isspace():
            self.name.set("")
