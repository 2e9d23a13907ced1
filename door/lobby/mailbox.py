"""News that waits for a player: raids, records, who named them, and mazes on offer."""

from contextlib import suppress
from dataclasses import dataclass

from door.accounts.accounts import Accounts
from door.base.common import Common
from door.base.errors import Refused
from door.lobby.roster import Roster
from door.lobby.unsolicited import Unsolicited
from door.matches.quota import Quota
from door.model.accounts import Account
from door.model.mail import Mail, MailKind
from door.model.news import News, Topic
from door.store import mail
from door.store.database import Store, Unavailable
from engine.files.setupfile import Drawing


@dataclass(frozen=True)
class Mailbox:
    _store: Store
    _quota: Quota
    _accounts: Accounts
    _roster: Roster
    _unsolicited: Unsolicited
    _common: Common

    async def listing(self, viewer: Account) -> list[Mail]:
        """The newest first."""
        return await self._store.read(mail.listing, viewer.id)

    async def read(self, viewer: Account) -> list[Mail]:
        """The same, after which none of it is new."""
        found = await self.listing(viewer)
        if any(each.is_new for each in found):
            with suppress(Unavailable):
                await self._store.write(mail.mark_read, viewer.id, found[0].id)
        return found

    async def note_named(self, player: Account, by: Account) -> None:
        with suppress(Unavailable):
            await self._store.write(
                mail.add, player.id, MailKind.NAMED, by.id, self._common.clock.date()
            )

    async def give(self, giver: Account, drawing: Drawing, name: str) -> str:
        """Returns what to tell the giver, who does not learn whether they are ignored."""
        player, date = await self._accounts.named(name), self._common.clock.date()
        if player is giver:
            raise Refused("that maze is yours already")
        giver.check_not_muted(date)  # as a maze has a name, and can spell words
        self._unsolicited.count_request(giver, player)
        if await self._quota.add(giver, mail.offer, player.id, drawing, date):
            text = f'{giver.name} offers you the maze "{drawing.name}": see News in the lobby.'
            for client in self._roster.clients_of(player.id):
                client.tell(News(Topic.NOTICE, text, giver.name))
        return f'Offered {player.name} a copy of "{drawing.name}".'

    async def offered(self, viewer: Account, id: int) -> Drawing:
        return await self._store.read(mail.offered, viewer.id, id)

    async def answer(self, viewer: Account, id: int, takes: bool) -> str:
        write = self._quota.add if takes else self._quota.free
        name = await write(viewer, mail.answer, id, takes, self._common.clock.date())
        return f'"{name}" is now among your mazes.' if takes else f'Refused "{name}".'
