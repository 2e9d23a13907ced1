"""Finding an opponent, the match itself, and watching others'."""

from door.commands.community import CommunityCommands
from door.commands.mail import MailCommands
from door.commands.screens import ScreenCommands
from door.features.feature import Feature
from door.matches.viewers import Participant
from door.model.spec import MatchKind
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
    def board(me: Visitor, participant: Participant) -> PlayScreen:
        return PlayScreen(me, participant, use.lobby, use.accounts)

    async def watch_player(me: Visitor, name: str) -> WatchScreen:
        return WatchScreen(me, await use.watching.player(name, me.account), use.watching)

    return Feature(
        screens={
            "lobby": lambda me: LobbyScreen(me, use.lobby),
            "quick": lambda me: QuickMatchScreen(me, use.lobby, use.accounts),
            "terms": lambda me: TermsScreen(me, use.library.files_of(me.account)),
            "news": lambda me: NewsScreen(me, use.lobby.mailbox),
            "watch": lambda me: WatchListScreen(me, use.watching),
            "watch player": watch_player,
            "resume": lambda me: me.go.resume(),
            "q": lambda me: me.window.quit(),
            MatchKind.DUEL: board,
            MatchKind.EVENT: board,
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
            ScreenCommands(use.library),
            MailCommands(use.lobby.mailbox, use.library),
            CommunityCommands(use.lobby.moderation),
        ],
        on_deletion=[use.matches.resign_all],
    )
