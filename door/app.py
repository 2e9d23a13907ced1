"""The services and the front ends, put together, and the chores that keep them in order."""

from contextlib import suppress
from functools import partial

from door.accounts.accounts import Accounts
from door.accounts.credentials import Credentials
from door.accounts.link_codes import LinkCodes
from door.accounts.logins import Logins
from door.accounts.passwords import Passwords
from door.accounts.rules_of_entry import RulesOfEntry
from door.api.session import ApiSession
from door.base.address import Address
from door.base.clock import Alarm, Clock, every
from door.base.common import Common
from door.base.limits import Monitor
from door.commands.account import AccountCommands
from door.commands.community import CommunityCommands
from door.commands.dispatch import Dispatcher
from door.commands.events import EventCommands
from door.commands.files import FileCommands
from door.commands.forts import FortCommands
from door.commands.general import GeneralCommands
from door.commands.lists import ListCommands
from door.commands.mail import MailCommands
from door.commands.mydata import MyData
from door.commands.screens import ScreenCommands, side_game_commands
from door.commands.storage import StorageCommands
from door.commands.table import ShellCommand, commands_of
from door.events.events import Events
from door.events.scoring import score_game
from door.forts.forts import Forts
from door.forts.progress import Progress
from door.forts.raids import Raids
from door.forts.results import count_raid
from door.library.drafts import Drafts
from door.library.library import Library
from door.lobby.lobby import Lobby
from door.lobby.watching import Watching
from door.matches.archive import Archive
from door.matches.autosave import SAVE_SECONDS
from door.matches.pauses import WAIT_SECONDS
from door.matches.registry import Matches
from door.matches.unrecorded import Unrecorded
from door.model.names import LATER_WORDS
from door.rankings.ladder import Ladder, count_result
from door.rankings.scores import Scores
from door.sessions.registry import Sessions
from door.settings import Settings
from door.store.database import Store, Unavailable
from door.ui.arrival import start_visit
from door.ui.services import Services
from door.ui.toolkit.frame_scheduler import FrameScheduler

_CHORE_SECONDS = 60
_GUESTS_RETURN_SECONDS = 600  # after a start, before any is forgotten


class App:
    """Wiring only. Nothing below this module is given it."""

    def __init__(
        self,
        settings: Settings,
        address: Address,
        monitor: Monitor,
        clock: Clock,
        link_clock: Clock,
    ) -> None:
        common = self.common = Common(clock, settings.limits, monitor, address)
        store = self.store = Store(settings.data)
        sessions = self.sessions = Sessions(common, link_clock)
        accounts = self.accounts = Accounts(store, common.background)
        hooks = count_result, count_raid, score_game
        matches = self.matches = Matches(store, common, settings.turn_seconds, hooks)
        self._passwords = Passwords()
        ways_in = sessions, self._passwords, LinkCodes(sessions, clock), common
        self.entry = RulesOfEntry(store, clock)
        self.logins = Logins(store, accounts, self.entry, *ways_in)
        self.lobby = Lobby(accounts, self.entry, matches, store, common)
        self.events = Events(store, self.lobby, matches, common)
        self.credentials = Credentials(store, *ways_in, [matches.resign_all, self.events.forget])
        self.forts, self.progress = Forts(store, common), Progress(store, accounts, clock)
        self.raids = Raids(store, self.forts, self.lobby, matches, common)
        self.archive, self.drafts = Archive(store), Drafts(store, common.background)
        self.library = Library(store, self.archive, common)
        self.ladder, self.scores = Ladder(store, accounts), Scores(store, clock, common.background)
        self.dispatcher = self._front_ends(Unrecorded(matches.context))
        self._alarms: list[Alarm] = []
        self._started = clock.date()

    def _front_ends(self, unrecorded: Unrecorded) -> Dispatcher:
        common, lobby, library, archive = self.common, self.lobby, self.library, self.archive
        commands: dict[str, ShellCommand] = {}
        commands |= commands_of(
            ListCommands(lobby.roster, archive, self.ladder, self.scores, self.progress),
            AccountCommands(self.logins, self.credentials),
            MyData(
                self.credentials,
                library,
                self.drafts,
                archive,
                self.ladder,
                self.scores,
                self.events,
                self.forts,
                self.progress,
                lobby.mailbox,
                lobby.moderation,
            ),
            FileCommands(library, archive),
            FortCommands(self.forts, self.raids, self.progress, library),
            EventCommands(self.events, library),
            MailCommands(lobby.mailbox, library),
            CommunityCommands(lobby.moderation),
            StorageCommands(self.matches.quota),
            GeneralCommands(commands),
            ScreenCommands(library),
        )
        commands |= side_game_commands()
        for_screens = Services(
            common=common,
            frames=FrameScheduler(common.clock),
            accounts=self.accounts,
            logins=self.logins,
            credentials=self.credentials,
            lobby=lobby,
            watching=Watching(self.accounts, lobby.roster, self.matches, unrecorded, common.clock),
            events=self.events,
            unrecorded=unrecorded,
            archive=archive,
            library=library,
            drafts=self.drafts,
            ladder=self.ladder,
            scores=self.scores,
            forts=self.forts,
            raids=self.raids,
            progress=self.progress,
        )
        visit = partial(start_visit, for_screens)
        api = partial(
            ApiSession, lobby, self.events, self.raids, self.logins, self.sessions, library, common
        )
        return Dispatcher(commands, self.sessions, library, common.address, visit, api)

    async def open(self) -> None:
        self.sessions.set_bans(await self.credentials.bans())
        await self.entry.open()
        await self.matches.open()
        await self.events.open()
        await self.forts.open()
        self.dispatcher.held_words.update(
            [w for w in LATER_WORDS if await self.lobby.means_player(w)]
        )

    async def start_chores(self) -> None:
        with suppress(Unavailable):
            await self.matches.note_running()
        self.events.start()
        clock, start = self.common.clock, self.common.background.start
        start(self.matches.quota.survey())
        self._alarms = [
            every(clock, SAVE_SECONDS, self.matches.autosave.save_soon),
            every(clock, SAVE_SECONDS, self.drafts.save_soon),
            every(clock, _CHORE_SECONDS, lambda: start(self._do_chores())),
        ]

    async def halt_and_save(self) -> bool:
        """Says whether all that players have in hand is now stored."""
        are_matches_saved = await self.matches.halt_and_save()
        await self.drafts.save()
        return are_matches_saved and not self.drafts.backlog

    async def close(self) -> None:
        for alarm in self._alarms:
            alarm.cancel()
        self.events.close()
        self.sessions.close()
        await self.halt_and_save()
        await self.common.background.finish(seconds=2)
        self._passwords.close()
        self.store.close()

    async def _do_chores(self) -> None:
        await self.matches.note_running()
        await self.matches.expire_overdue()
        await self.lobby.moderation.remove_expired()
        if (date := self.common.clock.date()) - self._started > _GUESTS_RETURN_SECONDS:
            await self.accounts.forget_guests(before=date - WAIT_SECONDS)
