"""Kinds of object, and the strict reader of object files."""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Self

from engine.errors import Unreadable

MAX_KINDS = 25
UNLIMITED = 1000
FLAGS = "bfgitvwx"
_FIELDS = ("flags", "shown", "life", "view", "min", "max")
_MAX_DIGITS = 18


@dataclass(frozen=True, slots=True)
class Kind:
    char: str
    shown: str  # as the enemy sees it; a blank hides it
    life: int
    view: int
    min: int
    max: int
    blasts: bool
    fights: bool
    is_goal: bool
    moves: bool
    transparent: bool
    always_visible: bool
    is_wall: bool
    x_ray: bool

    @property
    def takes_orders(self) -> bool:
        return self.max == 1

    @property
    def role(self) -> str:
        """In a word of at most seven letters."""
        if self.is_goal:
            return "goal"
        if self.fights and not self.moves:
            return "turret"
        if self.is_wall:
            return "sentry" if self.view else "window" if self.transparent else "wall"
        if self.blasts:
            return "sapper" if self.fights else "blaster"
        if self.fights and not self.x_ray:
            return "fighter"
        if self.moves:
            return "scout" if self.x_ray else "unarmed"
        return "post"

    @property
    def flags(self) -> str:
        held = (
            *(self.blasts, self.fights, self.is_goal, not (self.moves or self.is_wall)),
            *(self.transparent, self.always_visible, self.is_wall, self.x_ray),
        )
        return "".join(flag for flag, has in zip(FLAGS, held, strict=True) if has) or "-"

    def __hash__(self) -> int:
        return ord(self.char) + self.life + self.view  # far quicker than hashing every field

    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(frozen=True)
class Army:
    """An object file. Two armies are equal when their kinds are, whatever their comments."""

    kinds: tuple[Kind, ...]
    text: str = field(compare=False, repr=False)
    _named: dict[str, Kind] = field(init=False, compare=False, repr=False, default_factory=dict)

    def __post_init__(self) -> None:
        self._named.update({kind.char.lower(): kind for kind in self.kinds})
        self._named.update({kind.char: kind for kind in self.kinds})

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.kinds)

    def find(self, char: str) -> Kind | None:
        """The kind that a player means: an unused lower-case letter stands for its capital."""
        return self._named.get(char)

    def __getitem__(self, char: str) -> Kind:
        return self._named[char]

    def __deepcopy__(self, memo: object) -> Self:
        return self


@lru_cache(maxsize=32)  # so that all the matches of one army share it
def read_army(text: str) -> Army:
    """Read an object file exactly as the rules define it, or raise `Unreadable`."""
    kinds: dict[str, Kind] = {}
    for number, line in enumerate(text.split("\n"), 1):
        content = line.strip(" \t\r")
        if not content or content.startswith("#"):
            continue
        try:
            kind = _read_kind(content)
            if kind.char in kinds:
                raise Unreadable(f"the character {kind.char} is used twice")
            if len(kinds) == MAX_KINDS:
                raise Unreadable(f"an object file holds at most {MAX_KINDS} kinds")
        except Unreadable as error:
            raise Unreadable(f"line {number}: {error}") from None
        kinds[kind.char] = kind
    if not kinds:
        raise Unreadable("the object file defines no objects")
    return Army(tuple(kinds.values()), text)


def _read_kind(line: str) -> Kind:
    flags, shown, *numbers = _split_fields(line)
    if unknown := [flag for flag in flags if flag not in FLAGS and flags != "-"]:
        raise Unreadable(f"unknown flag {unknown[0]!a}; the flags are {FLAGS}, or - for none")
    if not re.fullmatch("[!-~]{1,2}", shown):
        raise Unreadable(f"shown must be one or two ASCII characters, not {shown[:20]!a}")
    if shown[0] == '"':
        raise Unreadable('" cannot stand for an object, as it begins the name of a setup')
    life, view, least, most = map(_read_number, _FIELDS[2:], numbers)
    if most < least:
        raise Unreadable(f"max {most} is below min {least}")
    is_wall, single = "w" in flags, most <= 1
    return Kind(
        char=shown[0],
        shown=shown[1:] or " ",
        life=life if is_wall else max(life, 1),
        view=view,
        min=least,
        max=most,
        blasts="b" in flags and single,
        fights="f" in flags and single,
        is_goal="g" in flags,
        moves=single and not is_wall and "i" not in flags,
        transparent="t" in flags,
        always_visible="v" in flags,
        is_wall=is_wall,
        x_ray="x" in flags,
    )


def _split_fields(line: str) -> list[str]:
    # `#` is an ordinary character until the shown field is past.
    words = re.split("[ \t]+", line, maxsplit=2)
    fields = words[:2] + re.findall("[^ \t]+", "".join(words[2:]).partition("#")[0][:500])
    if len(fields) < len(_FIELDS):
        raise Unreadable(f"{_FIELDS[len(fields)]} is missing; a line is: {' '.join(_FIELDS)}")
    if len(fields) > len(_FIELDS):
        raise Unreadable(f"extra text {fields[len(_FIELDS)][:20]!a}; a comment begins with #")
    return fields


def _read_number(name: str, word: str) -> int:
    if not re.fullmatch("[+-]?[0-9]+", word):
        raise Unreadable(f"{name} must be a whole number, not {word[:20]!a}")
    if len(word) > _MAX_DIGITS:
        raise Unreadable(f"{name} has more than {_MAX_DIGITS} digits")
    if int(word) < 0:
        raise Unreadable(f"{name} must not be negative")
    return int(word)
