"""The start of a visit: logging in if need be, and then the command's errand."""

from collections.abc import Awaitable
from typing import NoReturn

from door.accounts.accounts import Accounts
from door.accounts.logins import Logins
from door.base.common import Common
from door.base.errors import Refused
from door.library.drafts import Drafts
from door.lobby.lobby import Lobby
from door.sessions.connection import Session, SessionRequest
from door.ui.account.welcome import WelcomeScreen
from door.ui.learning.help import HelpScreen
from door.ui.navigator import Navigator, Routes
from door.ui.toolkit.frame_scheduler import FrameScheduler
from door.ui.toolkit.screen import Guide, Screen, Window
from door.ui.toolkit.visit import Visit
from door.ui.visitor import Errand


class Arrival:
    def __init__(
        self,
        common: Common,
        accounts: Accounts,
        logins: Logins,
        lobby: Lobby,
        drafts: Drafts,
        routes: Routes,
    ) -> None:
        self._common, self._accounts, self._logins = common, accounts, logins
        self._for_navigator = routes, lobby, drafts, accounts
        self._frames = FrameScheduler(common.clock)

    def start_visit(
        self, session: Session, request: SessionRequest, errand: Errand | None, code: str | None
    ) -> Visit:
        """`code` is a guest's, to come back with."""
        visit, caller = Visit(session, request, self._common, self._frames), session.caller
        visit.guide = _BeforeLogin(visit)

        def enter() -> Awaitable[None]:
            return Navigator(visit, *self._for_navigator).begin(errand)

        async def begin() -> None:
            if code:
                await self._logins.readmit_guest(caller, code)
            if caller.account:
                await enter()
            else:
                needs = self._accounts, self._logins, self._common.address
                visit.show(WelcomeScreen(visit, session, *needs, enter))

        visit.post(begin)
        visit.inbox.work()
        return visit


class _BeforeLogin(Guide):
    def __init__(self, window: Window) -> None:
        self._window = window

    def banner(self) -> str:
        return ""

    def talk(self) -> NoReturn:
        raise Refused("that needs a name, or a guest's pass")

    answer_challenge = talk

    def help(self, screen: Screen) -> None:
        self._window.show(HelpScreen(self._window, screen))

    def screen_changed(self, screen: Screen) -> None:
        """Nobody is on the roster yet."""

    def visit_ended(self, was_dropped: bool) -> None:
        """Nor is there anything to give up."""
