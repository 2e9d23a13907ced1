"""An emulated screen as an image. It needs Pillow, and the DejaVu fonts (fonts-dejavu-core)."""

from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

CELL = (10, 19)
_FONTS = {False: "DejaVuSansMono.ttf", True: "DejaVuSansMono-Bold.ttf"}
_NAMES = ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white")
_PUTTY = (
    "000000 bb0000 00bb00 bbbb00 0000bb bb00bb 00bbbb bbbbbb "
    "555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff"
)
_PC = (
    "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa "
    "555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff"
)
_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # which terminals draw themselves, to fill the cell


class Theme(NamedTuple):
    ink: str
    paper: str
    sixteen: str = _PUTTY
    brightens_bold: bool = False


DARK, LIGHT = Theme("#d8d8d8", "#14161a"), Theme("#202020", "#ffffff")
PUTTY, PC = Theme("#bbbbbb", "#000000", _PUTTY, True), Theme("#aaaaaa", "#000000", _PC, True)


def photograph(seen, theme=DARK):
    rows, cols = len(seen.lines), seen.screen.columns
    image = Image.new("RGB", (CELL[0] * (cols + 2), CELL[1] * (rows + 1)), theme.paper)
    cursor = None if seen.screen.cursor.hidden else seen.cursor
    for row in range(rows):
        for col in range(cols):
            cell = _drawn(seen.screen.buffer[row][col], theme, (row, col) == cursor)
            image.paste(cell, (CELL[0] * (col + 1), CELL[1] * row + CELL[1] // 2))
    return image


@cache
def _drawn(cell, theme, has_cursor):
    ink = _colour(cell.fg, theme.ink, theme, cell.bold and theme.brightens_bold)
    paper = _colour(cell.bg, theme.paper, theme, False)
    if cell.reverse != has_cursor:
        ink, paper = paper, ink
    image, (width, height) = Image.new("RGB", CELL, paper), CELL
    pen = ImageDraw.Draw(image)
    if len(cell.data) == 1 and cell.data in _QUARTERS:
        for at in (at for at in range(4) if _QUARTERS.index(cell.data) >> at & 1):
            x, y = at % 2 * width // 2, at // 2 * height // 2
            pen.rectangle((x, y, x + width // 2 - 1, y + height // 2 - 1 + at // 2), ink)
    else:
        pen.text((0, 0), cell.data, ink, _font(cell.bold))
    if cell.underscore:
        pen.line((0, height - 2, width, height - 2), ink)
    return image


@cache
def _font(is_bold):
    return ImageFont.truetype(_FONTS[is_bold], 16)


def _colour(name, default, theme, is_brightened):
    if name == "default":
        return default
    for number, each in enumerate(_NAMES):
        if name.endswith(each):
            is_bright = is_brightened or name != each
            return "#" + theme.sixteen.split()[number + 8 if is_bright else number]
    return f"#{name}"
