"""Setup files: finding the named pictures in one, and writing one.

A picture is kept as it was drawn. What its characters mean depends on the army in use.
"""

import re
from collections import Counter
from collections.abc import Container, Generator, Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from engine.board import COLS, HOME_ROWS
from engine.errors import NotAllowed, Unreadable
from engine.setups import BEYOND_EDGE, Flaw
from engine.text import clean

MAX_SETUPS = 1000
MAX_NAME = 60
NOT_A_MAZE = (
    "this is not a setup file: it needs a name in double quotes on a line of its own, "
    f"then a picture of up to {HOME_ROWS} rows"
)

# A shell archive puts X before every line, and a reply by mail puts >.
_NAME_LINE = re.compile(r'(X|>{0,20}+)([ \t]{0,200}+)"([^"\n]*+)(.*+)\n?')
_DATA_FIELD = re.compile(r'" ?[:,;=\t"]')  # what follows a quoted word in JSON, CSV and code
_UNFIT = re.compile("[^ !#-~]")  # a stored `"` could turn its row into a name line
_UNFIT_REASON = 'an object is a printable ASCII character other than "'
_UNNAMED = "unnamed"
_LONGEST_ROW = 4 * COLS
_MOST_EXTRA = 40  # rows below a picture that are counted
_TALLEST = HOME_ROWS + _MOST_EXTRA
_BOXES_AND_BLOCKS = re.compile("[\u2500-\u25a0]")
_CORRIDOR = re.compile(r" *+\|(?:[ |]|\w(?!\w))*+")  # upright walls, and letters that stand alone
_FEW_MARKS = 20  # too few for their commonest to mean much


class Drawing(NamedTuple):
    name: str
    picture: str  # exactly HOME_ROWS rows of printable ASCII, without trailing blanks


@dataclass
class Found:
    """A drawing, and what was left out or changed on the way."""

    drawing: Drawing
    rows: list[str]  # as the file has them
    notes: list[str] = field(default_factory=list)
    is_bare: bool = False  # with no name line, and so named after the file

    def flaws(self) -> list[Flaw]:
        flaws = []
        for number, row in enumerate(self.rows):
            for odd in _UNFIT.finditer(row, 0, COLS):
                flaws.append(Flaw(number, odd.start(), odd[0], _UNFIT_REASON))
            if beyond := row[COLS:].strip(" "):
                flaws.append(Flaw(number, row.index(beyond, COLS), beyond[:20], BEYOND_EDGE))
        return flaws


def write_setup_file(drawings: Iterable[Drawing]) -> str:
    return "".join(f'"{name}"\n{picture}\n' for name, picture in drawings)


def setup_name(text: str) -> str:
    """What is left of a typed name that a name line can hold."""
    return clean(re.sub('["\u201c-\u201f\xab\xbb]', "'", text.replace("\u200b", "")), MAX_NAME)


def bare_name(file_name: str) -> str:
    """The name of a picture that has no name line."""
    return setup_name(re.sub(r"(?<=.)\.[A-Za-z]+$", "", file_name)) or _UNNAMED


def unused_name(name: str, taken: Container[str]) -> str:
    number, candidate = 1, name
    while candidate in taken:
        number += 1
        candidate = f"{_stem(name)}{number}"
    return candidate


def is_renamed(candidate: str, name: str) -> bool:
    """Whether `unused_name` could have made `candidate` of `name`."""
    return candidate.startswith(_stem(name)) and candidate.removeprefix(_stem(name)).isdigit()


def _stem(name: str) -> str:
    return f"{name[: MAX_NAME - 5]}-"


def read_setup_file(text: str, file_name: str, known: str) -> Generator[None, None, list[Found]]:
    """Find the drawings in decoded text, yielding between them so that other work can go on.

    `known` holds the characters of the armies at hand, which help to tell a maze from prose.
    """
    names = yield from _name_lines(text)
    if not names:
        return [_read_bare_picture(text, file_name, known)]
    found = []
    for name, end in zip(names, [*(name.start() for name in names[1:]), len(text)], strict=True):
        yield
        found.append(_read_named_picture(name, text[name.end() : end], known))
    drawings = [each.drawing for each in found]
    # An export is always taken back, however odd the army that it was drawn for.
    if write_setup_file(drawings) != text and not _look_like_setups(names, drawings, known):
        raise Unreadable(NOT_A_MAZE)
    yield from _rename_repeats(found)
    return found


def _name_lines(text: str) -> Generator[None, None, list[re.Match[str]]]:
    names, line_end = [], 0
    while (quote := text.find('"', line_end)) >= 0:
        yield
        if name := _NAME_LINE.match(text, text.rfind("\n", 0, quote) + 1):
            names.append(name)
        if len(names) > MAX_SETUPS:
            raise NotAllowed(f"the file has more than {MAX_SETUPS:,} setups")
        line_end = text.find("\n", quote) + 1 or len(text)
    return names


def _read_named_picture(name_line: re.Match[str], body: str, known: str) -> Found:
    marker, indent, name = name_line[1], name_line[2], name_line[3]
    rows = []
    for line in body.split("\n", HOME_ROWS + 1)[: HOME_ROWS + 1]:
        if line.strip() and not line.startswith(marker):
            break
        rows.append(line[len(marker) : len(marker + indent) + _LONGEST_ROW])
    rows = _unindent(rows, indent)
    found = _tidy(name, rows[:HOME_ROWS])
    if len(name.strip()) > MAX_NAME:
        found.notes.append(f"its name was cut to {MAX_NAME} characters")
    if len(rows) > HOME_ROWS and _is_drawn_row(rows[-1], known):
        beyond = body.split("\n", _TALLEST)[HOME_ROWS:_TALLEST]
        extra = sum(1 for _ in takewhile(lambda row: _is_drawn_row(row[:COLS], known), beyond))
        more = " or more" if extra == _MOST_EXTRA else ""
        found.notes.append(
            f"row {HOME_ROWS} and on: left out, as a picture has {HOME_ROWS} rows, "
            f"and this one has {HOME_ROWS + max(extra, 1)}{more}"
        )
    return found


