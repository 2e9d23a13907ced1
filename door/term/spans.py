"""Text in one style, as one string: the style's number as a control character, then the text.

So a span compares and hashes at C speed, and spans that are joined can be told apart again.
"""

import re
from typing import NewType

from door.term.styles import Style
from door.term.widths import cells

Span = NewType("Span", str)

_MARKS = [chr(code) for code in (*range(0x20), *range(0x80, 0xA0))]
_STYLES = {_MARKS[style]: style for style in Style}
_SPAN = re.compile("([\0-\x1f\x80-\x9f])([^\0-\x1f\x80-\x9f]*)")


def span(text: str, style: Style = Style.PLAIN) -> Span:
    return Span(_MARKS[style] + (text if text.isprintable() else "".join(cells(text))))


def text_of(span: Span) -> str:
    return span[1:]


def parts_of(spans: str) -> list[tuple[str, Style]]:
    return [(text, _STYLES[mark]) for mark, text in _SPAN.findall(spans)]
