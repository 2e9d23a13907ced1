"""The panel as it was in 1985: the object table, and all of both sides' statistics."""

from collections.abc import Sequence
from functools import lru_cache

from door.term.styles import Style
from door.term.widths import fit
from door.ui.toolkit.panel import Row, in_columns, line, row
from engine.objects import Kind
from engine.orders import Program, spell
from engine.view import Man, Stats, Tally

HALF = 15  # the width of each column, where two are needed
_LONGEST_HEAD = 9
_HEAD = "OBJ LIFE VIEW FLAGS "


def figure(number: int, columns: int) -> str:
    """Right-aligned, with `+` where a custom army's number does not fit."""
    text = str(number)
    return text.rjust(columns) if len(text) <= columns else "9" * (columns - 1) + "+"


def kind_columns(kind: Kind, life: int) -> str:
    return f" {kind.shown} {figure(life, 4)} {figure(kind.view, 4)} {kind.flags:5} "


def object_rows(men: Sequence[Man], styles: Sequence[Style], columns: int, room: int) -> list[Row]:
    if len(men) >= room:
        return in_columns([*map(_short_row, men, styles)], -(-len(men) // room))
    return [line(_HEAD + "ORDERS", Style.DIM)] + [
        _row(man.kind, man.life, man.program, style, columns)
        for man, style in zip(men, styles, strict=True)
    ]


@lru_cache(maxsize=2048)
def _row(kind: Kind, life: int, program: Program, style: Style, columns: int) -> Row:
    orders, room = spell(program), columns - len(_HEAD)
    orders = orders if len(orders) <= room else orders[: room - 1] + ">"
    return row((kind.char, style), kind_columns(kind, life) + orders)


def _short_row(man: Man, style: Style) -> Row:
    figures = fit(f"{figure(man.life, 3)} {spell(man.program)}", HALF - 2)
    return row((man.kind.char, style), figures + " ")


def unordered_rows(kinds: tuple[Kind, ...]) -> list[Row]:
    """The walls, and the men that take no orders."""
    return [line(k.char + kind_columns(k, k.life)) for k in kinds if not k.takes_orders]


def fitting_heads(heads: tuple[str, str]) -> tuple[str, str]:
    """The sides' names, or if either is too long for its column, where their homes are."""
    return heads if max(map(len, heads)) <= _LONGEST_HEAD else ("TOP", "BOTTOM")


def stats_rows(mine: Stats, theirs: Stats, heads: tuple[str, str]) -> list[Row]:
    head = line("MEN/LIFE {:>9} {:>9}".format(*fitting_heads(heads)), Style.DIM)
    return [head, *map(_stats_row, Stats._fields, mine, theirs)]


@lru_cache(maxsize=2048)
def _stats_row(name: str, *stats: Tally | int) -> Row:
    texts = (
        str(each) if isinstance(each, int) else f"{each.number}/{figure(each.life, 5).strip()}"
        for each in stats
    )
    return line("{:9}{:>9} {:>9}".format(name, *texts))
