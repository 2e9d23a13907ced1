"""Makes each screen from the services that it needs, and goes to the right one when news comes."""

from collections.abc import Callable

from door.base.errors import Refused
from door.events.viewer import EventViewer
from door.matches.viewers import Participant
from door.model.news import News, Topic
from door.ui.account.account import AccountScreen
from door.ui.building.editor import EditorScreen
from door.ui.building.mazes import MazesScreen
from door.ui.editor_state import EditorState
from door.ui.events.event import EventScreen
from door.ui.events.listing import EventsScreen
from door.ui.forts.author import ask_to_publish, try_maze
from door.ui.forts.campaign import CampaignScreen
from door.ui.forts.daily import DailyScreen
from door.ui.forts.forts import FortsScreen
from door.ui.forts.raid import RaidScreen
from door.ui.learning.help import HelpScreen, ManualScreen
from door.ui.learning.tutorial import first_lesson
from door.ui.lobby.conversation import Conversation
from door.ui.lobby.lobby import LobbyScreen
from door.ui.lobby.news import NewsScreen
from door.ui.lobby.quick import QuickMatchScreen
from door.ui.lobby.terms import TermsScreen
from door.ui.newsfeed import NewsFeed
from door.ui.playing.play import PlayScreen
from door.ui.playing.watch import WatchScreen
from door.ui.playing.watch_list import WatchListScreen
from door.ui.results.games import GamesScreen
from door.ui.results.ladder import LadderScreen
from door.ui.results.replay import ReplayScreen
from door.ui.results.summary import SummaryScreen
from door.ui.services import Services
from door.ui.sidegames.menu import SIDE_GAMES
from door.ui.toolkit.screen import Guide, Screen
from door.ui.toolkit.visit import Visit
from door.ui.visitor import Errand, Navigation, Visitor
from engine.files.setupfile import Drawing


