"""Failures that are the user's to know about, as opposed to faults in the server."""

from engine.errors import NotAllowed, Unreadable


class Refused(Exception):
    """A request that cannot be met. The message is written for whoever asked."""


EXPECTED = (Refused, NotAllowed, Unreadable)


def sentence(error: Exception | str) -> str:
    """An error's message, ready to stand alone on a screen."""
    text = str(error)
    first = text.partition(" ")[0]
    # Messages may begin with a player's name or a key, whose case matters.
    if first in ("a", "an", "at", "that", "the", "there", "this", "you", "your", "no", "too"):
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "?", "!")) or "ssh " in text else text + "."
