"""Playing a raid: on a fort, or on the maze in one's own editor."""

from door.forts.raids import Raids
from door.matches.viewers import Participant
from door.model.campaign import missions
from door.model.forts import DAILY_NAME
from door.term.styles import Style
from door.ui.boardview.banner import band
from door.ui.playing.commanding import Commanding
from door.ui.playing.play import PlayScreen
from door.ui.toolkit.keytable import Reaction, crib_rows, key, keyed_rows
from door.ui.toolkit.panel import Row
from door.ui.toolkit.prompts import Deed, Menu
from door.ui.visitor import Visitor


class RaidScreen(PlayScreen):
    def __init__(self, me: Visitor, participant: Participant, raids: Raids) -> None:
        super().__init__(me, participant)
        assert participant.match.raid
        self._raids, self._raid = raids, participant.match.raid
        self._mission = missions().get(self._raid.mission or "")

    def titles(self) -> tuple[str, ...]:
        par = self._mission.par if self._mission else self._raid.par
        aim = f"par {par}" if par else f"limit {self._raid.turns}"
        name = self.match.names[1 - self.side]
        return (f"{name}, {aim}", aim) if self._mission else (f"{name}, {aim}", name, aim)

    def shown(self) -> None:
        if not self.match.turn:
            aims = self._mission.aims[:2] if self._mission else ["Destroy their goal"]
            first = f"{aims[0]} within {self._raid.turns:,} turns"
            pause = "The menu pauses." if self.window.display.is_touch else "^P pauses."
            self.window.say(". ".join([first, *aims[1:], pause]))

    def what_stays_hidden(self) -> str:
        return "A maze stays hidden until you clear it."

    def afterwards(self) -> dict[str, tuple[str, Deed]]:
        is_daily = self.participant.opponent.player.name == DAILY_NAME
        word = "campaign" if self._mission else "daily" if is_daily else "forts"
        day = [self._raid.day] if self._raid.day else []
        keys = super().afterwards() | {
            "r": ("again", lambda: self._raids.again(self.me.client, self.match)),
            "n": ("standings" if is_daily else word, lambda: self._go_to(word, *day)),
        }
        if self._mission:
            keys["h"] = "hint", lambda: self._go_to(word, self._mission, True)
        return keys

    def _go_to(self, word: str, *arguments: object) -> None:
        self.me.go.to_lobby()
        self.me.go.open(word, *arguments)


class TrialScreen(Commanding):
    """It is never stored, and the editor waits beneath it."""

    pastime = "drawing a maze"

    def titles(self) -> tuple[str, ...]:
        return ("your maze",)

    def state_rows(self, columns: int) -> list[Row]:
        rows = super().state_rows(columns)
        if outcome := self.match.outcome:
            is_won = outcome.of(self.side) == "won"
            verdict = f"Cleared in {self.match.turn} turns." if is_won else "Your maze held."
            rows += band(verdict, columns)
        banner = "" if self.window.prompt else self.window.guide.banner()
        back = crib_rows([("^E", "back to the editor")], columns)
        return rows + keyed_rows(banner, columns, Style.WARNING) + back

    def press(self, key: str) -> Reaction:
        return super().press("^E" if self.match.outcome and key in ("q", "enter", "esc") else key)

    @key("^E", help="back to the editor", menu="e back to the editor")
    def back(self) -> None:
        self.window.back()

    @key("^C", help="a menu")
    def interrupt(self) -> None:
        self.window.ask(Menu("", self.control_options()))
