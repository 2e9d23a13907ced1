"""What the operator can do. Each operation returns the text to print."""

import logging
from collections.abc import Iterable
from datetime import UTC, datetime

from door.bans import BANNED, read_ban
from door.credentials import new_code
from door.errors import Refused
from door.hub import Hub
from door.news import News, Topic
from door.ssh.link import Link
from door.ssh.options import read_public_key
from door.store import accounts
from door.store.accounts import Account, Key
from door.tables import table
from engine.text import clean, counted

log = logging.getLogger(__name__)

BACKUP_FOLDER = "backups"
BACKUPS_KEPT = 14


class Operations:
    def __init__(self, hub: Hub, links: Iterable[Link] = ()) -> None:
        self._hub, self._links, self._roster = hub, links, hub.lobby.roster

    async def run(self, name: str, arguments: list[str]) -> str:
        if name.startswith("_") or name == "run" or not hasattr(self, name):
            raise Refused(f"this server has no operation {name!r}; restart it after an upgrade")
        text: str = await getattr(self, name)(*arguments)
        log.info("admin %s %s", name, arguments[0] if arguments else "")
        return text

    async def who(self) -> str:
        rows = ((line.label, line.tty, line.address, line.doing) for line in self._roster)
        return "\n".join(table(("NAME", "LINE", "ADDRESS", "DOING"), rows))

    async def announce(self, *words: str) -> str:
        news = News(Topic.ALERT, f"From the operator: {clean(' '.join(words), 300)}")
        for line in list(self._roster):
            line.tell(news)
        return f"Told {counted(len(self._roster), 'line')}."

    async def kick(self, target: str) -> str:
        lines = [
            line for line in self._roster if target.lower() in (line.tty, line.account.name.lower())
        ]
        if not lines:
            raise Refused(f"nobody is on as {target}")
        for line in lines:
            line.tell(News(Topic.DISMISSED, "The operator has disconnected you."))
        return f"Disconnected {counted(len(lines), 'line')}."

    async def ban(self, target: str) -> str:
        kind, value = read_ban(target)
        await self._set_ban(kind, value, True)
        bans = self._hub.accounts.bans
        for link in list(self._links):
            if bans.cover(link.caller) if link.caller else bans.cover_address(link.address):
                link.dismiss(BANNED)
        return f"Banned the {kind} {value}."

    async def unban(self, target: str) -> str:
        kind, value = read_ban(target)
        if (kind, value) not in await self._hub.store.read(accounts.bans):
            raise Refused(f"the {kind} {value} is not banned")
        await self._set_ban(kind, value, False)
        return f"Unbanned the {kind} {value}."

    async def bans(self) -> str:
        return "\n".join(table(("KIND", "BANNED"), await self._hub.store.read(accounts.bans)))

    async def reset_password(self, name: str) -> str:
        account, password = await self._registered(name), new_code(4)
        await self._hub.accounts.set_password(account, password)
        self._shut_out(account, "The operator has reset your password.")
        return f"The password of {account.name} is now: {password}"

    async def reset_key(self, name: str, public_key: str | None = None) -> str:
        account, date = await self._registered(name), self._hub.clock.date()
        key = Key(*read_public_key(public_key)) if public_key is not None else None
        await self._hub.store.write(accounts.replace_keys, account.id, key, date)
        self._shut_out(account, "The operator has reset your keys.")
        if key:
            account.removed_keys.discard(key.fingerprint)
            return f"The only key of {account.name} is now {key.fingerprint}."
        way_in = "" if account.has_password else " " + await self.reset_password(name)
        return f"{account.name} has no keys now.{way_in}"

    async def delete(self, name: str) -> str:
        account = await self._hub.accounts.named(name)
        await self._hub.delete_account(account)
        self._shut_out(account, "This account has been deleted.")
        return f"Deleted {account.name}. The name stays retired."

    async def backup(self) -> str:
        """Into the data folder, which is all that the service may write. Returns the path."""
        folder = self._hub.settings.data.resolve() / BACKUP_FOLDER
        path = folder / f"wardoor-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"
        folder.mkdir(0o700, exist_ok=True)
        await self._hub.matches.keeper.save()
        await self._hub.store.copy_to(path)
        for old in sorted(folder.glob("wardoor-*.db"))[:-BACKUPS_KEPT]:
            old.unlink()
        return str(path)

    async def _registered(self, name: str) -> Account:
        account = await self._hub.accounts.named(name)
        if account.is_guest:
            raise Refused(f"{account.name} is a guest")
        return account

    def _shut_out(self, account: Account, reason: str) -> None:
        """Whoever is in with the old credentials may be the reason for the change."""
        self._hub.accounts.revoke_links(account)
        for link in list(self._links):
            if link.caller and account in link.caller.accounts:
                link.dismiss(reason)

    async def _set_ban(self, kind: str, value: str, banned: bool) -> None:
        await self._hub.store.write(accounts.set_ban, kind, value, banned)
        self._hub.accounts.bans.replace(await self._hub.store.read(accounts.bans))
