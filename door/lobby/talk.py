"""Talk between opponents, and the lobby's common chat."""

from door.base.common import Common
from door.base.rates import Allowance
from door.lobby.client import Client
from door.lobby.rooms import Room
from door.lobby.roster import Roster
from door.lobby.transcript import Transcript
from door.lobby.unsolicited import Unsolicited
from door.model.community import Remark
from door.model.news import News, Topic
from engine.text import clean

MAX_TALK = 200


class Talk:
    def __init__(
        self, roster: Roster, unsolicited: Unsolicited, transcript: Transcript, common: Common
    ) -> None:
        self._unsolicited, self._transcript = unsolicited, transcript
        self._roster, self._clock = roster, common.clock
        self.lobby = Room("the lobby", roster.changes.changed)
        refusal = "you are talking too fast; wait a few seconds"
        self._allowance = Allowance(common, "talk", common.limits.talk, refusal)

    def listener_of(self, client: Client) -> str:
        """Whom a client talks to just now."""
        if client.participant:
            return client.participant.opponent.player.name
        if client.named:
            return client.named.name
        return (client.room or self.lobby).name

    def say(self, client: Client, words: str) -> None:
        name, text = client.account.name, clean(words, MAX_TALK)
        if not text:
            return
        self._admit(client, text)
        if (audience := self._audience(client)) is None:
            (client.room or self.lobby).add(self._clock.now(), News(Topic.CHAT, text, name))
            if not client.room:
                self._tell_programs(News(Topic.CHAT, text, name))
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

    def _tell_programs(self, news: News) -> None:
        """Screens read the chat when they draw; a program has to be told."""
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
        return [] if client.offer else None
