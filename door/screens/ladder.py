"""The ladder, and each player's page."""

from door.screens.frame.keytable import Reaction, key
from door.screens.frame.pages import Chooser, TextPage
from door.screens.frame.prompts import Question
from door.store import ladder
from door.store.ladder import Standing
from door.tables import ladder_table, player_page

_LISTED = 100


class LadderScreen(Chooser[Standing]):
    title = "Ladder"
    about = (
        "A game is rated when two different registered people play it with the standard army for "
        "60 turns or more, at most three times a pair a day, and no program takes part. Results "
        "against the bots are counted apart, as won-lost-drawn."
    )
    when_empty = "No rated games yet. m shows your record against the bots."

    async def shown(self) -> None:
        standings = await self.hub.store.read(ladder.top, _LISTED)
        self.fill(standings, ladder_table(standings))

    @key("enter", help="the chosen player's page", crib="player's page")
    def open_chosen(self) -> Reaction:
        return self._open(self.chosen.name) if self.chosen else None

    @key("m", help="my page", crib="my page")
    def open_mine(self) -> Reaction:
        return self._open(self.visit.line.account.name)

    @key("f", help="find a player's page by name", crib="find")
    def ask_for_name(self) -> None:
        self.visit.ask(Question("Whose page?", self._open, limit=20))

    async def _open(self, name: str) -> None:
        player = await self.hub.accounts.named(name)
        standing = await self.hub.store.read(ladder.standing, player.id, player.name)
        self.visit.show(TextPage(self.visit, player.name, player_page(standing)))
