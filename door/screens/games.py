"""My games: resume the unfinished, replay and share the rest."""

from door.errors import Refused
from door.screens.frame.keytable import Reaction, key
from door.screens.frame.pages import Chooser
from door.screens.opponents import resume
from door.screens.replay import open_replay
from door.store import history
from door.store.history import Summary
from door.tables import games_table

_LISTED = 100


class GamesScreen(Chooser[Summary]):
    title = "My games"
    about = (
        "A finished game is open to its two players, and to others once both share it. If you "
        "resigned or walked out you see only your own side, until your opponent shares it. "
        "The plain commands `record GAME` and `cast GAME` fetch one, and `games` lists older ones."
    )
    when_empty = "No games yet."

    async def shown(self) -> None:
        account = self.visit.line.account.id
        latest = await self.hub.store.read(history.latest, account, _LISTED)
        games = await self.hub.matches.unfinished(account) + [g for g in latest if g.finished]
        self.fill(games, games_table(games, account))

    @key("enter", help="replay it, or resume it", crib="replay or resume")
    def open(self) -> Reaction:
        if game := self.chosen:
            return (open_replay if game.finished else resume)(self.visit, game.id)
        return None

    @key("s", help="share it, or stop sharing", crib="share")
    async def share(self) -> None:
        game, account = self.chosen, self.visit.line.account
        if game is None:
            raise Refused("there is no game to share")
        shares = game.sides[game.sides_of(account.id)[0]].shares
        await self.hub.archive.share(game.id, account, not shares)
        await self.shown()
