"""Go positions as pictures: one exact way to draw them, and a tolerant reader."""

import re

from engine.errors import Unreadable
from engine.sidegames.goboard import (
    COLUMNS,
    MAX_CAPTURES,
    NO_MOVE,
    PASS,
    SIZE,
    Move,
    Point,
    Position,
    Symbols,
    numbered_lines,
)
from engine.sidegames.godiagrams import as_picture

_HANDICAP_LINES = (3, 9, 15)
_FEWEST_POINTS = 5  # of a row of the smallest board that people draw
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_NAMED_MOVES = {"none": NO_MOVE, "pass": PASS}
_CAPTURES_EXAMPLE = "Captured: black 0, white 0"


def draw(position: Position, symbols: Symbols) -> str:
    letters = "     " + " ".join(COLUMNS)
    edge = "   " + symbols.border * (2 * SIZE + 3)
    lines = [
        letters,
        edge,
        *(_draw_row(position, row, symbols) for row in range(SIZE)),
        edge,
        f"To move: {'white' if position.white_to_move else 'black'}",
        f"Last move: {_name_of(position.last_move)}",
        f"Captured: black {position.captured_black}, white {position.captured_white}",
    ]
    return "\n".join(lines) + "\n"


def _draw_row(position: Position, row: int, symbols: Symbols) -> str:
    stones = {Point.BLACK: symbols.black, Point.WHITE: symbols.white}
    chars = []
    for col, point in enumerate(position.points[row * SIZE : (row + 1) * SIZE]):
        marked = row in _HANDICAP_LINES and col in _HANDICAP_LINES
        chars.append(stones.get(point, symbols.handicap if marked else symbols.empty))
    return f"{SIZE - row:2} {symbols.border} {' '.join(chars)} {symbols.border}"


def _name_of(move: Move) -> str:
    if move.is_on_board:
        return f"{COLUMNS[move.col - 1]}{move.row}"
    return "pass" if move == PASS else "none"


def read(picture: str, symbols: Symbols) -> Position:
    """Blanks never matter, and only the 19 rows and the captures are required."""
    reader = _Reader(symbols)
    picture = _COLOUR_CODE.sub("", picture)
    unquoted = picture if ">" in symbols.chars else re.sub(r"(?m)^[ \t>]+", "", picture)
    number = 1
    lines = as_picture(numbered_lines(unquoted), symbols)
    try:
        for number, line in lines:  # noqa: B007 (the error names the line)
            reader.take(line)
        return reader.finish()
    except Unreadable as error:
        raise Unreadable(f"line {number}: {error}") from None


