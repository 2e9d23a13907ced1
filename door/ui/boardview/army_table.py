"""The panel in words: each man's role, life and doing, and both sides' strength."""

from functools import lru_cache

from door.term.painter import life_bar
from door.term.styles import Style
from door.term.widths import fit
from door.ui.boardview.table_of_1985 import figure, fitting_heads
from door.ui.toolkit.panel import Row, line, row
from engine.objects import Kind
from engine.tasks import MAX_TEXT, Activity, Doing
from engine.view import Stats, Tally

FALLEN = Doing("fallen")
_ROLE_COLUMNS = len("blaster ")
_LONGEST_TALLY = 9  # that leaves a gap before it
_LONGEST_WORD = len("fighting")  # of the short forms of doings
_SHORTEST_BAR, _LONGEST_BAR = 3, 10
_ACTIVITIES = {
    Activity.BUSY: Style.PLAIN,
    Activity.IDLE: Style.WARNING,
    Activity.STUCK: Style.ALERT,
}


@lru_cache(maxsize=2048)
def man_row(kind: Kind, life: int, doing: Doing, style: Style, columns: int) -> Row:
    """His life is a number on a bar. In too few columns the role goes first."""
    spare = columns - len("A  ") - MAX_TEXT
    role = f" {kind.role:{_ROLE_COLUMNS}}" if spare > _ROLE_COLUMNS + _SHORTEST_BAR else ""
    length = min(max(spare - _ROLE_COLUMNS if role else spare, _SHORTEST_BAR), _LONGEST_BAR)
    room = max(columns - len("A ") - len(role) - length, 0)
    words = doing.within(room if role else room - 1) if room > _LONGEST_WORD else ""
    if doing is FALLEN:
        return line(f"{kind.char}{role}{'':{length}} {words:{room}}", Style.DIM)
    bar = life_bar(life, kind.life, length)
    return row((kind.char, style), role, *bar, " ", (fit(words, room), _ACTIVITIES[doing.activity]))


def strength_rows(mine: Stats, theirs: Stats, heads: tuple[str, str], has_goal: bool) -> list[Row]:
    return [
        _strength_row("MEN/LIFE", *fitting_heads(heads), Style.DIM),
        _tally_row("fighters", mine.fight, theirs.fight),
        _tally_row("blasters", mine.blast, theirs.blast),
        _tally_row("goal", mine.goal, theirs.goal)
        if has_goal
        else _tally_row("all men", mine.total, theirs.total),
        _strength_row("walls", mine.walls, theirs.walls),
    ]


@lru_cache(maxsize=2048)
def _tally_row(name: str, mine: Tally, theirs: Tally) -> Row:
    def words(tally: Tally) -> str:
        life = f"{figure(tally.life, 4).strip()} hp"
        if name == "goal" and tally.number == 1:
            return life
        text = f"{figure(tally.number, 2).strip()}, {life}" if tally.number else "none"
        return text if len(text) <= _LONGEST_TALLY else text.replace(", ", "/").replace(" ", "")

    return _strength_row(name, words(mine), words(theirs))


@lru_cache(maxsize=2048)
def _strength_row(name: str, mine: object, theirs: object, style: Style = Style.PLAIN) -> Row:
    return row((f"{name:8}", Style.DIM), (f"{mine:>10}", style), (f"{theirs:>11}", style))
