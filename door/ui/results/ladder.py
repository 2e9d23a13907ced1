"""The ladder, and each player's page."""

from door.forts.progress import Progress
from door.model.rankings import Standing
from door.model.spec import LADDERS, STANDARD_LADDER
from door.rankings.ladder import Ladder
from door.ui.fort_tables import achievement_lines
from door.ui.tables import ladder_table, player_page
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.pages import Chooser, TextPage
from door.ui.toolkit.prompts import Question
from door.ui.visitor import Visitor

_LISTED = 100


class LadderScreen(Chooser[Standing]):
    title = "Ladder"
    about = (
        "The standard army and the skirmish army each have a ladder. A game is rated when two "
        "different registered people play it for 60 turns or more, at most three times a pair a "
        "day, and no program takes part. Results against the bots are counted apart, as "
        "won-lost-drawn."
    )
    when_empty = "No rated games yet. m shows your record against the bots."

    def __init__(self, me: Visitor, ladder: Ladder, progress: Progress) -> None:
        super().__init__(me.window)
        self.me, self._ladder, self._progress = me, ladder, progress
        self._which = STANDARD_LADDER

    async def shown(self) -> None:
        standings = await self._ladder.top(_LISTED, self._which)
        self.title = f"Ladder of the {self._which} army"
        self.fill(standings, ladder_table(standings))

    @key("tab", "s", help="the other army's ladder", crib="standard or skirmish", label="Tab")
    def switch(self) -> Reaction:
        self._which, self.position = LADDERS[1 - LADDERS.index(self._which)], 0
        return self.shown()

    @key("enter", help="the chosen player's page", crib="player's page")
    def open_chosen(self) -> Reaction:
        return self._open(self.chosen.name) if self.chosen else None

    @key("m", help="my page", crib="my page")
    def open_mine(self) -> Reaction:
        return self._open(self.me.account.name)

    @key("f", help="find a player's page by name", crib="find")
    def ask_for_name(self) -> None:
        self.window.ask(Question("Whose page?", self._open, limit=20))

    async def _open(self, name: str) -> None:
        standings = await self._ladder.standings(name)
        lines = player_page(standings) + achievement_lines(await self._progress.achievements(name))
        self.window.show(TextPage(self.window, standings[self._which].name, lines))
