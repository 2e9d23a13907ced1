"""Text measured in a terminal's cells, where a character may take none, one or two."""

import textwrap
import unicodedata
from functools import lru_cache

import wcwidth


def cells(text: str) -> list[str]:
    """One string a cell. What takes several is all in its first; controls are dropped."""
    found: list[str] = []
    first = 0
    for char in text:
        # Character by character, as most terminals count.
        columns = wcwidth.wcwidth(char)
        if columns > 0:
            first = len(found)
            found += [char, ""] if columns == 2 else [char]
        elif columns == 0 and char != "\0":
            # A spacing mark takes a cell, but is only shaped if it is sent with its letter.
            if unicodedata.category(char) == "Mc":
                found.append("")
            if found:
                found[first] += char
    return found


def width(text: str) -> int:
    return len(text) if text.isascii() else len(cells(text))


def fit(text: str, columns: int) -> str:
    """Text cut or padded to exactly so many cells."""
    if text.isascii():
        return text[:columns].ljust(columns)
    kept = cut(cells(text), columns)
    return "".join(kept) + " " * (columns - len(kept))


def whole_words(text: str, columns: int) -> str:
    """As many of the text's first words as fit, which may be none."""
    while width(text) > columns:
        text = text.rpartition(" ")[0].rstrip(",:; ")
    return text


def shortened(text: str, columns: int) -> str:
    """With the cut marked. It falls between words, unless the first alone is too long."""
    if width(text) <= columns:
        return text
    return (whole_words(text, columns - 2) or fit(text, max(columns - 2, 0)).rstrip()) + ".."


def cut(chars: list[str], columns: int) -> list[str]:
    """The first so many cells, with blanks in place of what would be cut in two."""
    whole = columns
    while len(chars) > whole > 0 and not chars[whole]:
        whole -= 1
    return chars[:whole] + [" "] * (columns - whole)


def tail(text: str, columns: int) -> str:
    """As much of the text's end as fits."""
    return text[-columns:] if text.isascii() else "".join(cells(text)[-columns:])


@lru_cache(maxsize=1024)
def wrap(text: str, columns: int) -> tuple[str, ...]:
    if not text.isascii():
        # A filler for each second cell lets textwrap count cells.
        filled = "".join(char + "\0" if wcwidth.wcwidth(char) == 2 else char for char in text)
        return tuple(line.replace("\0", "") for line in textwrap.wrap(filled, columns - 1))
    if len(text) <= columns:
        return (text,)
    return tuple(textwrap.wrap(text, columns, break_on_hyphens=False))
