"""What happened while a player was away."""

from enum import StrEnum, auto
from typing import NamedTuple


class MailKind(StrEnum):
    RAID = auto()  # on a fort of mine
    RECORD = auto()  # of mine, which fell
    NAMED = auto()
    OFFER = auto()  # of a maze
    UPLOAD = auto()  # of mine, which was refused


class Mail(NamedTuple):
    id: int
    kind: MailKind
    date: float
    who: str
    subject: str  # the name of the fort, the maze or the file
    game: int | None  # the raid, while it can be replayed
    turns: int | None  # in which the fort was cleared, if it was
    is_new: bool
    reason: str | None = None  # for which an upload was refused
    kept_as: str | None = None  # the path of its bytes

    def __str__(self) -> str:
        if self.kind is MailKind.UPLOAD:
            kept = f" What you sent is in {self.kept_as}." if self.kept_as else ""
            return f"Your upload {self.subject} was refused: {self.reason}.{kept}"
        if self.kind is MailKind.NAMED:
            return f"{self.who} wanted to fight you."
        if self.kind is MailKind.OFFER:
            return f'{self.who} offers you the maze "{self.subject}".'
        if self.kind is MailKind.RECORD:
            return f'{self.who} beat your record at "{self.subject}": {self.turns} turns.'
        ending = "and failed" if self.turns is None else f"and cleared it in {self.turns} turns"
        return f'{self.who} raided your fort "{self.subject}", {ending}.'
