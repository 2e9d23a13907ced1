"""Finished games, and the ladders."""

from door.commands.lists import ListCommands
from door.features.feature import Feature
from door.rankings.ladder import count_result
from door.services import Services
from door.ui.results.games import GamesScreen
from door.ui.results.ladder import LadderScreen
from door.ui.results.replay import ReplayScreen
from door.ui.results.summary import SummaryScreen
from door.ui.visitor import Link, Visitor


def feature(use: Services) -> Feature:
    async def replay(me: Visitor, game: int) -> ReplayScreen:
        return ReplayScreen(me.window, await use.archive.playback(game, me.account), me.account)

    async def summary(me: Visitor, game: int) -> SummaryScreen:
        async def replay_from(turn: int) -> None:
            await screen.play_up_to(turn)
            me.window.show(screen)

        screen = await replay(me, game)
        return SummaryScreen(me.window, await screen.story(), replay_from)

    async def share(me: Visitor, game: int) -> None:
        said = await use.archive.share(game, me.account, True)
        link = me.address.link("game", game) if await use.archive.is_public(game) else ""
        me.window.say(f"{said} {link}")

    return Feature(
        screens={
            "games": lambda me: GamesScreen(me, use.archive, use.matches.quota),
            "ladder": lambda me: LadderScreen(me, use.ladder, use.progress),
            "replay": replay,
            "summary": summary,
            "share": share,
        },
        links=[
            Link("games", "My games", "replay, share or resume them"),
            Link("ladder", "Ladder", "ratings, and your record"),
        ],
        commands=[
            ListCommands(use.lobby.roster, use.archive, use.ladder, use.scores, use.progress)
        ],
        on_result=[count_result],
    )
