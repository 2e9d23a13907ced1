"""Who is at the other end of a connection or a session, and what proved it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from door.model.accounts import Account, PublicKey
from door.model.bbses import is_from_bbs
from door.model.browsers import is_browser


class GrantedBy(Enum):
    KEY = auto()
    PASSWORD = auto()
    GUEST_CODE = auto()
    ANY_LOGIN = auto()  # every login has this one too, so that all can be revoked at once


@dataclass(eq=False)
class Grant:
    """The access that one credential gives. Its holders share it, so all see it revoked."""

    by: GrantedBy
    value: str | int  # a key's fingerprint, a code's hash, or else the account's id
    is_revoked: bool = False


@dataclass
class Caller:
    address: str  # an IP address, or else what a BBS's caller is known as
    user: str = "war"  # the SSH user name
    key: PublicKey | None = None  # proven by a signature, or by a browser's cookie
    account: Account | None = None
    grants: frozenset[Grant] = frozenset()  # to that account
    accounts: frozenset[Account] = frozenset()  # of every login so far, as a ban covers them all
    # A session's caller is a copy of its connection's, which follows the latest login on it.
    copied_from: "Caller | None" = None
    is_in_the_clear: bool = False  # over plain HTTP, where no password is asked for

    def become(self, account: Account, grants: Iterable[Grant]) -> None:
        self.account, self.grants = account, frozenset(grants)
        self.accounts |= {account}
        if self.copied_from:
            self.copied_from.become(account, self.grants)

    def exchange(self, old: Grant, new: Grant) -> None:
        if old in self.grants:
            self.grants = self.grants - {old} | {new}
            if self.copied_from:
                self.copied_from.exchange(old, new)

    @property
    def browser(self) -> PublicKey | None:
        return self.key if self.key and is_browser(self.key.fingerprint) else None

    @property
    def is_from_bbs(self) -> bool:
        return is_from_bbs(self.address)

    @property
    def is_revoked(self) -> bool:
        return any(grant.is_revoked for grant in self.grants)

    @property
    def fingerprints(self) -> set[str]:
        """Its own key's, and those behind a link code that it came by."""
        granting = {str(grant.value) for grant in self.grants if grant.by is GrantedBy.KEY}
        return granting | {self.key.fingerprint} if self.key else granting
