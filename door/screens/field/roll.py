"""The rows of the panel beside the board: the object table, and both sides' statistics."""

from functools import lru_cache
from itertools import zip_longest

from door.screens.frame.panel import BLANK, Row, line, row
from door.term.styles import Style
from door.term.widths import fit
from engine.objects import Kind
from engine.orders import Program, spell
from engine.view import Man, Stats, Tally, View

MEN_HEAD = line("OBJ LIFE VIEW FLAGS ORDERS", Style.DIM)
HALF = 15  # the width of each column, where two are needed


def figure(number: int, columns: int) -> str:
    """Right-aligned, with `+` where a custom army's number does not fit."""
    text = str(number)
    return text.rjust(columns) if len(text) <= columns else "9" * (columns - 1) + "+"


def is_hurt(kind: Kind, life: int) -> bool:
    return life * 2 <= kind.life and life < kind.life


def kind_columns(kind: Kind, life: int) -> str:
    return f" {kind.shown} {figure(life, 4)} {figure(kind.view, 4)} {kind.flags:5} "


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
        self._rows: dict[str, tuple[int, Program, bool, Row]] = {}
        self._is_crowded = False

    def rows(self, view: View, addressed: str) -> list[Row]:
        is_crowded = len(view.men) >= self._height
        if is_crowded != self._is_crowded:
            self._is_crowded, self._rows = is_crowded, {}
        rows = []
        for man in view.men:
            char = man.kind.char
            kept = self._rows.get(char)
            is_addressed = char == addressed
            if (
                not kept
                or kept[0] != man.life
                or kept[1] is not man.program
                or kept[2] != is_addressed
            ):
                kept = man.life, man.program, is_addressed, self._row(man, is_addressed)
                self._rows[char] = kept
            rows.append(kept[3])
        return two_columns(rows) if is_crowded else [MEN_HEAD, *rows]

    def _row(self, man: Man, is_addressed: bool) -> Row:
        letter, orders = _letter(man.kind, man.life, is_addressed), spell(man.program)
        if self._is_crowded:
            return letter, (fit(f"{figure(man.life, 3)} {orders}", HALF - 2) + " ", Style.PLAIN)
        text = kind_columns(man.kind, man.life) + orders
        if len(text) >= self._columns:
            text = text[: self._columns - 2] + ">"
        return letter, (text, Style.PLAIN)


def unordered_rows(kinds: tuple[Kind, ...]) -> list[Row]:
    """The walls, and the men that take no orders."""
    return [line(k.char + kind_columns(k, k.life)) for k in kinds if not k.takes_orders] + [BLANK]


def stats_rows(mine: Stats, theirs: Stats, heads: tuple[str, str]) -> list[Row]:
    return [
        line(f"MEN/LIFE  {heads[0][:8]:>8} {heads[1][:8]:>8}", Style.DIM),
        *map(_tally_row, Stats._fields, mine[:5], theirs[:5]),
        line(f"walls     {mine.walls:8} {theirs.walls:8}"),
    ]


@lru_cache(maxsize=4096)
def _tally_row(name: str, mine: Tally, theirs: Tally) -> Row:
    ours, others = (f"{each.number}/{figure(each.life, 5).strip()}" for each in (mine, theirs))
    return row(f"{name:9}{ours:>9}{others:>9}")
