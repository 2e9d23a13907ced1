"""Telling a picture from keys, where a terminal does not mark what is pasted."""

import math
import re

from engine.editor import Editor
from engine.setups import Setup

_GAP_SECONDS = 0.1  # between keys that nobody typed one by one
_LONGEST_START = 600
_STRAY_CAPITAL = "[AC-GIMO-TV-X]"  # the others are keys
_STRAY_SIGN = r"[^\w\s.$^?-]|_"
_STRAY = re.compile(f"{_STRAY_CAPITAL}|{_STRAY_SIGN}")
_SIGN_NOT_PUT = re.compile(f"(?<!p)(?:{_STRAY_SIGN})")
_COMMAND = re.compile(r"[^\W_A-Z]")  # after a small letter or a digit, anything may be meant
# A name line, a title, or posts that are letters.
_OPENING = re.compile(rf'\s*(?:".|{_STRAY_CAPITAL}[a-z]|[A-Z][aei]|o--|o +o )')
_MANY_SIGNS = 8


def is_picture(text: str) -> bool:
    """Whether keys that came all at once are the start of one. Caps Lock alone is no sign of it."""
    head = _COMMAND.split(text, maxsplit=1)[0]
    strays = _STRAY.findall(head)
    if len(strays) >= 4 or (len(strays) >= 2 and not head.strip().isalpha()):
        return True
    is_row = bool(strays) and " " in head and "\n" in head
    has_rows = text.count("\n") >= 2 and len(_SIGN_NOT_PUT.findall(text)) >= _MANY_SIGNS
    return is_row or has_rows or _OPENING.match(text) is not None


class PasteWatch:
    """Some terminals paste a character at a time, so it looks back as well as ahead."""

    def __init__(self) -> None:
        self.text = ""  # of the latest keys, while they may be the start of a picture
        self.before: Setup | None = None  # as it was before the first of them
        self._until = -math.inf

    def sees_picture(self, char: str, ahead: str, editor: Editor, now: float) -> bool:
        """`char` is about to be pressed, and is empty for a key that no picture holds."""
        if now > self._until:
            self.text, self.before = "", editor.setup
        self.text = self.text[-_LONGEST_START:] + char
        is_seen = bool(char) and not editor.awaits_kind and is_picture(self.text + ahead)
        is_settled = is_seen or not char or editor.typed or _COMMAND.match(char)
        self._until = -math.inf if is_settled else now + _GAP_SECONDS
        return is_seen
