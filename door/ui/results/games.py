"""My games: resume the unfinished; replay, share or forget the rest."""

from door.base.errors import Refused
from door.matches.archive import Archive
from door.matches.quota import Quota
from door.model.games import GameSummary
from door.ui.tables import games_table
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.pages import Chooser
from door.ui.toolkit.prompts import Confirmation
from door.ui.visitor import Visitor

_LISTED = 100


class GamesScreen(Chooser[GameSummary]):
    title = "My games"
    about = (
        "A finished game is open to its two players, and to others once both share it. If you "
        "walked out on a person you see only your own side, until they share it."
    )
    when_empty = "No games yet."

    def __init__(self, me: Visitor, archive: Archive, quota: Quota) -> None:
        super().__init__(me.window)
        if me.has_shell:
            self.about += " The plain commands `record GAME` and `cast GAME` fetch one, and `games`"
            self.about += " lists older ones."
        self.me, self._archive, self._quota = me, archive, quota

    async def shown(self) -> None:
        latest = await self._archive.latest(self.me.account, _LISTED)
        games = await self.me.lobby.unfinished(self.me.client) + [g for g in latest if g.finished]
        self.fill(games, games_table(games, self.me.account.id))

    @key("enter", help="replay it, or resume it", crib="replay or resume")
    def open(self) -> Reaction:
        if game := self.chosen:
            return (
                self.me.go.load("replay", game.id) if game.finished else self.me.go.resume(game.id)
            )
        return None

    @key("s", help="share it, or stop sharing", crib="share")
    async def share(self) -> None:
        game, account = self.chosen, self.me.account
        if game is None:
            raise Refused("there is no game to share")
        shares = game.sides[game.sides_of(account.id)[0]].shares
        said = await self._archive.share(game.id, account, not shares)
        await self.shown()
        link = self.me.address.link("game", game.id)
        self.window.say(f"{said} {link}" if await self._archive.is_public(game.id) else said)

    @key("d", help="forget it for good, to make room", crib="forget")
    def ask_to_forget(self) -> None:
        game = self.chosen
        if not (game and game.finished):
            raise Refused("only a finished game can be forgotten")
        question = f"Forget game {game.id} for good?"
        self.window.ask(Confirmation(question, lambda: self._forget(game.id)))

    async def _forget(self, game: int) -> None:
        await self._quota.forget(self.me.account, game, game)
        await self.shown()
        self.window.say(f"Forgot game {game}.")

    @key("i", help="its summary: life over time, and the moments that mattered", crib="summary")
    def summarise(self) -> Reaction:
        return self.me.go.load("summary", self.chosen.id) if self.chosen else None
