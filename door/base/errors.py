"""Failures that are the user's to know about, as opposed to faults in the server."""

import logging

from engine.errors import KeepsCase, NotAllowed, Unreadable

log = logging.getLogger(__name__)


class Refused(Exception):
    """A request that cannot be met. The message is written for whoever asked."""


class Advised(Refused):
    """Its message ends with a command to type, which a full stop would spoil."""


class Full(Refused):
    def __init__(self, retry_seconds: int) -> None:
        super().__init__(f"the server is full; try again in {retry_seconds} seconds")
        self.retry_seconds = retry_seconds


EXPECTED = (Refused, NotAllowed, Unreadable)


def sentence(error: Exception | str) -> str:
    """An error's message, ready to stand alone on a screen."""
    message = error.args[0] if isinstance(error, Exception) and error.args else error
    text = str(error)
    if not isinstance(message, KeepsCase):
        text = text[:1].upper() + text[1:]
    return text if text.endswith((".", "?", "!")) or isinstance(error, Advised) else text + "."


def explain(error: Exception, work: str, address: str) -> str:
    """What to tell a user whose work failed. A fault of the server's goes to the log instead."""
    if isinstance(error, EXPECTED):
        return str(error)
    log.error("%s failed: address=%s", work, address, exc_info=error)
    return "the server made a mistake, and has logged it"
