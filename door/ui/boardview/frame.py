"""The lines round a board, which also show where each home ends."""

from door.term.canvas import Canvas
from door.term.styles import Style
from door.term.tiles import Area
from door.term.widths import width
from door.ui.toolkit.panel import Panel, row
from engine.board import COLS, HOME_ROWS, ROWS

_IN_ASCII = str.maketrans("┌┐└┘├┤│─", "++++++|-")


def draw_frame(canvas: Canvas, area: Area, height: int, labels: tuple[str, str] | None) -> None:
    """So many rows of it. Given a label for each end, it is closed too, if there is room."""
    if not canvas.has_borders:
        return

    def lines(text: str) -> str:
        is_fine = canvas.medium.has_symbols and area.cell_width > 1
        return text if is_fine else text.translate(_IN_ASCII)

    left, inside = area.left - 1, COLS * area.cell_width
    fronts = [HOME_ROWS * area.cell_height - 1]
    if area.is_in_play:
        fronts.append((ROWS - HOME_ROWS) * area.cell_height)
    for at in range(height):
        borders = lines("├┤" if at in fronts else "││")
        canvas.put(area.top + at, left, borders[0], Style.DIM)
        canvas.put(area.top + at, area.left + inside, borders[1], Style.DIM)
    if labels and area.top:
        ends = (area.top - 1, "┌┐", Style.MINE), (area.top + height, "└┘", Style.ALERT)
        for label, (top, corners, style) in zip(labels, ends, strict=True):
            words = f" {label} " if label else ""
            before, after = corners[0] + "─", "─" * (inside - 1 - width(words)) + corners[1]
            spans = row((lines(before), Style.DIM), (words, style), (lines(after), Style.DIM))
            Panel(canvas, top, left, 1, inside + 2, fenced=True).show([spans])
