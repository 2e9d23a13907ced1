"""Questions that a screen asks. While one is open, it gets the keys."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import InitVar, dataclass
from itertools import takewhile
from typing import NamedTuple

from door.base.errors import Refused
from door.term.keys import MAX_PASTE
from door.term.layouts import layout_hint, readings
from door.term.styles import Style
from door.term.widths import shortened, width
from door.ui.toolkit.keytable import Reaction, key_labelled
from door.ui.toolkit.panel import Row, flowed, line, paragraph, row, row_width
from door.ui.toolkit.text_line import TextLine
from engine.text import counted

Deed = Callable[[], Reaction]

_ROOM_TO_ANSWER = 8
_HINT_ROWS = 4
_OFFERS_BEHIND = 2  # the one that is chosen, so that it is never out of sight
_STEPS = {"up": -1, "left": -1, "down": 1, "right": 1}


def _nothing() -> None:
    pass


def as_text(key: object) -> str:
    """The character that a key would be in a paste, if any."""
    char = {"enter": "\n", "tab": "\t"}.get(key, key) if isinstance(key, str) else ""
    return char if len(char) == 1 else ""


def completed(text: str, candidates: Iterable[str]) -> str:
    fitting = [each for each in candidates if each.lower().startswith(text.lower())]
    columns = zip(*(each.lower() for each in fitting), strict=False)
    common = list(takewhile(lambda chars: len(set(chars)) == 1, columns))
    return fitting[0][: len(common)] if fitting else text


class Prompt:
    is_lasting = False  # whether it stays open when the screen changes
    takes_text = False
    cursor = 0  # its column in the last of the latest `rows`

    def clicked(self, label: str) -> Deed | None:
        """The same for a click on the name of a key, or on an answer."""
        key = key_labelled(label)
        return self.press(key) if key and not self.takes_text else None

    def press(self, key: str) -> Deed | None:
        """Take a key, and return what is to happen if that closes the question."""
        raise NotImplementedError

    def rows(self, columns: int) -> list[Row]:
        raise NotImplementedError


@dataclass
class Question(Prompt):
    """Answered by a line of text. An empty answer or Esc cancels."""

    text: str
    then: Callable[[str], Reaction]
    begun: InitVar[str] = ""
    limit: InitVar[int] = 200
    is_secret: bool = False
    offers: Sequence[str] = ()
    if_empty: str = ""
    is_lasting: bool = False
    takes_text = True

    def __post_init__(self, begun: str, limit: int) -> None:
        self._line = TextLine(begun, limit)
        self._position = -1  # among the offers that fit, once the arrows have been used

    @property
    def _fitting(self) -> list[str]:
        typed = self._line.text.lower()
        return [each for each in self.offers if each.lower().startswith(typed)]

    def clicked(self, label: str) -> Deed | None:
        if label in self.offers:
            return lambda: self.then(label)
        key = {"Enter": "enter", "Esc": "esc", "q": "esc", "^C": "esc"}.get(label)
        return self.press(key) if key else None

    def press(self, key: str) -> Deed | None:
        typed = self._line.text
        answer = (typed if self.is_secret else typed.strip()) or self.if_empty
        if key in ("up", "down") and self._fitting:
            self._position = (self._position + _STEPS[key]) % len(self._fitting)
            return None
        if self._position >= 0:
            answer, self._position = self._fitting[self._position], -1
        if key in ("enter", "esc", "^C"):
            return (lambda: self.then(answer)) if key == "enter" and answer else _nothing
        if key == "tab" and self.offers:
            self._line.set(completed(typed, self.offers))
        self._line.press(key)
        return None

    def rows(self, columns: int) -> list[Row]:
        rows = self._offer_rows(columns)
        label = self.text + " "
        if width(self.text) + _ROOM_TO_ANSWER >= columns:
            rows, label = rows + paragraph(self.text, columns, Style.BOLD), "> "
        answer, self.cursor = self._line.shown(line(label, Style.BOLD), columns, self.is_secret)
        return [*rows, answer]

    def _offer_rows(self, columns: int) -> list[Row]:
        first = max(self._position - _OFFERS_BEHIND, 0)
        entries = [
            row(
                (
                    shortened(each, columns - 2),
                    Style.SELECTED if at == self._position else Style.KEY,
                ),
                "  ",
            )
            for at, each in enumerate(self._fitting[first : first + 60], first)
        ]
        rows = flowed(entries, columns)
        if len(rows) > _HINT_ROWS:
            rows[_HINT_ROWS - 1 :] = paragraph("and more: Down, or a start", columns, Style.DIM)
        return rows


class Option(NamedTuple):
    key: str
    text: str
    then: Deed


@dataclass
class Menu(Prompt):
    """Answered at once by a key or a click, or by the arrows and Enter."""

    text: str
    options: Sequence[Option]
    position: int | None = None

    @property
    def _answers(self) -> list[Option]:
        return [*self.options, Option("Esc", "go back", _nothing)]

    @property
    def is_yes_or_no(self) -> bool:
        return {each.key for each in self._answers} >= {"y", "n"}

    def press(self, key: str) -> Deed | None:
        answers = self._answers
        if step := _STEPS.get(key):
            at = min(step, 0) if self.position is None else self.position + step
            self.position = at % len(answers)
            return None
        if key == "enter" and self.position is not None:
            return answers[self.position].then
        if chosen := next((each for each in answers if each.key in readings(key)), None):
            return chosen.then
        if key in ("esc", "q", "^C"):
            return _nothing
        raise Refused(self._how_to_answer() if key.isascii() else layout_hint(key))

    def _how_to_answer(self) -> str:
        return "choose one, or Esc"

    def _answer_rows(self) -> list[Row]:
        return [
            row(
                (f" {key} ", Style.KEY),
                (text, Style.SELECTED if at == self.position else Style.PLAIN),
                " ",
            )
            for at, (key, text, _) in enumerate(self._answers)
        ]

    def rows(self, columns: int) -> list[Row]:
        rows = [*paragraph(self.text, columns, Style.BOLD), *self._answer_rows()]
        self.cursor = row_width(rows[-1])
        return rows


class Confirmation(Menu):
    """Enter alone means yes only where that can lose nothing. It never means no."""

    def __init__(
        self, text: str, then: Deed, options: Sequence[Option] = (), is_harmless: bool = False
    ) -> None:
        super().__init__(text, options, len(options) if is_harmless else None)
        self._then = then

    @property
    def _answers(self) -> list[Option]:
        return [*self.options, Option("y", "yes", self._then), Option("n", "no", _nothing)]

    def _how_to_answer(self) -> str:
        return "answer y or n"

    def rows(self, columns: int) -> list[Row]:
        *rows, yes, no = self._answer_rows()
        last = (*line(self.text + " ", Style.BOLD), *yes, *no)
        if row_width(last) >= columns:
            rows, last = rows + paragraph(self.text, columns, Style.BOLD), yes + no
        self.cursor = row_width(last)
        return [*rows, last]


@dataclass
class PasteBox(Prompt):
    """Takes several lines, from a terminal that does not mark what is pasted."""

    text: str
    then: Callable[[str], Reaction]
    pasted: str = ""

    def press(self, key: str) -> Deed | None:
        if key in ("^D", "esc", "^C"):
            return (lambda: self.then(self.pasted)) if key == "^D" and self.pasted else _nothing
        if len(self.pasted) < MAX_PASTE:
            self.pasted += as_text(key)
        return None

    def rows(self, columns: int) -> list[Row]:
        count = line(f"{counted(len(self.pasted.splitlines()), 'line')} so far; Esc gives up. ")
        self.cursor = row_width(count)
        return [*paragraph(self.text, columns, Style.BOLD), count]
