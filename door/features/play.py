"""Finding an opponent, the match itself, and watching others'."""

from collections.abc import AsyncIterator

from door.commands.community import CommunityCommands
from door.commands.mail import MailCommands
from door.commands.screens import ScreenCommands
from door.features.feature import Feature
from door.services import Services
from door.ui.lobby.lobby import LobbyScreen
from door.ui.lobby.menu import MoreScreen
from door.ui.lobby.news import NewsScreen
from door.ui.lobby.queue import QueueScreen
from door.ui.lobby.quick import QuickMatchScreen
from door.ui.lobby.terms import TermsScreen
from door.ui.playing.play import PlayScreen
from door.ui.playing.watch import WatchScreen
from door.ui.playing.watch_list import WatchListScreen
from door.ui.visitor import Link, Suggestion, Urgency, Visitor


def feature(use: Services) -> Feature:
    async def watch_player(me: Visitor, name: str) -> WatchScreen:
        return WatchScreen(me, await use.watching.player(name, me.account), use.watching)

    return Feature(
        screens={
            "lobby": LobbyScreen,
            "more": MoreScreen,
            "queue": QueueScreen,
            "quick": QuickMatchScreen,
            "terms": TermsScreen,
            "news": NewsScreen,
            "watch": lambda me: WatchListScreen(me, use.watching),
            "watch player": watch_player,
            "resume": lambda me, game=None: me.go.resume(game),
            "q": lambda me: me.window.quit(),
            "duel match": PlayScreen,
            "event match": PlayScreen,
        },
        links=[
            Link("quick", "Quick match", "a game now", key="1"),
            Link("more", "More", "watch, ladder, account...", key="0"),
            Link("terms", "Army and pace", "the terms of your challenges"),
            Link("watch", "Watch", "games in play, and the bots'"),
            Link("news", "News", "while you were away"),
            Link("resume"),
            Link("q"),
        ],
        commands=[
            ScreenCommands(use.logins),
            MailCommands(use.lobby.mailbox, use.library),
            CommunityCommands(use.lobby.moderation),
        ],
        suggestions=[_unfinished_and_news],
        on_deletion=[use.matches.resign_all],
    )


async def _unfinished_and_news(me: Visitor) -> AsyncIterator[Suggestion]:
    if games := await me.lobby.unfinished(me.client):
        other = games[0].sides[1 - games[0].sides_of(me.account.id)[0]].name
        text = f"Resume your {'raid on' if games[0].fort else 'game with'} {other}"
        yield Suggestion(Urgency.UNFINISHED, text, ("resume", games[0].id))
    elif await me.work.stored_draft():
        yield Suggestion(Urgency.UNFINISHED, "Resume the maze that you left", ("resume",))
    if new := [each for each in await me.lobby.mailbox.listing(me.account) if each.is_new]:
        yield Suggestion(Urgency.NEWS, f"News: {new[0]}", ("news",))
