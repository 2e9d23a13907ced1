"""The events that are on, to come and past."""

from door.base.clock import Alarm
from door.base.errors import Refused
from door.events.events import Events
from door.events.plans import MAX_NAME, check_name
from door.ui.event_tables import events_table
from door.ui.events.planning import PlanningScreen
from door.ui.toolkit.keytable import key
from door.ui.toolkit.pages import Chooser
from door.ui.toolkit.prompts import Question
from door.ui.visitor import Visitor

_REFRESH_SECONDS = 5


class EventsScreen(Chooser[str]):
    title = "Events"
    about = (
        "An event pairs whoever is free, again and again, until its time is up. You can join "
        "late, sit out and come back. Any registered player can make one, and guests can play."
    )
    when_empty = "There has been no event yet. n makes one."
    opens_at_a_click = True

    def __init__(self, me: Visitor, events: Events) -> None:
        super().__init__(me.window)
        self.me, self._events = me, events
        self._alarm = Alarm(me.window.clock)

    async def shown(self) -> None:
        found, chosen = await self._events.listing(), self.chosen
        names = [each.name for each, _ in found]
        self.position = names.index(chosen) if chosen in names else self.position
        self.fill(names, events_table(found))
        if self.window.screen is self:
            self._alarm.set(_REFRESH_SECONDS, lambda: self.window.post(self.shown))

    def hidden(self) -> None:
        self._alarm.cancel()

    @key("enter", help="its standings and games; s there joins it", crib="open")
    async def open(self) -> None:
        if self.chosen:
            await self.me.go.load("event", self.chosen)

    @key("n", help="make an event", crib="new event")
    def ask_for_name(self) -> None:
        if self.me.account.is_guest:
            raise Refused("register first: type account in the lobby")
        self.window.ask(Question("The event's name:", self._plan, limit=MAX_NAME))

    async def _plan(self, name: str) -> None:
        check_name(name)
        await self._events.check_is_unused(name)
        self.window.show(PlanningScreen(self.me, self._events, name))
