"""Wanting a match: with anybody, with whoever has a code, or with a player who is named."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from door.accounts.passwords import code_hash
from door.model.accounts import Account
from door.model.terms import Terms
from engine.setups import Setup

if TYPE_CHECKING:
    from door.lobby.client import Client


FRIEND = "your friend"  # as an opponent who has no name yet


class Seeking(NamedTuple):
    terms: Terms | None  # None takes anybody's


@dataclass(eq=False)
class FriendCode:
    code: str
    host: Account
    terms: Terms
    setup: Setup | None = None  # if the host is ready before anybody comes

    @cached_property
    def digest(self) -> str:
        return code_hash(self.code)


@dataclass(eq=False)
class Challenge:
    challenger: "Client"
    target: Account
    tty: str | None
    terms: Terms
    setup: Setup | None = None  # if the challenger is ready before there is an answer

    def is_for(self, client: "Client") -> bool:
        return (
            client is not self.challenger
            and client.account is self.target
            and self.tty in (None, client.tty)
            and not client.account.ignores(self.challenger.account.name)
        )

    def __str__(self) -> str:
        return f"{self.challenger.label} challenges you: {self.terms}."
