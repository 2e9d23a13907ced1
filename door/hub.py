"""Everything that all visitors share, put together, with the chores that keep it in order."""

from contextlib import suppress

from door.accounts import Accounts
from door.clock import Alarm, Clock, every
from door.errors import Refused
from door.lobby.lines import Line
from door.lobby.lobby import Lobby
from door.matches.archive import Archive
from door.matches.holds import WAIT_SECONDS
from door.matches.keeper import SAVE_SECONDS
from door.matches.registry import Matches
from door.matches.seat import CLAIM_AFTER
from door.metrics import Metrics
from door.news import News, Topic
from door.rates import Buckets
from door.rounds import Rounds
from door.settings import Address, Settings
from door.shelf import Shelf
from door.store import accounts, games
from door.store.accounts import Account
from door.store.database import Store, Unavailable
from door.tasks import Tasks

_CHORE_SECONDS = 60


class Hub:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self.settings, self.clock, self.limits = settings, clock, settings.limits
        self.address = Address()
        self.metrics = Metrics()
        self.bulk_bytes = 0  # of all the input, files and output held so far, for `tuning`
        self.tasks = Tasks()
        self.rounds = Rounds(clock)
        self.store = Store(settings.data)
        self.accounts = Accounts(self.store, clock, self.limits, self.metrics)
        self.matches = Matches(self.store, clock, settings, self.metrics, self.tasks)
        self.archive = Archive(self.store)
        self.lobby = Lobby(self.accounts, self.matches, clock, self.limits, self.metrics)
        self._commands = Buckets(clock, self.limits.commands, 60)
        self._address_commands = Buckets(clock, self.limits.address_commands, 60)
        self._alarms: list[Alarm] = []
        self._started = clock.date()
        self._is_downtime_forgiven = False
        gauge = self.metrics.gauge
        gauge("players", "Lines logged in", lambda: len(self.lobby.roster))
        gauge("matches", "Matches in memory", lambda: len(self.matches.live))
        gauge("write_queue", "Writes that wait for the database", lambda: self.store.queued_writes)
        gauge("unsaved_matches", "Matches with unsaved turns", lambda: self.matches.keeper.backlog)

    async def open(self) -> None:
        self.accounts.bans.replace(await self.store.read(accounts.bans))
        await self.matches.open()

    async def start_chores(self) -> None:
        with suppress(Unavailable):
            await self._beat()
        self._alarms = [
            every(self.clock, SAVE_SECONDS, self.matches.keeper.save_soon),
            every(self.clock, _CHORE_SECONDS, lambda: self.tasks.start(self._do_chores())),
        ]

    async def close(self) -> None:
        for alarm in self._alarms:
            alarm.cancel()
        await self.matches.close()
        await self.tasks.finish(seconds=2)
        self.accounts.passwords.close()
        self.store.close()

    def shelf(self, account: Account) -> Shelf:
        return Shelf(self.store, self.clock, self.address, account)

    def count_command(self, who: int | str) -> None:
        """`who` is an account, or the address of somebody without one."""
        allowances = self._commands if isinstance(who, int) else self._address_commands
        if not allowances[who].take():
            self.metrics.refused("commands")
            raise Refused("too many commands in a minute; wait a little")

    def dismiss(self, account: Account, reason: str) -> int:
        lines = self.lobby.roster.lines_of(account.id)
        for line in lines:
            line.tell(News(Topic.DISMISSED, reason))
        return len(lines)

    async def remove_key(self, account: Account, fingerprint: str, but: Line | None = None) -> None:
        """Whoever is in by that key is put out, and so is any link code that they fetched."""
        await self.store.write(accounts.remove_key, account.id, fingerprint)
        self.accounts.revoke_links(account)
        account.removed_keys.add(fingerprint)
        for line in self.lobby.roster.lines_of(account.id):
            if line is not but and line.key and line.key.fingerprint == fingerprint:
                line.tell(News(Topic.DISMISSED, "Your key has been removed from this account."))

    async def delete_account(self, account: Account) -> None:
        """Unfinished games are resigned, so that no opponent waits for a ghost."""
        await self.store.write(accounts.delete, account.id)
        self.accounts.revoke_links(account)
        account.is_deleted = True
        await self.matches.keeper.save()
        for game in await self.matches.unfinished(account.id):
            if (match := await self.matches.load(game.id)) and not match.outcome:
                match.resign(game.sides_of(account.id)[0])
        await self.matches.keeper.save()
        self.dismiss(account, f"The account {account.name} has been deleted.")

    async def _beat(self) -> None:
        if self._is_downtime_forgiven:
            await self.store.write(games.beat, self.clock.date())
        else:
            await self.store.write(
                games.forgive_downtime, self.clock.date(), WAIT_SECONDS, CLAIM_AFTER
            )
            self._is_downtime_forgiven = True

    async def _do_chores(self) -> None:
        self.metrics.log_refusals()
        await self._beat()
        await self.matches.expire_overdue()
        if (
            self.clock.date() - self._started > _CHORE_SECONDS * 10
        ):  # let guests find their way back
            present = self.accounts.in_use()
            await self.store.write(
                accounts.forget_guests, self.clock.date() - WAIT_SECONDS, present
            )
