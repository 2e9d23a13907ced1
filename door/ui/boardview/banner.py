"""The end of a game, as it fills the panel. The board stays clear, to be looked at."""

import re
from collections.abc import Iterable
from itertools import groupby

from door.term.styles import Style
from door.term.widths import fit, width, wrap
from door.ui.toolkit.panel import BLANK, Row, line, row

_WORDS = {
    "won": """
##    ##  ####  ##   ##
##    ## ##  ## ###  ##
## ## ## ##  ## ## # ##
######## ##  ## ##  ###
 ##  ##   ####  ##   ##""",
    "lost": """
##     ####   ##### ######
##    ##  ## ##       ##
##    ##  ##  ####    ##
##    ##  ##     ##   ##
#####  ####  #####    ##""",
    "draw": """
#####  #####   ####  ##   ##
##  ## ##  ## ##  ## ##   ##
##  ## #####  ###### ## # ##
##  ## ## ##  ##  ## #######
#####  ##  ## ##  ##  ## ##""",
}
_STYLES = {"won": Style.WON, "lost": Style.LOST}
_SENTENCE_END = re.compile(r"(?<=[.!]) +")
_STARS = re.compile(r"(\*+) ")


def banner(
    result: str, headline: str, reason: str, awards: Iterable[str], columns: int, is_tall: bool
) -> list[Row]:
    """`result` is as `Outcome.of` has it. One that is not tall has no large word, and no gaps."""
    style = _STYLES.get(result, Style.DRAWN)
    top = band(headline, columns, style)
    if not is_tall:
        return top + _centred(" ".join(awards), columns, Style.BOLD) + _centred(reason, columns)
    rows = [BLANK, *_large(_WORDS[result], columns, style), BLANK] if result in _WORDS else []
    rows += [*top, BLANK]
    for sentence in (each for award in awards for each in _SENTENCE_END.split(award)):
        if stars := _STARS.match(sentence):
            rows.append(_stars(len(stars[1]), columns))
        rows += _centred(sentence[stars.end() if stars else 0 :], columns, Style.BOLD)
    return [*rows, *_centred(reason, columns), BLANK]


def band(headline: str, columns: int, style: Style = Style.DRAWN) -> list[Row]:
    margins = ((" " * ((columns - width(part)) // 2), part) for part in wrap(headline, columns))
    return [line(fit(margin + part, columns), style) for margin, part in margins]


def _centred(text: str, columns: int, style: Style = Style.PLAIN) -> list[Row]:
    parts = wrap(text, columns) if text else ()
    return [row(" " * ((columns - width(part)) // 2), (part, style)) for part in parts]


def _stars(number: int, columns: int) -> Row:
    margin = " " * ((columns - 4 * number + 1) // 2)
    return row(margin, *((" * ", Style.WON), (" ", Style.PLAIN)) * number)


def _large(word: str, columns: int, style: Style) -> list[Row]:
    lines = word.strip("\n").split("\n")
    margin = " " * ((columns - max(map(len, lines))) // 2)
    return [
        row(
            margin,
            *(
                (" " * len([*run]), style if char == "#" else Style.PLAIN)
                for char, run in groupby(text)
            ),
        )
        for text in lines
    ]
