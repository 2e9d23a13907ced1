"""The one place that turns users' bytes into text, and users' text into something safe to show."""

import codecs
import unicodedata

from engine.errors import Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LOOKALIKES = {
    "\n": ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"),
    " ": "\xa0\u2002\u2003\u2007\u2009\u202f",
    '"': "\u201c\u201d\u201e\u201f\xab\xbb",
    "": "\ufeff\u200b\x0c\x1a",
}
# Mapped to an inverted question mark first, as `errors="replace"` is slow on a file full of them.
_UNDEFINED_IN_CP1252 = bytes.maketrans(b"\x81\x8d\x8f\x90\x9d", b"\xbf" * 5)
_BINARY = [chr(code) for code in (*range(0x07), *range(0x0E, 0x1A))]
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\u200c\u200d"  # format characters, but Persian and the Indic scripts need them
_MAX_MARKS = 4


def decode(data: bytes) -> str:
    """A text file as any editor or system saves it, with plain newlines, blanks and quotes."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.translate(_UNDEFINED_IN_CP1252).decode("cp1252")
    if any(char in text for char in _BINARY):  # far quicker than a pattern
        raise Unreadable("this is not a text file; save it as plain text")
    for plain, lookalikes in _LOOKALIKES.items():
        for lookalike in lookalikes:
            text = text.replace(lookalike, plain)
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for half, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if half.count(0) * 2 > len(half):
            return encoding
    return "utf-8"


def clean(text: str, limit: int) -> str:
    """One line of at most `limit` characters, with nothing that steers a terminal or a log."""
    kept, marks = [], 0
    for char in unicodedata.normalize("NFC", text[: 4 * limit]):
        category = unicodedata.category(char)
        marks = marks + 1 if category[0] == "M" or char in _JOINERS else 0
        if char.isspace():
            kept.append(" ")
        elif marks <= _MAX_MARKS and (category not in _UNSAFE or char in _JOINERS):
            kept.append(char)
    return "".join(kept).strip()[:limit].rstrip()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
