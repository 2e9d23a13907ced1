"""All that is settled about a match before its first turn."""

import secrets
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from door.model.terms import Terms

LADDERS = STANDARD_LADDER, SKIRMISH_LADDER = "standard", "skirmish"  # named after their armies
_SEED_BITS = 53  # all that JSON carries safely in every language


class MatchKind(StrEnum):
    DUEL = auto()
    RAID = auto()
    LESSON = auto()
    EXHIBITION = auto()
    EVENT = auto()


class Disclosure(StrEnum):
    """Who may see through the fog, and when. `matches/secrecy.py` gives each its meaning."""

    EARNED = auto()  # at the end, a player who did not walk out; others once both share
    WATCHED = auto()  # the same, but onlookers see the whole board while it is played
    PUBLIC = auto()  # everybody, from the start
    CLEARED = auto()  # the fort's author, and a raider who has destroyed its goal


@dataclass(frozen=True)
class Player:
    name: str
    account: int | None = None  # with one, the match waits whenever this player is away
    is_bot: bool = False  # if so, the name is its level, or that of the fort that it holds


@dataclass(frozen=True)
class Raid:
    """One side attacks, and must win within so many turns."""

    turns: int
    fort: int | None = None
    mission: str | None = None
    is_first: bool = False  # the raider's first attempt at the fort, and for a day's, on its day
    holder: int = 1  # the side
    day: int | None = None  # if the fort is a day's
    par: int | None = None  # the fort's, when the raid began


@dataclass(frozen=True)
class EventLink:
    """The event that a match belongs to."""

    name: str
    admits_programs: bool


def _new_seed() -> int:
    return secrets.randbits(_SEED_BITS)


@dataclass(frozen=True)
class MatchSpec:
    kind: MatchKind
    terms: Terms
    players: tuple[Player, ...]  # by side
    disclosure: Disclosure = Disclosure.EARNED
    ladder: str | None = None  # the one that it may count for
    seed: int = field(default_factory=_new_seed)
    bot_seed: int = field(default_factory=_new_seed)  # apart, as the dice are no bot's business
    event: EventLink | None = None
    raid: Raid | None = None
    host: int | None = None  # the account that an unrecorded match is for

    @classmethod
    def duel(
        cls,
        terms: Terms,
        players: tuple[Player, ...],
        disclosure: Disclosure = Disclosure.EARNED,
        event: EventLink | None = None,
    ) -> "MatchSpec":
        kind = MatchKind.EVENT if event else MatchKind.DUEL
        ladder = terms.army_label if terms.army_label in LADDERS else None
        return cls(kind, terms, players, disclosure, ladder, event=event)

    @property
    def has_bot(self) -> bool:
        return any(each.is_bot for each in self.players)

    @property
    def is_stored(self) -> bool:
        return any(each.account for each in self.players)

    @property
    def payers(self) -> list[int]:
        """The accounts that chose it, and are charged for its processor time."""
        return [self.host] if self.host else [each.account for each in self.players if each.account]

    def as_json(self) -> dict[str, Any]:
        """What neither the record nor the game's own row holds."""
        stored = {key: getattr(self, key) for key in ("kind", "disclosure", "ladder", "bot_seed")}
        stored |= {"is_typed": self.terms.is_typed, "raid": self.raid and asdict(self.raid)}
        return stored | {"event": self.event and asdict(self.event)}

    @classmethod
    def from_json(
        cls, stored: dict[str, Any], terms: Terms, players: tuple[Player, ...], seed: int
    ) -> "MatchSpec":
        kind, disclosure = MatchKind(stored["kind"]), Disclosure(stored["disclosure"])
        ladder, terms = stored["ladder"], replace(terms, is_typed=stored["is_typed"])
        raid = stored["raid"] and Raid(**stored["raid"])
        event = stored["event"] and EventLink(**stored["event"])
        seeds = seed, stored["bot_seed"]
        return cls(kind, terms, players, disclosure, ladder, *seeds, event=event, raid=raid)
