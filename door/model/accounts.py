"""A player, as the rest of the server knows one."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from door.base.errors import Refused
from engine.text import counted


class PublicKey(NamedTuple):
    fingerprint: str
    algorithm: str


@dataclass
class Preferences:
    colour: bool = True
    unicode: bool | None = None  # None goes by what the client says
    mouse: bool = True
    table_of_1985: bool = False
    army: str | None = None  # for challenges, with the pace and the orders; None until it is chosen
    pace: str = "classic"
    is_typed: bool = False
    fast_clock: bool = True  # whether it speeds up by itself against the computer
    raid_pace: str = "classic"
    knows_tutorial: bool = False
    has_quick_matched: bool = False
    was_offered_password: bool = False
    ignored: list[str] = field(default_factory=list)  # names, in lower case


@dataclass(eq=False)
class Account:
    id: int
    name: str
    is_guest: bool
    has_password: bool
    preferences: Preferences
    created: float
    return_code: str | None = None  # a guest's; the database holds only its hash
    muted_until: float = 0  # a date, which may be infinite

    def ignores(self, name: str) -> bool:
        return name.lower() in self.preferences.ignored

    def check_not_muted(self, date: float) -> None:
        if (left := self.muted_until - date) > 0:
            ending = (
                "" if math.isinf(left) else f", for {counted(math.ceil(left / 60), 'more minute')}"
            )
            raise Refused(f"the operator has muted you{ending}")
