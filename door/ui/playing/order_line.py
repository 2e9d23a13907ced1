"""The order that a player is typing: its row, whom it selects, and what it means."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from door.base.errors import EXPECTED, sentence
from door.matches.viewers import Participant
from door.term.styles import Style
from door.term.widths import tail
from door.ui.toolkit.panel import BLANK, Row, line, paragraph, row, row_width
from engine.tasks import Instruction, describe_instruction, name_men

Crib = tuple[tuple[str, str], ...]

_UNFINISHED = re.compile("(?<=.)(,|[0-9]*[fFbB]?)$")
_MOST_KEPT = 4096


class _Reading(NamedTuple):
    words: str = ""
    style: Style = Style.PLAIN
    men: str = ""  # their characters
    instruction: Instruction | None = None  # if the text is a whole one


_readings: dict[object, _Reading] = {}  # players type much the same orders


class OrderLine:
    """All that a frame needs of it is worked out once, at the key."""

    def __init__(self, participant: Participant) -> None:
        self.text = ""
        self.selected = ""  # the characters of the men that the text names, or else of the last
        self.instruction: Instruction | None = None  # what the text means, if it is whole
        self.last_men = ""  # to be given an order
        self._participant, self._living = participant, ""
        self._reading = _Reading()  # of the text, or of the order that it last gave

    def fit(self, columns: int, crib: Crib) -> None:
        """As much of the crib's end is shown as the text leaves room for."""
        self._columns, self._crib = columns, crib
        self._renew()

    def change(self, text: str) -> None:
        self._reading = reading = self._read(text) if text else _Reading(men=self.last_men)
        self.selected = reading.men or (self.selected if len(text) > 1 else "")
        self.text, self.instruction = text, reading.instruction
        self._renew()

    def given(self, instruction: Instruction, words: str = "") -> None:
        self.selected = self.last_men = _characters(instruction)
        self.text, self.instruction = "", None
        self._reading = _Reading(words or describe_instruction(instruction))
        self._renew()

    def _read(self, text: str) -> _Reading:
        match, view = self._participant.match, self._participant.view
        if len(self._living) != len(view.men):  # as many men are the same men
            self._living = "".join([man.kind.char for man in view.men])
        goals, is_typed = view.mine.goal.number, match.terms.is_typed
        key = text, view.army, self._living, goals, is_typed, match.outcome
        if (reading := _readings.get(key)) is None:
            if len(_readings) >= _MOST_KEPT:
                _readings.clear()
            reading = _readings[key] = self._read_afresh(text)
        return reading

    def _read_afresh(self, text: str) -> _Reading:
        with suppress(*EXPECTED):
            whole = self._participant.read(text)
            return _Reading(describe_instruction(whole), men=_characters(whole), instruction=whole)
        try:
            begun = self._participant.read(_UNFINISHED.sub("", text, count=1))
        except EXPECTED as error:
            return _Reading(sentence(error), Style.WARNING)
        words = describe_instruction(begun) if begun.program else f"{name_men(begun.men)}: ..."
        return _Reading(words, men=_characters(begun))

    def _renew(self) -> None:
        self.meaning = _meaning_rows(self._reading.words, self._reading.style, self._columns)
        self.row, self.cursor = _entry_row(self.text, self._crib, self._columns)


def _characters(instruction: Instruction) -> str:
    return "".join([kind.char for kind in instruction.men])


@lru_cache(maxsize=2048)
def _meaning_rows(words: str, style: Style, columns: int) -> list[Row]:
    return paragraph(words, columns, style) or [BLANK]


@lru_cache(maxsize=2048)
def _entry_row(text: str, crib: Crib, columns: int) -> tuple[Row, int]:
    typed = "> " + tail(text, columns - 11)
    keys: Row = ()
    for label, words in reversed(crib):
        more = row(" ", (label, Style.KEY), (f" {words} ", Style.DIM)) + keys
        if keys and len(typed) + row_width(more) > columns:
            break
        keys = more
    return (*line(typed.ljust(columns - row_width(keys))), *keys), len(typed)
