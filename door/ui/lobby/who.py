"""Who is on, as the lobby lists them: the newest first, and then the bots."""

from itertools import chain, islice

from door.lobby.roster import Presence, Roster
from door.term.styles import Style
from door.term.widths import fit, shortened
from door.ui.toolkit.panel import Row, line, row
from door.ui.toolkit.targets import clickable
from engine.bots import LEVELS

_STRENGTHS = zip(LEVELS, ("easy", "fair", "hard"), strict=True)
_BOTS = [Presence(name, "", f"{strength} bot", False) for name, strength in _STRENGTHS]


class WhoIsOn:
    def __init__(self, roster: Roster) -> None:
        self.position: int | None = None
        self.chosen = ""  # as last drawn, since the list may have moved by the next key
        self._roster, self._first = roster, 0

    def rows(self, start: str, columns: int, height: int) -> list[Row]:
        """Those whose names begin so. A click on one means what would be typed to name them."""
        bots = [each for each in _BOTS if each.name.startswith(start)]
        room, everyone = height - 1, chain(self._roster.listing(start, is_newest_first=True), bots)
        at = self.position or 0
        listed = [*islice(everyone, at + room)]
        at = min(at, max(len(listed) - 1, 0))
        self._first = min(max(self._first, at - room + 1), at)
        listed, names = listed[self._first :][:room], [each.name for each in listed]
        is_cut = not start and len(self._roster) + len(bots) > room
        rows = [line(f"WHO IS ON: {len(self._roster)}" if is_cut else "WHO IS ON", Style.DIM)]
        indent, self.chosen = max((len(each.name) for each in listed), default=0) + 2, ""
        for number, (name, tty, doing, is_program) in enumerate(listed, self._first):
            is_on_twice = names.count(name) > 1  # only then does the line matter
            answer = f"{name} {tty}" if is_on_twice else name
            notes = [tty if is_on_twice else "", "program" if is_program else "", doing]
            text = shortened(", ".join(filter(None, notes)), columns - indent)
            if is_chosen := self.position is not None and number == at:
                self.position, self.chosen = at, answer
            label = name, Style.SELECTED if is_chosen else Style.BOLD
            rest = fit(" " * (indent - len(name)) + text, columns - len(name)), Style.DIM
            rows.append(clickable(row(label, rest), answer))
        return rows