def _unindent(rows: list[str], indent: str) -> list[str]:
    # Where the same indent was put before every row, tabs count from after it.
    if all(row.startswith(indent) for row in rows if row.strip()):
        return [row[len(indent) :].expandtabs() for row in rows]
    width = len(indent.expandtabs())
    return [row[min(width, _margin(row)) :] for row in map(str.expandtabs, rows)]


def _margin(row: str) -> int:
    return len(row) - len(row.lstrip(" "))


def _read_bare_picture(text: str, file_name: str, known: str) -> Found:
    if not text.strip():
        raise Unreadable("the file is empty")
    if text.strip().count("\n") >= HOME_ROWS:
        raise Unreadable(_too_large(text, known))
    rows = [row.rstrip() for row in text.rstrip().rsplit("\n", HOME_ROWS)[-HOME_ROWS:]]
    if max(map(len, rows)) > _LONGEST_ROW:
        raise Unreadable(_too_large(text, known))
    drawn = [row for row in rows if row.strip()]
    if len(drawn) > 2 and all(row.startswith("X") for row in drawn):
        rows = [row[1:] for row in rows]
    rows = [row.expandtabs().rstrip() for row in rows]
    ink = _UNFIT.sub("", "".join(rows)).replace(" ", "")
    is_stray_marks = len(ink) < _FEW_MARKS and not set(ink.upper()) & set(known)
    is_boxes = len(_BOXES_AND_BLOCKS.findall("".join(rows))) >= _FEW_MARKS
    if (is_stray_marks and not is_boxes) or not _looks_drawn("".join(rows), known):
        raise Unreadable(NOT_A_MAZE)
    # With no name line to show the indent, only a picture too wide for the board is moved.
    shift = max(0, min(max(map(len, rows)) - COLS, *(_margin(row) for row in rows if row)))
    found = _tidy(bare_name(file_name), [row[shift:] for row in rows])
    found.is_bare = True
    if shift:
        found.notes.append(f"moved left by {shift}, as it seems to be indented")
    return found


def _too_large(text: str, known: str) -> str:
    """Why text with no name line, and too large for a home, is refused."""
    rows = [row.rstrip()[:_LONGEST_ROW] for row in text.strip().split("\n", _TALLEST)[:_TALLEST]]
    drawn = [_is_drawn_row(row, known) for row in rows if row]
    if sum(drawn) < max(3, len(drawn) * 3 / 4) or not _looks_drawn("".join(rows), known):
        return NOT_A_MAZE
    if (height := text.strip().count("\n") + 1) <= HOME_ROWS:
        width = max(len(row.rstrip()) for row in text.split("\n") if row)
        return f"this picture is {width:,} columns wide, and a home has {COLS}"
    hint = "" if drawn[0] else "; if the first is its name, put that in double quotes"
    return f"this picture has {height:,} rows, and a home has {HOME_ROWS}{hint}"


def _tidy(name: str, rows: list[str]) -> Found:
    kept = [_UNFIT.sub(" ", row[:COLS]).rstrip() for row in rows]
    picture = "\n".join(kept + [""] * (HOME_ROWS - len(kept)))
    return Found(Drawing(setup_name(name) or _UNNAMED, picture), rows)


def _look_like_setups(names: list[re.Match[str]], drawings: list[Drawing], known: str) -> bool:
    """Data, code and stories have lines that begin with a quote too."""
    if sum(_DATA_FIELD.match(name[4].rstrip()) is not None for name in names) * 2 > len(names):
        return False
    if drawn := [picture for _, picture in drawings if not picture.isspace()]:
        return any(_looks_drawn(each, known) or _is_men_alone(each) for each in drawn[:20])
    return all(name[4].strip() == '"' for name in names)


def _is_men_alone(picture: str) -> bool:
    """Men of an army that is not at hand: no character twice, and no lower-case words."""
    ink = "".join(picture.split())
    return len(set(ink)) == len(ink) and not re.search("[a-z]{2}", picture)


def _is_drawn_row(row: str, known: str) -> bool:
    """One row may have only the posts between its walls, and some people draw those as letters."""
    marks = "".join(row.split())
    has_only_posts = len(marks) > 2 and len({*filter(str.isalnum, marks)}) == 1
    return _looks_drawn(row, known) or has_only_posts or bool(_CORRIDOR.fullmatch(row))


def _looks_drawn(picture: str, known: str) -> bool:
    """A maze is mostly one or two kinds of wall, or else a few men, each drawn once."""
    ink = Counter("".join(picture.split()))
    if not ink:
        return False
    walls = ink.most_common(1)[0][1] + ink["."]
    men = sum(char in known or char.upper() in known for char in ink)
    if ink.total() < _FEW_MARKS:
        return men * 5 >= len(ink) * 4 or not any(char.isalnum() for char in ink)
    signs = sum(number for char, number in ink.items() if not char.isalnum())
    return max(walls, signs) * 2 >= ink.total() or men * 5 >= ink.total() * 4


def _rename_repeats(found: list[Found]) -> Generator[None, None, None]:
    taken = {each.drawing.name for each in found}
    seen = set()
    for each in found:
        name = each.drawing.name
        if name in seen:
            yield
            each.drawing = each.drawing._replace(name=unused_name(name, taken))
            each.notes.append(f'renamed, as an earlier setup in the file is called "{name}"')
            taken.add(each.drawing.name)
        seen.add(name)
