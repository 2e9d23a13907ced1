"""A player's files, as they are listed."""

import re
from enum import StrEnum, auto
from typing import NamedTuple

DEFAULT_FILE = ".warsetups"
PREVIOUS_FOLDER = "previous"
_UNFIT_FOR_A_PATH = r"[/\\:*?<>|]"


class File(NamedTuple):
    name: str
    is_objects: bool
    size: int  # in bytes, as it would be fetched
    modified: float


class VersionKind(StrEnum):
    FILE = auto()  # that was replaced, changed or removed
    SETUP = auto()  # that was saved over or deleted
    REFUSED = auto()  # an upload


class PreviousVersion(NamedTuple):
    number: int  # higher for a later one
    kind: VersionKind
    file: str
    setup: str | None
    size: int
    modified: float

    @property
    def name(self) -> str:
        """In the folder, so with nothing that a client's system would take for a path."""
        if self.setup:
            return f"{self.number}-{re.sub(_UNFIT_FOR_A_PATH, '_', self.setup)}.war"
        refused = "refused-" if self.kind is VersionKind.REFUSED else ""
        return f"{self.number}-{refused}{self.file}"

    @property
    def path(self) -> str:
        return f"{PREVIOUS_FOLDER}/{self.name}"


class SetupRef(NamedTuple):
    file: str
    name: str
