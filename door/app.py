"""The features and the front ends, put together, and the chores that keep them in order."""

from contextlib import suppress
from functools import partial

from door.api.session import ApiSession
from door.base.address import Address
from door.base.clock import Alarm, Clock, every
from door.base.common import Common
from door.base.limits import Monitor
from door.commands.dispatch import Dispatcher
from door.commands.general import GeneralCommands
from door.commands.table import ShellCommand, commands_of
from door.features import (
    account,
    campaign,
    events,
    forts,
    friends,
    learning,
    mazes,
    play,
    results,
    side_games,
)
from door.matches.autosave import SAVE_SECONDS
from door.matches.pauses import WAIT_SECONDS
from door.services import Services
from door.settings import Settings
from door.store.database import Unavailable
from door.ui.arrival import Arrival
from door.ui.navigator import Routes
from engine.text import counted

_FEATURES = play, friends, learning, mazes, campaign, forts, events, results, account, side_games
_CHORE_SECONDS = 60
_GUESTS_RETURN_SECONDS = 600  # after a start, before any is forgotten


class App(Services):
    def __init__(
        self,
        settings: Settings,
        address: Address,
        monitor: Monitor,
        clock: Clock,
        link_clock: Clock,
    ) -> None:
        common = Common(clock, settings.limits, monitor, address)
        super().__init__(settings, common, link_clock)
        routes = Routes(
            common, self.accounts, self.lobby, self.library, self.drafts, {}, [], [], []
        )
        commands: dict[str, ShellCommand] = {}
        for feature in (each.feature(self) for each in _FEATURES):
            commands |= commands_of(*feature.commands)
            routes.screens.update(feature.screens)
            routes.links.extend(feature.links)
            routes.suggesters.extend(feature.suggestions)
            routes.over_lobby.extend(feature.over_lobby)
            self.matches.result_hooks += feature.on_result
            self.credentials.deletion_hooks.extend(feature.on_deletion)
            self.lobby.resume_hooks += feature.on_resume
        commands |= commands_of(GeneralCommands(commands))
        visit = Arrival(routes, self.logins).start_visit
        for_programs = self.lobby, self.events, self.raids, self.logins, self.sessions, self.library
        api = partial(ApiSession, *for_programs, common)
        self.dispatcher = Dispatcher(
            commands, self.sessions, self.bbses, self.library, address, visit, api
        )
        self._alarms: list[Alarm] = []
        self._started = clock.date()

    async def open(self) -> None:
        self.sessions.set_bans(await self.credentials.bans())
        await self.entry.open()
        await self.bbses.open()
        await self.matches.open()
        await self.events.open()
        await self.forts.open()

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

    @property
    def unsaved(self) -> str:
        counts = {"game": self.matches.autosave.backlog, "draft": self.drafts.backlog}
        counts["forfeit"] = self.events.backlog
        return " and ".join(counted(count, noun) for noun, count in counts.items() if count)

    async def halt_and_save(self) -> bool:
        """Says whether all that players have in hand is now stored."""
        await self.matches.halt_and_save()
        await self.drafts.save()
        await self.events.save()
        return not self.unsaved

    async def close(self) -> None:
        for alarm in self._alarms:
            alarm.cancel()
        self.events.close()
        self.forts.pars.close()
        self.sessions.close()
        await self.halt_and_save()
        await self.common.background.finish(seconds=2)
        self.passwords.close()
        self.store.close()

    async def _do_chores(self) -> None:
        await self.matches.note_running()
        await self.matches.expire_overdue()
        await self.lobby.moderation.remove_expired()
        if (date := self.common.clock.date()) - self._started > _GUESTS_RETURN_SECONDS:
            await self.accounts.forget_guests(before=date - WAIT_SECONDS)
        self.forts.pars.wake()
        await self.dailies.make_tomorrows()
