"""Tim Bray's 1984 way to mail a Go position as 200 characters.

He did not publish the layout, so this one is ours: docs/side-doors.md has it.
"""

from string import hexdigits

from engine.errors import Unreadable
from engine.sidegames import gopicture
from engine.sidegames.goboard import (
    NO_MOVE,
    PASS,
    SIZE,
    Move,
    Point,
    Position,
    Symbols,
    numbered_lines,
)

__all__ = ["CODE_LENGTH", "Symbols", "decode", "encode"]

CODE_LENGTH = 200
_BOARD = slice(0, 181)
_CAPTURED_BLACK = slice(181, 188)
_CAPTURED_WHITE = slice(188, 195)
_TO_MOVE = 195
_LAST_COL = slice(196, 198)
_LAST_ROW = slice(198, 200)

_PAIRS = {f"{first << 2 | second:x}": (first, second) for first in Point for second in Point}
_DIGITS = {pair: digit for digit, pair in _PAIRS.items()}


def encode(picture: str, symbols: Symbols) -> str:
    """The code of a picture, with no newline; or `Unreadable`, naming the line."""
    position = gopicture.read(picture, symbols)
    points = (*position.points, Point.EMPTY)  # 361 points leave half a digit over
    board = "".join(_DIGITS[pair] for pair in zip(points[::2], points[1::2], strict=True))
    return (
        f"{board}{position.captured_black:07}{position.captured_white:07}"
        f"{position.white_to_move:d}{position.last_move.col:02}{position.last_move.row:02}"
    )


def decode(code: str, symbols: Symbols) -> str:
    """The picture of a code, however a mailer laid it out; or `Unreadable`, naming the line."""
    digits, line_of = _gather_digits(code)
    if fault := _find_fault(digits):
        place, reason = fault
        raise Unreadable(f"line {line_of[place]}: character {place + 1} of the code {reason}")
    points = tuple(point for digit in digits[_BOARD] for point in _PAIRS[digit])
    position = Position(
        points[: SIZE * SIZE],
        int(digits[_CAPTURED_BLACK]),
        int(digits[_CAPTURED_WHITE]),
        digits[_TO_MOVE] == "1",
        _last_move(digits),
    )
    return gopicture.draw(position, symbols)


def _gather_digits(code: str) -> tuple[str, list[int]]:
    """The code's 200 digits, and the line that each stands on."""
    digits = ""
    line_of: list[int] = []
    for number, line in numbered_lines(code):
        more = "".join(line.split()).lstrip(">")  # a reply quotes with >
        if stray := next((char for char in more if char not in hexdigits), None):
            raise Unreadable(f"line {number}: a code is all hex digits, and {stray!a} is not one")
        if len(digits) + len(more) > CODE_LENGTH:
            raise Unreadable(f"line {number}: the code runs on past its {CODE_LENGTH} characters")
        digits += more.lower()
        line_of += [number] * len(more)
    if len(digits) < CODE_LENGTH:
        raise Unreadable(
            f"line {line_of[-1] if line_of else 1}: the code ends after {len(digits)}"
            f" of its {CODE_LENGTH} characters"
        )
    return digits, line_of


def _find_fault(digits: str) -> tuple[int, str] | None:
    """The first place that holds what `encode` never writes, and what is wrong with it."""
    for place, digit in enumerate(digits):
        if place < _BOARD.stop and digit not in _PAIRS:
            return place, f"is {digit}, which stands for no pair of points"
        if place == _BOARD.stop - 1 and _PAIRS[digit][1] != Point.EMPTY:
            return place, f"is {digit}, which puts a stone beyond the last point"
        if place >= _BOARD.stop and not digit.isdigit():
            return place, f"is {digit}, where a decimal digit belongs"
    if digits[_TO_MOVE] not in "01":
        return _TO_MOVE, "must be 0 for black's move or 1 for white's"
    move = _last_move(digits)
    if not (move.is_on_board or move in (NO_MOVE, PASS)):
        return _LAST_COL.start, "begins a last move that is not on the board"
    return None


def _last_move(digits: str) -> Move:
    return Move(int(digits[_LAST_COL]), int(digits[_LAST_ROW]))