class _Reader:
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        exact = {
            symbols.black: Point.BLACK,
            symbols.white: Point.WHITE,
            symbols.empty: Point.EMPTY,
            symbols.handicap: Point.EMPTY,
        }
        self._meanings = {char.swapcase(): point for char, point in exact.items()} | exact
        self._borders = symbols.border + ("" if "|" in exact else "|")
        self._has_heading = False
        self._rows: list[list[Point]] = []
        self._captures: tuple[int, int] | None = None
        self._white_to_move = False
        self._last_move = NO_MOVE

    def take(self, line: str) -> None:
        squeezed = "".join(line.split())
        if squeezed.upper() == COLUMNS or self._is_edge(squeezed):
            return
        if self._captures is not None:
            raise Unreadable(f"{line[:30]!a} follows the captures, which must come last")
        if note := re.fullmatch("(tomove|lastmove):?(.*)", squeezed.lower()):
            self._take_note(note[1], note[2])
        elif not self._rows and self._is_heading(squeezed):
            self._has_heading = True
        elif len(self._rows) < SIZE:
            self._rows.append(self._read_row(squeezed))
        elif self._is_row(squeezed):
            raise Unreadable(f"the board has more than {SIZE} rows")
        else:
            self._captures = _read_captures(line)

    def finish(self) -> Position:
        if self._has_heading and not self._rows:
            raise Unreadable(self._no_board())
        if len(self._rows) < SIZE:
            raise Unreadable(self._too_few_rows())
        if self._captures is None:
            raise Unreadable(f"a last line is missing, such as {_CAPTURES_EXAMPLE!r}")
        points = tuple(point for row in self._rows for point in row)
        return Position(points, *self._captures, self._white_to_move, self._last_move)

    def _take_note(self, subject: str, value: str) -> None:
        if subject == "lastmove":
            self._last_move = _read_move(value)
        elif value in ("black", "white"):
            self._white_to_move = value == "white"
        else:
            raise Unreadable(f"black or white is to move, not {value[:20]!a}")

    def _is_edge(self, squeezed: str) -> bool:
        is_ruled = "-" not in self._meanings and "--" in squeezed
        return not squeezed.strip(self._borders + "-+" if is_ruled else self._borders)

    def _is_heading(self, squeezed: str) -> bool:
        """What is mostly points is a row, even if it has a mistake."""
        points = sum(char in self._meanings for char in squeezed)
        return points < _FEWEST_POINTS or points * 2 <= len(self._points_of(squeezed))

    def _is_row(self, squeezed: str) -> bool:
        chars = self._points_of(squeezed)
        return len(chars) == SIZE and set(chars) <= self._meanings.keys()

    def _read_row(self, squeezed: str) -> list[Point]:
        if squeezed.lower().startswith("captured"):
            raise Unreadable(self._too_few_rows())
        chars = self._points_of(squeezed)
        if unknown := [char for char in chars if char not in self._meanings]:
            raise Unreadable(f"{unknown[0]!a} is not a point: {self._legend()}")
        if len(chars) != SIZE:
            hint = "" if self._rows else f"; the code is only for a whole {SIZE}x{SIZE} board"
            raise Unreadable(f"a row has {SIZE} points, and this one has {len(chars)}{hint}")
        return [self._meanings[char] for char in chars]

    def _points_of(self, squeezed: str) -> str:
        """A row without its numbers and borders."""
        border = f"[{re.escape(self._borders)}]"
        if framed := re.fullmatch(f"[0-9]{{0,2}}{border}(.*){border}[0-9]{{0,2}}", squeezed):
            return framed[1]
        labels = "".join(digit for digit in "0123456789" if digit not in self._meanings)
        return squeezed.strip(labels + self._borders)

    def _legend(self) -> str:
        symbols = self._symbols
        return (
            f"black is {symbols.black}, white {symbols.white},"
            f" empty {symbols.empty} or {symbols.handicap}, and the border {symbols.border}"
        )

    def _no_board(self) -> str:
        return (
            f"found no rows of points, where {self._legend()}; "
            "only diagrams are read, and no game record such as SGF"
        )

    def _too_few_rows(self) -> str:
        return f"the board ends after {len(self._rows)} of its {SIZE} rows"


def _read_move(name: str) -> Move:
    if name in _NAMED_MOVES:
        return _NAMED_MOVES[name]
    if parts := re.fullmatch("([a-z])([0-9]{1,2})", name):
        move = Move(COLUMNS.find(parts[1].upper()) + 1, int(parts[2]))
        if move.is_on_board:
            return move
    raise Unreadable(f"the last move is A1 to T19 (no I), pass or none, not {name[:20]!a}")


def _read_captures(line: str) -> tuple[int, int]:
    """Two counts, black's first unless the line names white first."""
    counts = re.findall("-?[0-9]+", line)
    if len(counts) != 2:
        raise Unreadable(f"expected the two counts of captures, as in {_CAPTURES_EXAMPLE!r}")
    if any(count.startswith("-") or len(count) > len(str(MAX_CAPTURES)) for count in counts):
        raise Unreadable(f"a count of captures is from 0 to {MAX_CAPTURES}")
    first, second = map(int, counts)
    named = re.search(r"\b(b|black|w|white)(?![a-z])", line.lower())
    return (second, first) if named and named[1].startswith("w") else (first, second)
