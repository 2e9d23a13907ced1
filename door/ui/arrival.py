"""The start of a visit: logging in if need be, and then the command's errand."""

from door.accounts.logins import Logins
from door.sessions.connection import Session, SessionRequest
from door.ui.account.welcome import WelcomeScreen
from door.ui.navigator import BeforeLogin, Navigator, Routes
from door.ui.toolkit.frame_scheduler import FrameScheduler
from door.ui.toolkit.visit import Visit
from door.ui.visitor import Errand


class Arrival:
    def __init__(self, routes: Routes, logins: Logins) -> None:
        self._routes, self._logins = routes, logins
        self._frames = FrameScheduler(routes.common.clock)

    def start_visit(self, session: Session, request: SessionRequest, errand: Errand) -> Visit:
        routes, caller = self._routes, session.caller
        visit = Visit(session, request, routes.common, self._frames)
        visit.guide = BeforeLogin(visit)

        async def enter() -> None:
            await Navigator(visit, routes).begin(errand)

        async def begin() -> None:
            if errand.log_in:
                await errand.log_in(caller)
            if caller.account:
                await enter()
            else:
                needs = routes.accounts, self._logins, routes.common.address
                visit.show(WelcomeScreen(visit, session, *needs, enter))

        visit.post(begin)
        visit.inbox.work()
        return visit
