"""The results of an event, or of one player in it."""

from door.base.errors import Refused
from door.events.events import Events
from door.model.events import EventResult
from door.ui.event_tables import results_table
from door.ui.toolkit.keytable import key
from door.ui.toolkit.pages import Chooser
from door.ui.visitor import Visitor


class ResultsScreen(Chooser[EventResult]):
    about = (
        "The latest first. A game can be replayed by its players, and by all once both share it."
    )
    when_empty = "No game has finished."
    pastime = "at an event"

    def __init__(self, me: Visitor, events: Events, event: str, player: str | None = None) -> None:
        super().__init__(me.window)
        self.title = f"{player} in {event}" if player else f"Games of {event}"
        self.me, self._events, self._event, self._player = me, events, event, player

    async def shown(self) -> None:
        results = await self._events.results(self._event, self._player)
        self.fill(results, results_table(results))

    @key("enter", help="replay it", crib="replay")
    async def replay(self) -> None:
        if self.chosen:
            if self.chosen.game is None:
                raise Refused("that game was forfeited before it began")
            await self.me.go.load("replay", self.chosen.game)
