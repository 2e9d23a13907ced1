"""A line is one logged-in terminal or program; challenges and pairings join lines."""

from collections.abc import Callable
from dataclasses import dataclass

from door.matches.match import Match
from door.matches.terms import Terms
from door.news import News, Topic
from door.store.accounts import Account, Key
from engine.setups import Setup


@dataclass(eq=False)
class Challenge:
    challenger: "Line"
    target: Account
    tty: str | None
    terms: Terms

    @property
    def name(self) -> str:
        return self.target.name

    def is_for(self, line: "Line") -> bool:
        return (
            line is not self.challenger
            and line.account is self.target
            and self.tty in (None, line.tty)
            and not line.account.ignores(self.challenger.account.name)
        )

    def __str__(self) -> str:
        return f"{self.challenger.label} challenges you: {self.terms}."


@dataclass(frozen=True)
class Pairing:
    """An opponent who has agreed to play, while both still set up."""

    name: str
    terms: Terms
    line: "Line | None" = None  # None for a bot


@dataclass(frozen=True)
class Place:
    match: Match
    side: int


@dataclass(eq=False)
class Line:
    tty: str
    account: Account
    address: str
    tell: Callable[[News], None]
    is_program: bool = False
    key: Key | None = None
    pastime: str = "in the lobby"  # what it does when it is not about to fight
    challenge: Challenge | None = None
    pairing: Pairing | None = None
    ready: Setup | None = None
    place: Place | None = None

    @property
    def label(self) -> str:
        return self.account.name + " [program]" * self.is_program

    @property
    def is_playing(self) -> bool:
        return self.place is not None and self.place.match.outcome is None

    @property
    def named(self) -> Challenge | Pairing | None:
        return self.pairing or self.challenge

    @property
    def doing(self) -> str:
        if self.place and self.is_playing:
            return f"playing {self.place.match.names[1 - self.place.side]}"
        if self.named:
            return f"{'setting up v' if self.pairing else 'waiting for'} {self.named.name}"
        return self.pastime

    def as_json(self) -> dict[str, object]:
        name, is_program = self.account.name, self.is_program
        return {"name": name, "line": self.tty, "doing": self.doing, "program": is_program}

    def unseat(self) -> None:
        self.place = None
        self.tell(News(Topic.UNSEATED, "Your game goes on from another connection."))
