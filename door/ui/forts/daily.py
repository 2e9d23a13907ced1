"""The daily fort, and its standings."""

from door.forts.progress import Progress
from door.forts.raids import Raids
from door.model.forts import RAID_TURNS, Daily, DailyResult
from door.term.styles import Style
from door.ui.fort_tables import daily_table, line_to_paste
from door.ui.forts.raid_chooser import RaidChooser
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.panel import BLANK, Row, paragraph
from door.ui.visitor import Visitor
from engine.text import counted


class DailyScreen(RaidChooser[DailyResult]):
    title = "The daily fort"
    about = (
        f"A new fort every day at 00:00 UTC, the same for all, to clear within {RAID_TURNS:,} "
        "turns. Only your first attempt counts, and clearing it on that adds a day to your streak. "
        "You can pause, or leave and resume."
    )
    when_empty = "Nobody has cleared it yet."
    is_enter_for_rows = False
    _daily: Daily | None = None

    def __init__(self, me: Visitor, raids: Raids, progress: Progress) -> None:
        super().__init__(me, raids)
        self._progress = progress

    async def shown(self) -> None:
        self._daily = daily = await self._progress.daily(self.me.account)
        self._is_under_way = await self.raids.has_begun_daily(self.me.account)
        self.fill(daily.standings, daily_table(daily))

    def body(self) -> list[Row]:
        if (daily := self._daily) is None:
            return []
        rows = paragraph(self._state(daily), self.columns, Style.BOLD)
        if daily.has_tried and not (self._is_under_way or self.me.account.is_guest):
            rows += paragraph(
                f"To paste elsewhere:  {line_to_paste(daily)}", self.columns, Style.GOOD
            )
        rows += [self.pace_row(f"Your streak: {counted(daily.streak, 'day')}. "), BLANK]
        return rows + self.list_rows(self.room - len(rows), self.columns)

    def _state(self, daily: Daily) -> str:
        if self._is_under_way:
            return "Your attempt is unfinished. Enter resumes it."
        if self.me.account.is_guest:
            return "Enter starts. To be in the standings, type register in the lobby."
        if daily.has_tried:
            return "You have had today's attempt. Enter practises."
        return "Find their goal and destroy it, quickly. Enter starts the one attempt that counts."

    @key("enter", help="raid today's fort", crib="raid")
    def raid(self) -> Reaction:
        return self.raids.on_daily(self.me.client, self.pace)

    @key("y", help="practise on yesterday's fort", crib="yesterday's")
    def practise(self) -> Reaction:
        return self.raids.on_daily(self.me.client, self.pace, is_yesterdays=True)