class Navigator(Guide, Navigation):
    def __init__(self, visit: Visit, services: Services) -> None:
        self._visit, self._services, self._lobby = visit, services, services.lobby
        client = self._client = services.lobby.enter(visit.session, self._receive)
        work, feed = (
            EditorState(services.drafts, client),
            NewsFeed(self._lobby.talk, client.account),
        )
        self.me = Visitor(visit, client, work, feed, self)
        self._conversation = Conversation(self.me, services.lobby, services.accounts)
        self._files = services.library.files_of(client.account)
        visit.guide = self

    def _menu_screen(self, word: str) -> Screen:
        me, use = self.me, self._services
        screens: dict[str, Callable[[], Screen]] = {
            "quick": lambda: QuickMatchScreen(me, use.lobby, use.accounts),
            "tutorial": lambda: first_lesson(me, use.unrecorded, use.accounts),
            "mazes": lambda: MazesScreen(me, self._files, use.lobby.mailbox, use.common.address),
            "terms": lambda: TermsScreen(me, self._files),
            "games": lambda: GamesScreen(me, use.lobby, use.archive),
            "ladder": lambda: LadderScreen(me, use.ladder, use.progress),
            "watch": lambda: WatchListScreen(me, use.watching),
            "account": lambda: AccountScreen(
                me, use.accounts, use.logins, use.credentials, use.common.address
            ),
            "forts": lambda: FortsScreen(me, use.raids, use.accounts, use.forts),
            "daily": lambda: DailyScreen(me, use.raids, use.accounts, use.progress),
            "campaign": lambda: CampaignScreen(me, use.raids, use.accounts, use.progress),
            "news": lambda: NewsScreen(me, use.lobby.mailbox),
            "events": lambda: EventsScreen(me, use.events, self._files, self._event_screen),
            "manual": lambda: ManualScreen(me.window),
        }
        return screens[word]()

    async def begin(self, errand: Errand | None) -> None:
        visit, me = self._visit, self.me
        visit.display.preferences = me.account.preferences
        visit.redraw()
        visit.set_screens()
        try:
            if errand:
                await me.work.open()
                await errand(me)
            else:
                visit.post(me.work.open)  # before any key, but the lobby need not wait
        finally:
            if not visit.is_over:
                if not visit.screens:
                    self.to_lobby()
                self._lobby.greet(me.client)
                if event := self._services.events.waiting_for(me.client):
                    me.client.tell(News(Topic.NOTICE, f"You are in {event}: type resume to go on."))

    def open(self, word: str) -> None:
        self._visit.show(self._menu_screen(word))

    def to_lobby(self) -> None:
        self.me.feed.items.clear()
        self._visit.set_screens(*self._home())

    def _home(self) -> list[Screen]:
        event = self._services.events.joined_by(self._client)
        return [LobbyScreen(self.me, self._lobby), *([self._event_screen(event)] if event else [])]

    def _event_screen(self, event: EventViewer) -> EventScreen:
        use = self._services
        return EventScreen(self.me, event, use.events, use.watching, use.common.address)

    async def join_event(self, name: str, code: str | None = None) -> None:
        await self._services.events.join(self._client, name, code)
        self.to_lobby()

    async def follow_event(self, name: str) -> None:
        screen = self._event_screen(await self._services.events.view(name, self.me.account))
        self._visit.show(screen)
        self._visit.post(screen.follow)

    def to_editor(self, alone: bool = False) -> None:
        visit, me = self._visit, self.me
        if alone:
            visit.show(self._editor())
        elif not (visit.screens and isinstance(visit.screen, EditorScreen)):
            me.feed.items.clear()
            visit.set_screens(*self._home(), self._editor())

    def _editor(self) -> EditorScreen:
        return EditorScreen(self.me, self._lobby, self._files, self._services.accounts)

    def _play_screen(self, participant: Participant) -> PlayScreen:
        needs = self.me, participant, self._lobby, self._services.accounts
        return (
            RaidScreen(*needs, self._services.raids)
            if participant.match.raid
            else PlayScreen(*needs)
        )

    def side_game(self, name: str, level: int) -> None:
        game = next(each for each in SIDE_GAMES if each.name == name)
        self._visit.show(game(self.me, self._services.scores, level))

    async def replay(self, game: int) -> None:
        playback = await self._services.archive.playback(game, self.me.account)
        self._visit.show(ReplayScreen(self._visit, playback, self.me.account))

    async def summary(self, game: int) -> None:
        async def replay_from(turn: int) -> None:
            await replay.play_up_to(turn)
            self._visit.show(replay)

        playback = await self._services.archive.playback(game, self.me.account)
        replay = ReplayScreen(self._visit, playback, self.me.account)
        self._visit.show(SummaryScreen(self._visit, await replay.story(), replay_from))

    async def share(self, game: int) -> str:
        return await self._services.archive.share(game, self.me.account, True)

    def try_maze(self, level: str | None) -> None:
        try_maze(self.me, self._services.unrecorded, level)

    def publish(self, drawing: Drawing) -> None:
        ask_to_publish(self.me, self._services.forts, drawing)

    async def watch(self, name: str) -> None:
        spectator = await self._services.watching.player(name, self.me.account)
        self._visit.show(WatchScreen(self.me, spectator, self._services.watching))

    async def name_opponent(self, answer: str) -> None:
        """`answer` is NAME or NAME TTY."""
        name, *rest = answer.split() or [""]
        if not name or len(rest) > 1:
            raise Refused("type a name, or a name and a line such as: ada tty2")
        client, lobby = self._client, self._lobby
        await lobby.name_opponent(client, name, rest[0] if rest else None, self.me.work.terms)
        if challenge := client.challenge:
            is_here = any(
                each.line != client.tty for each in lobby.roster.presence_of(challenge.target.id)
            )
            state = "is asked" if is_here else "is away, and will be asked on coming"
            if challenge.target is client.account and not is_here:
                state = "is you: log in once more, and that line will be asked"
            client.tell(News(Topic.NOTICE, f"{challenge.name} {state}. Build while you wait."))

    async def resume(self, game: int | None = None) -> None:
        """Back to an event or an unfinished match or, failing that, to the editor as it was."""
        if game is None and (event := self._services.events.waiting_for(self._client)):
            await self.join_event(event)
            return
        if await self._lobby.resume(self._client, game):
            return
        work = self.me.work
        draft = await work.stored_draft()
        if draft is None:
            raise Refused("you have no unfinished game")
        work.restore(draft)
        work.chosen = draft.terms
        self.to_editor()
        if draft.opponent:
            await self.name_opponent(draft.opponent)

    def banner(self) -> str:
        return self._conversation.banner()

    def talk(self) -> None:
        self._conversation.talk()

    def answer_challenge(self) -> None:
        self._conversation.answer_challenge()

    def help(self, screen: Screen) -> None:
        self._visit.show(HelpScreen(self._visit, screen))

    def screen_changed(self, screen: Screen) -> None:
        if self._client.pastime != screen.pastime:
            self._client.pastime = screen.pastime
            self._lobby.roster.changes.changed()

    def visit_ended(self, was_dropped: bool) -> None:
        if not was_dropped:
            self.me.work.forget_draft()
        self._lobby.leave(self._client, was_dropped)
        del self.me, self._conversation  # which hold this in turn

    def _receive(self, news: News) -> None:
        self._visit.post(lambda: self._hear(news))  # not now: its sender is in mid-step

    def _hear(self, news: News) -> None:
        visit, me = self._visit, self.me
        visit.screen.hear(news)
        if news.topic is Topic.SEATED and me.client.participant:
            me.work.put_away()
            me.feed.items.clear()
            visit.set_screens(self._play_screen(me.client.participant))
        elif news.topic in (Topic.UNSEATED, Topic.EVENT_GAME_OFF):
            self.to_lobby()
        elif news.topic is Topic.PAIRED and me.client.pairing and not visit.screen.keeps_attention:
            self.to_editor()
        me.feed.items.append((visit.clock.now(), news))
        if news.rings:
            visit.ring()
