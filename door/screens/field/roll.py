"""The rows of the panel beside the board: the object table, and both sides' statistics."""

from functools import lru_cache
from itertools import zip_longest
from operator import attrgetter

from door.screens.frame.panel import BLANK, Row, Span, line
from door.term.styles import Style
from door.term.widths import fit
from engine.objects import Kind
from engine.orders import spell
from engine.view import Man, Stats, Tally, View

MEN_HEAD = line("OBJ LIFE VIEW FLAGS ORDERS", Style.DIM)
HALF = 15  # the width of each column, where two are needed
_PLAIN = Style.PLAIN
_KIND = attrgetter("kind")
_TALLY_NAMES = [(name.ljust(9), _PLAIN) for name in Stats._fields[:5]]


def figure(number: int, columns: int) -> str:
    """Right-aligned, with `+` where a custom army's number does not fit."""
    text = str(number)
    return text.rjust(columns) if len(text) <= columns else "9" * (columns - 1) + "+"


def is_hurt(kind: Kind, life: int) -> bool:
    return life * 2 <= kind.life and life < kind.life


def kind_columns(kind: Kind, life: int) -> str:
    return _vitals(kind.shown, life)[0] + _traits(kind)[0]


@lru_cache(maxsize=1024)
def _vitals(shown: str, life: int) -> Span:
    return f" {shown} {figure(life, 4)}", _PLAIN


@lru_cache(maxsize=256)
def _traits(kind: Kind) -> Span:
    return f" {figure(kind.view, 4)} {kind.flags:5} ", _PLAIN


def two_columns(entries: list[Row]) -> list[Row]:
    half = (len(entries) + 1) // 2
    return [
        left + right for left, right in zip_longest(entries[:half], entries[half:], fillvalue=())
    ]


def _letter(kind: Kind, life: int, is_addressed: bool) -> tuple[str, Style]:
    if is_addressed:
        return kind.char, Style.SELECTED
    return kind.char, Style.HURT if is_hurt(kind, life) else Style.MINE


class MenTable:
    """Keeps each man's row until his life, his program or his highlight changes."""

    def __init__(self, height: int, columns: int) -> None:
        self._height, self._columns = height, columns
        self._men: tuple[Man, ...] = ()
        self._addressed = ""
        self._rows: list[Row] = []

    def rows(self, view: View, addressed: str) -> list[Row]:
        men, rows = view.men, self._rows
        is_crowded = len(men) >= self._height
        row_of = self._short_row if is_crowded else self._row
        if [*map(_KIND, men)] != [*map(_KIND, self._men)]:
            rows[:] = [row_of(man, man.kind.char == addressed) for man in men]
        else:
            relit = (addressed, self._addressed) if addressed != self._addressed else ()
            for at, man in enumerate(men):
                was = self._men[at]
                is_changed = man is not was and (man.life, man.program) != (was.life, was.program)
                if is_changed or (relit and man.kind.char in relit):
                    rows[at] = row_of(man, man.kind.char == addressed)
        self._men, self._addressed = men, addressed
        return two_columns(rows) if is_crowded else [MEN_HEAD, *rows]

    def _row(self, man: Man, is_addressed: bool) -> Row:
        kind, _, life, program = man
        vitals, traits = _vitals(kind.shown, life), _traits(kind)
        orders, room = spell(program), self._columns - 1 - len(vitals[0]) - len(traits[0])
        if len(orders) > room:
            orders = orders[: room - 1] + ">"
        return _letter(kind, life, is_addressed), vitals, traits, (orders, _PLAIN)

    def _short_row(self, man: Man, is_addressed: bool) -> Row:
        text = fit(f"{figure(man.life, 3)} {spell(man.program)}", HALF - 2) + " "
        return _letter(man.kind, man.life, is_addressed), (text, _PLAIN)


def unordered_rows(kinds: tuple[Kind, ...]) -> list[Row]:
    """The walls, and the men that take no orders."""
    return [line(k.char + kind_columns(k, k.life)) for k in kinds if not k.takes_orders] + [BLANK]


def stats_rows(mine: Stats, theirs: Stats, heads: tuple[str, str]) -> list[Row]:
    tallies = zip(_TALLY_NAMES, map(_tally, mine[:5]), map(_tally, theirs[:5]), strict=True)
    return [_stats_head(heads), *tallies, _walls_row(mine.walls, theirs.walls)]


@lru_cache(maxsize=64)
def _stats_head(heads: tuple[str, str]) -> Row:
    return line(f"MEN/LIFE  {heads[0][:8]:>8} {heads[1][:8]:>8}", Style.DIM)


@lru_cache(maxsize=2048)
def _tally(tally: Tally) -> Span:
    return f"{tally.number}/{figure(tally.life, 5).strip()}".rjust(9), _PLAIN


@lru_cache(maxsize=1024)
def _walls_row(mine: int, theirs: int) -> Row:
    return line(f"walls     {mine:8} {theirs:8}")
