"""Completing an opponent's name."""

from itertools import islice

from door.lobby.client import Client
from door.lobby.roster import Roster
from engine.bots import LEVELS


def opponent_names(roster: Roster, me: Client, start: str = "") -> list[str]:
    start = start.lower()
    present = roster.listing(start, is_newest_first=True)
    fitting = islice((each.name for each in present if each.line != me.tty), 100)
    return list(dict.fromkeys([*fitting, *(bot for bot in LEVELS if bot.startswith(start))]))
