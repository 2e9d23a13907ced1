"""Offering a password, once, to a player who would lose something with their only key."""

from collections.abc import AsyncIterator
from weakref import WeakSet

from door.accounts.credentials import Credentials
from door.base.errors import Refused
from door.matches.archive import Archive
from door.term.styles import Style
from door.ui.account.account import ask_for_new_password
from door.ui.visitor import Suggestion, Urgency, Visitor

_GAMES_LOOKED_AT = 30  # more than can be unfinished


class PasswordOffer:
    def __init__(self, credentials: Credentials, archive: Archive) -> None:
        self._credentials, self._archive = credentials, archive
        self._open_to: WeakSet[Visitor] = WeakSet()  # it stands until that visit ends

    async def make(self, me: Visitor) -> bool:
        """Says whether it is due. If so, the caller shows it."""
        if is_due := await self._is_due(me):
            self._offer(me)
        return is_due

    def _offer(self, me: Visitor) -> None:
        self._open_to.add(me)
        me.prefer(was_offered_password=True)

    async def _is_due(self, me: Visitor) -> bool:
        account = me.account
        if account.is_guest or account.has_password or account.preferences.was_offered_password:
            return False
        if me.client.session.caller.is_from_bbs or not await self._has_something_to_lose(me):
            return False
        keys = [key for key, _ in await self._credentials.keys(account)]
        return keys == [me.client.session.caller.key]

    async def suggestions(self, me: Visitor) -> AsyncIterator[Suggestion]:
        """It waits for a time when nothing unfinished could crowd it out of the lobby."""
        if await self._is_due(me) and not (
            await me.lobby.unfinished(me.client) or await me.work.stored_draft()
        ):
            self._offer(me)
        if me in self._open_to and not me.account.has_password:
            yield Suggestion(
                Urgency.NEWS, "Set a password, in case you lose your key", ("password",)
            )

    def ask(self, me: Visitor) -> None:
        async def set_password(password: str) -> None:
            await self._credentials.set_password(me.account, password, by=me.client.session)
            me.window.post(me.window.screen.shown)
            login = f" With no key, use: {me.address.ssh(user=me.account.name)}"
            me.window.say(f"Your password is set.{login if me.has_shell else ''}", Style.GOOD)

        if me.account.has_password or me not in self._open_to:
            raise Refused("Account, in the lobby, is where to set a password")
        ask_for_new_password(me.window, set_password)

    async def _has_something_to_lose(self, me: Visitor) -> bool:
        """Stars and ratings come with a finished game."""
        if await me.files.files():
            return True
        games = await self._archive.latest(me.account, _GAMES_LOOKED_AT)
        return any(game.finished for game in games)
