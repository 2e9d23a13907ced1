"""Talk between opponents, and the lobby's common chat."""

from collections import deque

from door.base.common import Common
from door.base.rates import Allowance
from door.lobby.client import Client
from door.lobby.roster import Roster
from door.lobby.transcript import Transcript
from door.lobby.unsolicited import Unsolicited
from door.model.accounts import Account
from door.model.community import Remark
from door.model.news import News, Topic
from engine.text import clean

MAX_TALK = 200
_CHAT_LINES = 50


class Talk:
    def __init__(
        self, roster: Roster, unsolicited: Unsolicited, transcript: Transcript, common: Common
    ) -> None:
        self._unsolicited, self._transcript = unsolicited, transcript
        self._roster, self._clock = roster, common.clock
        self._chat: deque[tuple[float, News]] = deque(maxlen=_CHAT_LINES)
        refusal = "you are talking too fast; wait a few seconds"
        self._allowance = Allowance(common, "talk", common.limits.talk, refusal)

    def chat_for(self, account: Account) -> list[tuple[float, News]]:
        """The lobby's recent talk, each line with the time when it was said."""
        return [(at, news) for at, news in self._chat if not account.ignores(news.who)]

    def listener_of(self, client: Client) -> str:
        """Whom a client talks to just now."""
        if client.participant:
            return client.participant.opponent.player.name
        if client.named:
            return client.named.name
        return client.room.name if client.room else "the lobby"

    def say(self, client: Client, words: str) -> None:
        name, text = client.account.name, clean(words, MAX_TALK)
        if not text:
            return
        self._admit(client, text)
        if (audience := self._audience(client)) is None:
            if client.room:
                client.room.add(self._clock.now(), News(Topic.CHAT, text, name))
            else:
                self._say_to_lobby(News(Topic.CHAT, text, name))
            return
        for listener in (client, *audience):
            if not listener.account.ignores(name):
                listener.tell(News(Topic.TALK, text, name))
        if not audience:
            client.tell(News(Topic.NOTICE, f"{self.listener_of(client)} cannot hear you."))

    def _admit(self, client: Client, text: str) -> None:
        """Refuse talk that may not be said, and note the rest for a report."""
        speaker, date, audience = client.account, self._clock.date(), self._audience(client)
        speaker.check_not_muted(date)
        self._allowance.count(speaker.id)
        if client.challenge and audience:
            self._unsolicited.count_talk(speaker, client.challenge.target)
        hearers = None if audience is None else {each.account.id for each in audience}
        remark = Remark(date, speaker.name, self.listener_of(client), text)
        self._transcript.add(speaker, remark, hearers)

    def _say_to_lobby(self, news: News) -> None:
        """Screens read the chat when they draw; a program has to be told."""
        self._chat.append((self._clock.now(), news))
        self._roster.changes.changed()
        for client in list(self._roster):
            is_in_lobby = not (client.named or client.is_playing)
            if client.is_program and is_in_lobby and not client.account.ignores(news.who):
                client.tell(news)

    def _audience(self, client: Client) -> list[Client] | None:
        if client.participant:
            other = client.participant.opponent.occupant
            return [other] if isinstance(other, Client) else []
        if client.pairing:
            return [*filter(None, [client.pairing.opponent(client)])]
        if client.challenge:
            return [
                each
                for each in self._roster.clients_of(client.challenge.target.id)
                if each != client
            ]
        return None
