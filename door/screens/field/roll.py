"""The rows of the panel beside the board: the object table, and both sides' statistics."""

from functools import lru_cache
from itertools import compress, count, zip_longest
from operator import attrgetter, is_not

from door.screens.frame.panel import BLANK, Row, Span, line
from door.term.styles import Style
from door.term.widths import fit
from engine.objects import Kind
from engine.orders import spell
from engine.view import Man, Stats, Tally

MEN_HEAD = line("OBJ LIFE VIEW FLAGS ORDERS", Style.DIM)
HALF = 15  # the width of each column, where two are needed
_PLAIN, _MINE, _HURT, _SELECTED = Style.PLAIN, Style.MINE, Style.HURT, Style.SELECTED
_KIND, _IN_ROW = attrgetter("kind"), attrgetter("life", "program")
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


def _style_of(man: Man, addressed: str) -> Style:
    if man.kind.char == addressed:
        return _SELECTED
    return _HURT if is_hurt(man.kind, man.life) else _MINE


class MenTable:
    """Keeps each man's row until his life, his program or his highlight changes."""

    def __init__(self, height: int, columns: int) -> None:
        self._height, self._columns = height, columns
        self._men: tuple[Man, ...] = ()
        self._addressed = ""
        self._rows: list[Row] = []
        self._standouts: dict[int, Style] = {}  # by row

    @property
    def rows(self) -> list[Row]:
        return two_columns(self._rows) if self._is_crowded else [MEN_HEAD, *self._rows]

    @property
    def marks(self) -> dict[int, Style]:
        """The cells of the men who stand out, with the style that their letters have here."""
        return {self._men[at].cell: style for at, style in self._standouts.items()}

    @property
    def _is_crowded(self) -> bool:
        return len(self._men) >= self._height

    def follow(self, men: tuple[Man, ...], addressed: str) -> bool:
        """Take the men as they now are, and say whether any row changed."""
        before, self._men = self._men, men
        was_addressed, self._addressed = self._addressed, addressed
        if [*map(_KIND, men)] != [*map(_KIND, before)]:
            self._rows, self._standouts = [BLANK] * len(men), {}
            for at in range(len(men)):
                self._renew(at)
            return True
        stirred = compress(count(), map(is_not, men, before))
        due = [at for at in stirred if _IN_ROW(men[at]) != _IN_ROW(before[at])]
        if addressed != was_addressed:
            relit = addressed, was_addressed
            due += [at for at, man in enumerate(men) if man.kind.char in relit]
        for at in due:
            self._renew(at)
        return bool(due)

    def _renew(self, at: int) -> None:
        man = self._men[at]
        style = self._standouts[at] = _style_of(man, self._addressed)
        if style is _MINE:
            del self._standouts[at]
        self._rows[at] = self._short_row(man, style) if self._is_crowded else self._row(man, style)

    def _row(self, man: Man, style: Style) -> Row:
        kind, _, life, program = man
        vitals, traits = _vitals(kind.shown, life), _traits(kind)
        orders, room = spell(program), self._columns - 1 - len(vitals[0]) - len(traits[0])
        if len(orders) > room:
            orders = orders[: room - 1] + ">"
        return (kind.char, style), vitals, traits, (orders, _PLAIN)

    def _short_row(self, man: Man, style: Style) -> Row:
        text = fit(f"{figure(man.life, 3)} {spell(man.program)}", HALF - 2) + " "
        return (man.kind.char, style), (text, _PLAIN)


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
