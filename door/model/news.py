"""What the server tells a player unasked. Screens and the API each show it in their own way."""

from enum import StrEnum, auto
from typing import NamedTuple


class Topic(StrEnum):
    NOTICE = auto()
    TALK = auto()
    CHAT = auto()  # talk to the whole lobby
    CHALLENGE = auto()  # somebody has named me
    WITHDRAWN = auto()  # and no longer does
    DECLINED = auto()
    ARRIVED = auto()  # the one I named has logged in
    PAIRED = auto()
    UNPAIRED = auto()
    READY = auto()
    QUEUED = auto()  # a match of mine alone waits for room
    SEATED = auto()  # play begins, or I am back in a match
    UNSEATED = auto()  # another connection has taken my seat
    EVENT_GAME_OFF = auto()  # unpaired, with an event to go back to
    EVENT_OVER = auto()
    ALERT = auto()  # a notice that is worth a bell


class News(NamedTuple):
    topic: Topic
    text: str
    who: str = ""

    @property
    def rings(self) -> bool:
        return self.topic in _RINGING

    @property
    def is_talk(self) -> bool:
        return self.topic in (Topic.TALK, Topic.CHAT)

    def __str__(self) -> str:
        return f"<{self.who}> {self.text}" if self.is_talk else self.text


_RINGING = {Topic.CHALLENGE, Topic.ARRIVED, Topic.PAIRED, Topic.UNPAIRED, Topic.SEATED, Topic.ALERT}
_RINGING |= {Topic.EVENT_GAME_OFF, Topic.EVENT_OVER}
