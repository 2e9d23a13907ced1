"""What the operator can do. Each operation returns the text to print."""

import logging
import re

from door.app import App
from door.base.errors import Refused
from door.host.backups import NIGHTLY, write_copy, write_kept_backup
from door.host.bbses import run_bbs
from door.host.community import CommunityOperations
from door.model.accounts import Account, PublicKey
from door.model.bbses import is_from_bbs
from door.model.news import News, Topic
from door.sessions.bans import check_fingerprint, read_ban
from door.ssh.options import read_public_key
from door.store import accounts
from door.store.backup_keys import KeyFiles
from door.ui.tables import table
from engine.errors import KeepsCase
from engine.text import clean, counted

log = logging.getLogger(__name__)


class Operations(CommunityOperations):
    def __init__(self, app: App, host_keys: KeyFiles | None = None) -> None:
        super().__init__(app)
        self._host_keys = host_keys or {}  # for backups
        self._credentials, self._roster = app.credentials, app.lobby.roster
        self._autosave, self._forts = app.matches.autosave, app.forts
        self._app = app

    async def run(self, name: str, arguments: list[str]) -> str:
        if name.startswith("_") or name == "run" or not hasattr(self, name):
            raise Refused(f"this server has no operation {name!r}; restart it after an upgrade")
        text: str = await getattr(self, name)(*arguments)
        is_code = name == "uninvite"
        log.info("admin %s %s", name, arguments[0] if arguments and not is_code else "")
        return text

    async def who(self) -> str:
        rows = (
            (client.label, client.tty, client.session.caller.address, client.doing)
            for client in self._roster
        )
        return "\n".join(table(("NAME", "LINE", "ADDRESS", "DOING"), rows))

    async def announce(self, *words: str) -> str:
        news = News(Topic.ALERT, f"From the operator: {clean(' '.join(words), 300)}")
        for client in list(self._roster):
            client.tell(news)
        return f"Told {counted(len(self._roster), 'line')}."

    async def kick(self, target: str) -> str:
        clients = [
            client
            for client in self._roster
            if target.lower() in (client.tty, client.account.name.lower())
        ]
        if not clients:
            raise Refused(f"nobody is on as {target}")
        if len({client.account.id for client in clients}) > 1:
            raise Refused(f"{target} is one player's name and another's line; see who")
        for client in clients:
            client.session.dismiss("The operator has disconnected you.")
        return f"Disconnected {counted(len(clients), 'line')}."

    async def ban(self, target: str) -> str:
        kind, value = read_ban(target)
        if (kind, value) in await self._credentials.bans():
            await end_events_of_banned(self._app, kind, value)
            return f"The {kind} {value} was banned already."
        whose = ""
        if kind == "name":
            await self._check_is_player(value)
        elif kind == "key":
            owner = await self._store.read(accounts.by_key, value)
            if not (owner or is_from_bbs(value)):
                check_fingerprint(value)
            tag = self._app.bbses.tag_of(value)
            other = f"the BBS {tag}, so all its callers are kept out" if tag else "no player"
            whose = f" It belongs to {owner.name if owner else other}."
        await self._credentials.set_ban(kind, value, True)
        await end_events_of_banned(self._app, kind, value)
        return f"Banned the {kind} {value}.{whose}"

    async def unban(self, target: str) -> str:
        kind, value = read_ban(target)
        if (kind, value) not in await self._credentials.bans():
            raise Refused(f"the {kind} {value} is not banned")
        await self._credentials.set_ban(kind, value, False)
        return f"Unbanned the {kind} {value}."

    async def bans(self) -> str:
        return "\n".join(table(("KIND", "BANNED"), await self._credentials.bans()))

    async def bbs(self, *words: str) -> str:
        return await run_bbs(self._app.bbses, words)

    async def reset_password(self, name: str) -> str:
        account = await self._registered(name)
        password = await self._credentials.reset_password(account)
        return f"The password of {account.name} is now: {password}"

    async def reset_key(self, name: str, public_key: str | None = None) -> str:
        account = await self._registered(name)
        key = PublicKey(*read_public_key(public_key)) if public_key is not None else None
        await self._credentials.reset_keys(account, key)
        if key:
            return f"The only key of {account.name} is now {key.fingerprint}."
        way_in = "" if account.has_password else " " + await self.reset_password(name)
        return f"{account.name} has no keys now.{way_in}"

    async def delete(self, name: str) -> str:
        account = await self._accounts.named(name)
        await self._credentials.delete(account)
        return f"Deleted {account.name}. The name stays retired."

    async def unpublish(self, fort: str) -> str:
        found = await self._forts.remove(fort)
        return f"Removed fort {found.id}, {found.name!r}."

    async def end_event(self, name: str) -> str:
        return f"Ended the event {await self._app.events.end_for_operator(name)}."

    async def backup(self) -> str:
        """Returns its path."""
        await self._autosave.save()
        return str(await write_kept_backup(self._store, self._host_keys))

    async def nightly_backup(self) -> str:
        await self._autosave.save()
        return str(await write_kept_backup(self._store, self._host_keys, NIGHTLY))

    async def copy(self) -> str:
        """A backup for the client to take away, which pushes out none of those that are kept."""
        await self._autosave.save()
        return str(await write_copy(self._store, self._host_keys))

    async def _check_is_player(self, name: str) -> None:
        if re.fullmatch(r"tty\d+", name) and not await self._accounts.by_name(name):
            on_it = next(
                (client.account.name for client in self._roster if client.tty == name), "nobody"
            )
            raise Refused(f"{name} is a line, with {on_it} on it; ban a name, a key or an address")
        await self._accounts.named(name)

    async def _registered(self, name: str) -> Account:
        account = await self._accounts.named(name)
        if account.is_guest:
            raise Refused(KeepsCase(f"{account.name} is a guest"))
        return account


async def end_events_of_banned(app: App, kind: str, value: str) -> None:
    """Not for an address, which players who have done nothing may share."""
    find = accounts.by_key if kind == "key" else accounts.by_name
    if kind != "address" and (player := await app.store.read(find, value)):
        await app.events.end_all_of(player)
