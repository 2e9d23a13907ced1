"""Finding an opponent, the match itself, and watching others'."""

from door.commands.community import CommunityCommands
from door.commands.mail import MailCommands
from door.commands.screens import ScreenCommands
from door.features.feature import Feature
from door.services import Services
from door.ui.lobby.lobby import LobbyScreen
from door.ui.lobby.news import NewsScreen
from door.ui.lobby.quick import QuickMatchScreen
from door.ui.lobby.terms import TermsScreen
from door.ui.playing.play import PlayScreen
from door.ui.playing.watch import WatchScreen
from door.ui.playing.watch_list import WatchListScreen
from door.ui.visitor import Link, Visitor


def feature(use: Services) -> Feature:
    async def watch_player(me: Visitor, name: str) -> WatchScreen:
        return WatchScreen(me, await use.watching.player(name, me.account), use.watching)

    return Feature(
        screens={
            "lobby": LobbyScreen,
            "quick": QuickMatchScreen,
            "terms": TermsScreen,
            "news": NewsScreen,
            "watch": lambda me: WatchListScreen(me, use.watching),
            "watch player": watch_player,
            "resume": lambda me: me.go.resume(),
            "q": lambda me: me.window.quit(),
            "duel match": PlayScreen,
            "event match": PlayScreen,
        },
        links=[
            Link("quick", "PLAY", "1", "Quick match"),
            Link("watch", "PLAY", "7", "Watch"),
            Link("news", "MINE", "!", "News"),
            Link("terms", "MINE", "4", "Army and pace"),
            Link("resume"),
            Link("q"),
        ],
        commands=[
            ScreenCommands(),
            MailCommands(use.lobby.mailbox, use.library),
            CommunityCommands(use.lobby.moderation),
        ],
        on_deletion=[use.matches.resign_all],
    )
