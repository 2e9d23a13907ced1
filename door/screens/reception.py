"""Takes a visitor through the login, and to the right screen when news comes."""

from collections.abc import Awaitable, Callable
from functools import partial

from door.channel import Channel, Request
from door.errors import Refused
from door.hub import Hub
from door.lobby.lines import Challenge
from door.lobby.talk import MAX_TALK
from door.news import News, Topic
from door.screens.editor import EditorScreen
from door.screens.frame.keytable import Reaction
from door.screens.frame.prompts import Menu, Option, Question
from door.screens.frame.screen import Screen
from door.screens.frame.visit import Visit
from door.screens.frame.workbench import Workbench
from door.screens.help import HelpScreen
from door.screens.lobby import LobbyScreen
from door.screens.play import PlayScreen
from door.screens.terms import show_army
from door.screens.welcome import WelcomeScreen

Errand = Callable[[Visit], Awaitable[None]]  # what the command line asked for


def start_visit(
    hub: Hub, channel: Channel, request: Request, errand: Errand | None, code: str | None = None
) -> Visit:
    """`code` is a guest's, to come back with."""
    visit = Visit(hub, channel, request, Reception)
    reception = visit.guide
    assert isinstance(reception, Reception)
    visit.inbox.post(lambda: reception.begin(errand, code))
    visit.inbox.work()
    return visit


class Reception:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._hub = visit, visit.hub
        self._matchmaker = visit.hub.lobby.matchmaker

    async def begin(self, errand: Errand | None, code: str | None) -> None:
        visit = self._visit
        if code:
            await self._hub.accounts.readmit_guest(visit.caller, code)
        if visit.caller.account:
            await self._admit(errand)
        else:
            visit.show(WelcomeScreen(visit, lambda: self._admit(errand)))

    async def _admit(self, errand: Errand | None) -> None:
        visit, account = self._visit, self._visit.caller.account
        assert account
        visit.line = self._hub.lobby.enter(visit.caller, self._receive)
        visit.bench, visit.is_logged_in = Workbench(self._hub, visit.line), True
        visit.display.preferences = account.preferences
        visit.redraw()
        visit.set_screens()
        try:
            if errand:
                await visit.bench.open()
                await errand(visit)
            else:
                visit.inbox.post(visit.bench.open)  # before any key, but the lobby need not wait
        finally:
            if not visit.is_over:
                if not visit.screens:
                    self.to_lobby()
                self._matchmaker.greet(visit.line)

    def _receive(self, news: News) -> None:
        if news.topic is Topic.DISMISSED:
            self._visit.dismiss(news.text)
        else:
            # Not now: whoever sent it is in the middle of something.
            self._visit.inbox.post(lambda: self._hear(news))

    def _hear(self, news: News) -> None:
        visit, line = self._visit, self._visit.line
        visit.screen.hear(news)
        if news.topic is Topic.SEATED and line.place:
            visit.bench.put_away()
            visit.log.clear()
            visit.set_screens(PlayScreen(visit, line.place))
        elif news.topic is Topic.UNSEATED:
            self.to_lobby()
        elif news.topic is Topic.PAIRED and line.pairing and not visit.screen.keeps_attention:
            self.to_editor()
        visit.log.append((self._hub.clock.now(), news))
        if news.rings:
            visit.ring()

    def to_lobby(self) -> None:
        self._visit.log.clear()
        self._visit.set_screens(LobbyScreen(self._visit))

    def to_editor(self) -> None:
        visit = self._visit
        if not (visit.screens and isinstance(visit.screen, EditorScreen)):
            visit.log.clear()
            visit.set_screens(LobbyScreen(visit), EditorScreen(visit))

    def help(self, screen: Screen) -> None:
        self._visit.show(HelpScreen(self._visit, screen))

    def banner(self) -> str:
        if not self._visit.is_logged_in:
            return ""
        line = self._visit.line
        if line.pairing and not isinstance(self._visit.screen, EditorScreen):
            return f"{line.pairing.name} is here. ^G goes to the match."
        if challenge := self._waiting_challenge():
            if self._is_disagreement(challenge):
                return f"{challenge.challenger.label} prefers: {challenge.terms}. ^G answers."
            return (
                f"{challenge} ^G {'accepts' if self._visit.screen.keeps_attention else 'answers'}."
            )
        return ""

    def _waiting_challenge(self) -> Challenge | None:
        incoming = self._matchmaker.incoming(self._visit.line)
        return max(incoming, key=self._is_disagreement, default=None)

    def _is_disagreement(self, challenge: Challenge) -> bool:
        mine = self._visit.line.challenge
        return mine is not None and mine.is_for(challenge.challenger)

    def answer_challenge(self) -> None:
        visit = self._visit
        self._check_logged_in()
        challenge = self._waiting_challenge()
        has_strayed = visit.line.named and not isinstance(visit.screen, EditorScreen)
        if has_strayed and (visit.line.pairing or not challenge):
            self.to_editor()
            return
        if challenge is None:
            raise Refused("no challenge is waiting")
        if visit.screen.keeps_attention:  # a side game, which one key must leave
            self._accept(challenge)
            return
        name = challenge.challenger.account.name
        options = [
            Option("y", "accept", lambda: self._accept(challenge)),
            Option("n", "decline", lambda: self._matchmaker.decline(visit.line, challenge)),
            Option("v", "view the army", lambda: show_army(visit, challenge.terms)),
            Option("i", f"ignore {name} from now on", lambda: self._ignore(name, True)),
        ]
        visit.ask(Menu(str(challenge), options))

    def _accept(self, challenge: Challenge) -> None:
        self._matchmaker.accept(self._visit.line, challenge)
        self.to_editor()

    def talk(self) -> None:
        self._check_logged_in()
        self._ask_what_to_say("")

    def _ask_what_to_say(self, begun: str) -> None:
        listener = self._hub.lobby.talk.listener_of(self._visit.line)
        say = partial(self._say, listener)
        self._visit.ask(Question(f"To {listener}:", say, begun, MAX_TALK, is_lasting=True))

    def _say(self, listener: str, words: str) -> Reaction:
        if listener != self._hub.lobby.talk.listener_of(self._visit.line):
            self._ask_what_to_say(words)
            raise Refused(f"this would no longer go to {listener}; Enter sends it all the same")
        command, _, name = words.partition(" ")
        if command in ("/ignore", "/unignore"):
            return self._ignore(name.strip(), command == "/ignore")
        self._hub.lobby.talk.say(self._visit.line, words)
        return None

    async def _ignore(self, name: str, ignored: bool) -> None:
        account = self._visit.line.account
        self._visit.say(await self._hub.lobby.set_ignored(account, name, ignored))

    def _check_logged_in(self) -> None:
        if not self._visit.is_logged_in:
            raise Refused("that needs a name, or a guest's pass")
