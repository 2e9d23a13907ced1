"""Talk and challenges, which reach a visitor on every screen."""

from functools import partial

from door.accounts.accounts import Accounts
from door.base.errors import Refused
from door.lobby.challenge import Challenge
from door.lobby.talk import MAX_TALK
from door.ui.building.editor import EditorScreen
from door.ui.lobby.terms import show_army
from door.ui.toolkit.keytable import Reaction
from door.ui.toolkit.prompts import Menu, Option, Question
from door.ui.visitor import Visitor


class Conversation:
    def __init__(self, me: Visitor, accounts: Accounts) -> None:
        self._me, self._window, self._client = me, me.window, me.client
        self._matchmaker, self._talk, self._accounts = me.lobby.matchmaker, me.lobby.talk, accounts

    def banner(self) -> str:
        client, is_side_game = self._client, self._window.screen.keeps_attention
        by_menu = " (or m g)" if is_side_game else " (or ^C g)"
        by_menu = by_menu if self._window.display.is_terminal else ""
        if client.pairing and self._window.screen.pastime != EditorScreen.pastime:
            return f"{client.pairing.opponent_name(client)} is here. ^G goes to the match{by_menu}."
        if challenge := self._waiting_challenge():
            if self._is_disagreement(challenge):
                name = challenge.challenger.label
                return f"{name} prefers: {challenge.terms}. ^G answers{by_menu}."
            return f"{challenge} ^G {'accepts' if is_side_game else 'answers'}{by_menu}."
        return ""

    def _waiting_challenge(self) -> Challenge | None:
        incoming = self._matchmaker.incoming(self._client)
        return max(incoming, key=self._is_disagreement, default=None)

    def _is_disagreement(self, challenge: Challenge) -> bool:
        mine = self._client.challenge
        return mine is not None and mine.is_for(challenge.challenger)

    def answer_challenge(self) -> None:
        challenge = self._waiting_challenge()
        has_strayed = self._client.named and not isinstance(self._window.screen, EditorScreen)
        if has_strayed and (self._client.pairing or not challenge):
            self._me.go.to_editor()
            return
        if challenge is None:
            raise Refused("no challenge is waiting")
        if self._window.screen.keeps_attention:  # a side game, which one key must leave
            self._accept(challenge)
            return
        name = challenge.challenger.account.name
        options = [
            Option("y", "accept", lambda: self._accept(challenge)),
            Option("n", "decline", lambda: self._matchmaker.decline(self._client, challenge)),
            Option("v", "view the army", lambda: show_army(self._window, challenge.terms)),
            Option("i", f"ignore {name} from now on", lambda: self._ignore(name, True)),
        ]
        self._window.ask(Menu(str(challenge), options))

    def _accept(self, challenge: Challenge) -> None:
        self._matchmaker.accept(self._client, challenge)
        self._me.go.to_editor()

    def talk(self) -> None:
        self._ask_what_to_say("")

    def _ask_what_to_say(self, begun: str) -> None:
        listener = self._talk.listener_of(self._client)
        say = partial(self._say, listener)
        self._window.ask(Question(f"To {listener}:", say, begun, MAX_TALK, is_lasting=True))

    def _say(self, listener: str, words: str) -> Reaction:
        if listener != self._talk.listener_of(self._client):
            self._ask_what_to_say(words)
            raise Refused(f"this would no longer go to {listener}; Enter sends it all the same")
        command, _, name = words.partition(" ")
        command = command.lower()
        if command in ("/ignore", "/unignore"):
            return self._ignore(name.strip(), command == "/ignore")
        if command == "/report":
            return self._report(*name.strip().partition(" ")[::2])
        if command.startswith("/") and command[1:].isalpha():  # or a misspelt report would be said
            self._ask_what_to_say(words)
            raise Refused(f"there is no {command}; there are /ignore, /unignore and /report")
        self._talk.say(self._client, words)
        return None

    async def _report(self, name: str, reason: str) -> None:
        self._window.say(await self._me.lobby.moderation.report(self._client.account, name, reason))

    async def _ignore(self, name: str, ignored: bool) -> None:
        account = self._client.account
        self._window.say(await self._accounts.set_ignored(account, name, ignored))
