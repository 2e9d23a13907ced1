"""Inviting a friend, and coming as one."""

from dataclasses import dataclass

from door.accounts.logins import Logins
from door.commands.screens import TERMS_FLAGS, choose_terms
from door.commands.table import Arguments, on_screen, required
from door.lobby.friends import Friends
from door.sessions.caller import Caller
from door.ui.visitor import Visitor


@dataclass(frozen=True)
class FriendCommands:
    friends: Friends
    logins: Logins

    @on_screen("friend", "a line or a link that brings a friend", *TERMS_FLAGS)
    async def friend(self, me: Visitor, arguments: Arguments) -> None:
        await choose_terms(me, arguments)
        await me.go.load("friend")

    async def _admit_guest(self, caller: Caller, arguments: Arguments) -> None:
        """A wrong code makes no account. Where there are no guests, the friend is asked a name."""
        if caller.account is None:
            self.friends.describe(arguments.code)
            if self.logins.entry.rules.admits_guests:
                await self.logins.admit_guest(caller)

    @on_screen("accept", "fight whoever sent me this code", required("CODE"), log_in=_admit_guest)
    async def accept(self, me: Visitor, arguments: Arguments) -> None:
        await me.go.load("accept", arguments.code)
