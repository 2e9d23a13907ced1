"""Bytes from a terminal as keys, however the packets were cut.

A plain key is one character, `^` and a capital for a control key, or a word such as `enter`.
"""

import codecs
import re
from dataclasses import dataclass
from functools import cache

from blessed.keyboard import get_keyboard_codes, get_keyboard_sequences

from door.term.kinds import terminal
from door.term.mouse import Mouse, read_mouse

MAX_PASTE = 16_000
_MAX_SEQUENCE = 256
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"

# CSI (with the Linux console's and rxvt's forms, and a mouse that has left the window), SS3,
# and the strings in which terminals reply.
_SEQUENCE = re.compile(
    r"\x1b(?:\[(?:\[[A-E]|[0-9]+\$|<[-0-9;]*[Mm]|[0-?]*[ -/]*[@-Z\\-~])"
    r"|O[2-8]?[A-FHIMP-SXa-dj-y]"
    r"|(?:\][0-9]|P[0-9>!]|_G)[^\x07\x1b]*(?:\x07|\x1b\\))"
)
_UNFINISHED = re.compile(
    r"\x1b(?:\[\[|\[<[-0-9;]*|\[[0-?]*[ -/]*|O[2-8]|[]OP_]"
    r"|(?:\][0-9]|P[0-9>!]|_G)[^\x07\x1b]*\x1b?|)\Z"
)
_OLD_MOUSE = re.compile(r"\x1b\[M.{0,3}", re.DOTALL)
_MODIFIED = re.compile(r"\x1b(?:(?:\[1;[0-9]+|O[2-8])([A-DFH])|[O[]([a-d]))")
_UNDECODED = re.compile("[\udc80-\udcff]")
_CONTROLS = {
    **{chr(code): "^" + chr(code + 64) for code in range(1, 32)},
    **{"\r": "enter", "\n": "enter", "\t": "tab", "\x1b": "esc"},  # noqa: PIE800
    **dict.fromkeys("\x08\x7f", "backspace"),
}
_NAMED = ("up", "down", "left", "right", "home", "end", "pgup", "pgdown", "f1", "enter")


@dataclass(frozen=True)
class Paste:
    text: str


@dataclass(frozen=True)
class TextKey:
    """A key that means one thing in a line of text, and other keys everywhere else."""

    in_text: str  # empty if nothing
    elsewhere: tuple[str, ...]


Key = str | Paste | Mouse | TextKey

_WITH_ALT = {"b": "word-left", "f": "word-right", "d": "delete-word", "backspace": "^W"}


@cache
def _sequence_names() -> dict[str, str | TextKey]:
    codes = get_keyboard_codes()
    names = {
        sequence: codes.get(code, "").removeprefix("KEY_").lower()
        for sequence, code in get_keyboard_sequences(terminal("xterm")).items()
    }
    keypad = dict(zip("jklmnopqrstuvwxy", "*+,-./0123456789", strict=True))
    return {
        **{sequence: name for sequence, name in names.items() if name in _NAMED},
        **{"\x1bO" + final: char for final, char in keypad.items()},
        "\x1b[11~": "f1",
        "\x1b[[A": "f1",
        "\x1b[Z": "shift-tab",
        "\x1b[27u": "esc",  # which nothing can follow, so it needs no wait
        "\x1b[7~": "home",
        "\x1b[8~": "end",
        "\x1b[K": "end",  # this and the next two, from BBS terminals
        "\x1b[V": "pgup",
        "\x1b[U": "pgdown",
        "\x1b[3~": TextKey("delete", ("backspace",)),  # some terminals send it for Backspace
    }


def _key_of(sequence: str) -> Key | None:
    if modified := _MODIFIED.fullmatch(sequence):
        name = str(_sequence_names()["\x1b[" + (modified[1] or modified[2]).upper()])
        return TextKey(f"word-{name}", (name,)) if name in ("left", "right") else name
    return _sequence_names().get(sequence) or read_mouse(sequence)


class KeyReader:
    def __init__(self, has_mouse: bool = True) -> None:
        """An old mouse report has raw bytes, and begins as a function key does elsewhere."""
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="surrogateescape")
        self._has_mouse = has_mouse
        self._held = ""  # the start of an escape sequence
        self._paste: str | None = None
        self._after_return = False

    @property
    def patience(self) -> float | None:
        """How long to wait for more before `give_up`, if anything is unfinished."""
        if self._paste is not None or len(self._held) > 1:
            return 2.0
        return 0.3 if self._held else None

    def feed(self, data: bytes) -> list[Key]:
        text, self._held = self._held + self._decoder.decode(data), ""
        keys: list[Key] = []
        at = 0
        while at < len(text):
            if self._paste is not None:
                at = self._read_paste(text, at, keys)
            elif text[at] == "\x1b":
                at = self._read_escape(text, at, keys)
            else:
                self._read_char(text[at], keys)
                at += 1
        return keys

    def give_up(self) -> list[Key]:
        """Nothing more came: a lone Esc was a key, and so was Esc with one character."""
        held, paste, self._held, self._paste = self._held, self._paste, "", None
        if paste is not None:
            return [_paste_of(paste)]
        if len(held) == 2:
            return [TextKey("", ("esc", held[1]))]
        return ["esc"] if len(held) == 1 else []

    def _read_char(self, char: str, keys: list[Key]) -> None:
        is_half_of_enter = self._after_return and char == "\n"
        self._after_return = char == "\r"
        if not (
            is_half_of_enter or char == "\0" or "\x80" <= char < "\xa0" or _UNDECODED.match(char)
        ):
            keys.append(_CONTROLS.get(char, char))

    def _read_escape(self, text: str, at: int, keys: list[Key]) -> int:
        self._after_return = False
        if self._has_mouse and (found := _OLD_MOUSE.match(text, at)):
            if len(found[0]) < len("\x1b[Mbxy"):
                self._held = found[0]
            elif mouse := read_mouse(found[0]):
                keys.append(mouse)
            return found.end()
        if found := _SEQUENCE.match(text, at):
            if found[0] == _PASTE_START:
                self._paste = ""
            elif key := _key_of(found[0]):
                keys.append(key)
            return found.end()
        if _UNFINISHED.match(text, at):
            # An overlong one keeps its start, so that its end is still recognised.
            self._held = text[at : at + _MAX_SEQUENCE - 1] + text[at + _MAX_SEQUENCE - 1 :][-1:]
            return len(text)
        char = text[at + 1]
        if not (char.isprintable() or char in "\x08\x7f"):
            keys.append(TextKey("", ("esc",)))  # Alt with Enter or an arrow comes like this
            return at + 1
        name = _CONTROLS.get(char, char)
        keys.append(TextKey(_WITH_ALT.get(name.lower(), ""), ("esc", name)))
        return at + 2

    def _read_paste(self, text: str, at: int, keys: list[Key]) -> int:
        assert self._paste is not None
        end = text.find(_PASTE_END, at)
        if end >= 0:
            keys.append(_paste_of(self._paste + text[at:end]))
            self._paste = None
            return end + len(_PASTE_END)
        escape = text.rfind("\x1b", at)
        end = escape if escape >= 0 and _PASTE_END.startswith(text[escape:]) else len(text)
        self._paste, self._held = (self._paste + text[at:end])[:MAX_PASTE], text[end:]
        return len(text)


def _paste_of(text: str) -> Paste:
    return Paste(_UNDECODED.sub("", text[:MAX_PASTE]))
