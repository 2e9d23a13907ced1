"""Opens the screens that the features list, and goes to the right one when news comes."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import chain
from typing import NamedTuple

from door.accounts.accounts import Accounts
from door.base.common import Common
from door.base.errors import Refused
from door.library.drafts import Drafts
from door.library.library import Library
from door.lobby.challenge import FRIEND
from door.lobby.lobby import Lobby
from door.matches.gate import Ticket
from door.model.news import News, Topic
from door.ui.building.editor import EditorScreen
from door.ui.editor_state import EditorState
from door.ui.learning.help import HelpScreen
from door.ui.lobby.conversation import Conversation
from door.ui.newsfeed import NewsFeed
from door.ui.toolkit.screen import Guide, Screen
from door.ui.toolkit.visit import Visit
from door.ui.visitor import Errand, Link, Navigation, Opener, Suggester, Suggestion, Visitor


class Routes(NamedTuple):
    """The features' lists, joined, and the services that every visitor has."""

    common: Common
    accounts: Accounts
    lobby: Lobby
    library: Library
    drafts: Drafts
    screens: dict[str, Opener]
    links: list[Link]
    suggesters: list[Suggester]
    over_lobby: list[Callable[[Visitor], Screen | None]]


class BeforeLogin(Guide):
    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    def help(self, screen: Screen) -> None:
        self._visit.show(HelpScreen(self._visit, screen))


class Navigator(BeforeLogin, Navigation):
    def __init__(self, visit: Visit, routes: Routes) -> None:
        super().__init__(visit)
        lobby, accounts = routes.lobby, routes.accounts
        self._routes, self._lobby, self.links = routes, lobby, routes.links
        client = self._client = lobby.enter(visit.session, self._receive)
        files, address = routes.library.files_of(client.account), routes.common.address
        work, feed = EditorState(routes.drafts, client), NewsFeed(lobby.talk, client.account)
        self.me = Visitor(visit, client, lobby, files, address, work, feed, self, accounts)
        self._conversation = Conversation(self.me, accounts)
        visit.guide = self

    async def begin(self, errand: Errand) -> None:
        visit, me = self._visit, self.me
        visit.display.preferences = me.account.preferences
        visit.redraw()
        visit.set_screens()
        try:
            await me.work.open(me.files)
            if errand.run:
                await errand.run(me)
        finally:
            if not visit.is_over:
                if not visit.screens:
                    self.to_lobby()
                self._lobby.greet(me.client)

    def open(self, screen: str, *arguments: object) -> None:
        made = self._routes.screens[screen](self.me, *arguments)
        assert not isinstance(made, Awaitable), f"{screen} has to be loaded"
        if made:
            self._visit.show(made)

    async def load(self, screen: str, *arguments: object) -> None:
        made = self._routes.screens[screen](self.me, *arguments)
        if made := await made if isinstance(made, Awaitable) else made:
            self._visit.show(made)

    def _make(self, screen: str, *arguments: object) -> Screen:
        made = self._routes.screens[screen](self.me, *arguments)
        assert isinstance(made, Screen)
        return made

    async def suggestions(self) -> list[Suggestion]:
        async def ask(suggest: Suggester) -> list[Suggestion]:
            return [each async for each in suggest(self.me)]

        # All at once, as on a busy server each read of the store waits for the loop to come round.
        found = await asyncio.gather(*map(ask, self._routes.suggesters))
        return sorted(chain(*found), key=lambda each: -each.urgency)

    def to_lobby(self) -> None:
        self._go_home()

    def to_editor(self, alone: bool = False) -> None:
        if alone and self._visit.display.is_terminal:  # a page has no shell to go back to
            self.open("editor")
        elif not (self._visit.screens and isinstance(self._visit.screen, EditorScreen)):
            self._go_home(self._make("editor"))

    def _go_home(self, *on_top: Screen) -> None:
        self.me.feed.items.clear()
        over = filter(None, (hook(self.me) for hook in self._routes.over_lobby))
        self._visit.set_screens(self._make("lobby"), *over, *on_top)

    async def name_opponent(self, answer: str) -> None:
        """`answer` is NAME or NAME TTY."""
        name, *rest = answer.split() or [""]
        if answer == FRIEND:  # as a draft has it
            await self.load("friend")
            return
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
            client.tell(
                News(Topic.NOTICE, f"{challenge.target.name} {state}. Build while you wait.")
            )

    async def resume(self, game: int | None = None) -> None:
        """Back to an event or an unfinished match or, failing that, to the editor as it was."""
        if await self._lobby.resume(self._client, game):
            if not self._client.is_playing:
                self.to_lobby()
            return
        work = self.me.work
        draft = await work.stored_draft()
        if draft is None and self._client.account.is_guest:  # who comes back this way in any case
            self.to_lobby()
            self._visit.say("Your mazes are under Build. You have no unfinished game.")
            return
        if draft is None:
            raise Refused("you have no unfinished game")
        work.restore(draft)
        work.chosen = draft.terms
        self.to_editor()
        if draft.opponent:
            await self.name_opponent(draft.opponent)

    def banner(self) -> str:
        return self._conversation.banner()

    def parting_words(self) -> list[str]:
        account = self._client.account
        if not account.return_code or self._visit.session.caller.is_revoked:
            return []
        return [
            f"{account.name} is kept for a week after its last save or game.",
            f"Come back with the code {account.return_code}:",
            self._routes.common.address.ssh(f"resume {account.return_code}", terminal=True),
        ]

    def talk(self) -> None:
        self._conversation.talk()

    def answer_challenge(self) -> None:
        self._conversation.answer_challenge()

    def screen_changed(self, screen: Screen) -> None:
        self._client.set_pastime(screen.pastime)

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
            participant = me.client.participant
            visit.set_screens(self._make(f"{participant.match.kind} match", participant))
        elif news.topic is Topic.QUEUED and isinstance(me.client.state, Ticket):
            self.open("queue", me.client.state)
        elif news.topic in (Topic.UNSEATED, Topic.EVENT_GAME_OFF):
            self.to_lobby()
        elif news.topic is Topic.PAIRED and me.client.pairing and not visit.screen.keeps_attention:
            self.to_editor()
        me.feed.add(visit.clock.now(), news)
        if news.rings:
            visit.ring()
