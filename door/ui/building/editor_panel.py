"""The panel beside the editor: the object table, and what the setup still needs."""

from door.term.styles import Style
from door.term.widths import fit
from door.ui.boardview.table_of_1985 import HALF, figure, kind_columns
from door.ui.tables import shown_max
from door.ui.toolkit.panel import BLANK, Row, in_columns, line, paragraph, row
from engine.objects import UNLIMITED, Kind
from engine.setups import Setup
from engine.survey import survey
from engine.text import counted

LETTER_STYLES = Style.SELECTED, Style.WARNING, Style.MINE


def editor_panel(
    setup: Setup, held: Kind, columns: int, height: int, is_of_1985: bool, when_complete: str
) -> list[Row]:
    verdict = _verdict(setup, columns, when_complete)
    kinds, room = setup.army.kinds, height - len(verdict) - 1
    if len(kinds) < room:
        head = "OBJ LIFE VIEW FLAGS HAVE MAX" if is_of_1985 else "OBJECT    LIFE VIEW   PLACED"
        figures = _figures_of_1985 if is_of_1985 else _figures
        table = [line(head, Style.DIM)]
        table += [row(_letter(setup, kind, held), figures(setup, kind)) for kind in kinds]
    else:
        across = (columns + 1) // HALF
        table = [line("OBJECT PLACED  " * across, Style.DIM)]
        table += in_columns([_narrow_row(setup, kind, held) for kind in kinds], across)
    return [*table, BLANK, *verdict] if len(table) <= room else table + verdict


def _letter(setup: Setup, kind: Kind, held: Kind) -> tuple[str, Style]:
    if kind is held:
        return kind.char, Style.SELECTED
    return kind.char, Style.WARNING if setup.count(kind) < kind.min else Style.MINE


def _figures(setup: Setup, kind: Kind) -> str:
    most = "" if kind.max >= UNLIMITED else f"/{kind.max}"
    placed = f"{setup.count(kind)}{most}"
    return f" {kind.role:8}{figure(kind.life, 4)} {figure(kind.view, 4)}{placed:>9}"


def _figures_of_1985(setup: Setup, kind: Kind) -> str:
    return fit(kind_columns(kind, kind.life), 19) + f"{setup.count(kind):4} {shown_max(kind):>3}"


def _narrow_row(setup: Setup, kind: Kind, held: Kind) -> Row:
    return row(_letter(setup, kind, held), fit(f" {kind.role:8}{setup.count(kind):3}", HALF - 1))


def _verdict(setup: Setup, columns: int, when_complete: str) -> list[Row]:
    lacking = [(kind.char, kind.min - setup.count(kind)) for kind in setup.missing()]
    missing = " ".join(char if short == 1 else f"{char}({short})" for char, short in lacking)
    rows = paragraph(f"Missing: {missing}", columns, Style.WARNING)[:3]
    if not missing:
        rows = [line(when_complete, Style.GOOD)]
    if measured := survey(setup):
        rows.append(line(f"Walk to goal: {counted(measured.walk, 'step')}"))
        rows.append(line(f"A blaster breaches: {counted(measured.breaches, 'wall')}"))
    return rows
