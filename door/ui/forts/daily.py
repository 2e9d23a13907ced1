"""The daily fort, and its standings."""

from door.forts.dailies import Dailies
from door.forts.progress import Progress
from door.forts.raids import Raids
from door.model.forts import GUARDS, MEDALS, Daily, DailyResult
from door.term.styles import Style
from door.ui.fort_tables import daily_table, date_of, forces_table, line_to_paste
from door.ui.forts.raid_chooser import RaidChooser
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.pages import TextPage
from door.ui.toolkit.panel import BLANK, Row, line, paragraph
from door.ui.visitor import Visitor
from engine.raids.sketch import LEGEND
from engine.text import counted

_LEAST_LIST = 2  # rows


class DailyScreen(RaidChooser[DailyResult]):
    """It shows one day until it is told otherwise, so that a key does what the screen says."""

    title = "The daily fort"
    about = (
        "A new fort every day at 00:00 UTC, the same for all, with one thing to work out; Monday's "
        "is easy. Only your first attempt counts, and clearing it on that adds a day to your "
        f"streak. You can pause to think, or leave and resume. {GUARDS} {MEDALS} The line to "
        f"paste shows your attempt from start to end: {LEGEND}."
    )
    when_empty = "Nobody has cleared it yet."
    is_enter_for_rows = False
    _daily: Daily | None = None

    def __init__(
        self, me: Visitor, raids: Raids, progress: Progress, dailies: Dailies, day: int | None
    ) -> None:
        super().__init__(me, raids)
        self._progress, self._dailies, self._day = progress, dailies, day or dailies.today

    async def shown(self) -> None:
        await self._show(self._day)
        if self._is_todays and not (self._daily and self._daily.has_tried):
            self.window.forget_keys_ahead()  # an impatient Enter would spend the attempt unread

    async def _show(self, day: int) -> None:
        fort = await self._dailies.fort_of(day)
        forces = forces_table(await self.raids.forces_at(fort))
        is_under_way = await self.raids.has_begun(self.me.account, fort)
        daily = await self._progress.daily(self.me.account, day)
        self._day, self._daily, self._is_todays = day, daily, day == self._dailies.today
        self._forces, self._is_under_way = forces, is_under_way
        self.fill(daily.standings, daily_table(daily))

    def body(self) -> list[Row]:
        if (daily := self._daily) is None:
            return []
        columns, par = self.columns, f"Par {daily.par} turns, limit" if daily.par else "Limit"
        heading = ": ".join(filter(None, [date_of(daily), daily.idea]))
        rows = [line(heading, Style.ACCENT), *paragraph(daily.line, columns)]
        rows += [self.pace_row(f"{par} {daily.turn_limit:,}. "), BLANK]
        if daily.has_tried and not self._is_under_way:
            pasted = line_to_paste(daily, self.me.address)
            rows += [
                line("To paste elsewhere:", Style.DIM),
                *paragraph(pasted, columns, Style.GOOD),
            ]
        else:
            head, *others = self._forces.within(columns)
            rows += [line(head, Style.DIM), *map(line, others)]
        rows += [BLANK, *paragraph(self._state(daily), columns, Style.BOLD), BLANK]
        return rows + self.list_rows(max(self.room - len(rows), _LEAST_LIST), columns)

    def _state(self, daily: Daily) -> str:
        if self._is_under_way:
            return "Your attempt is unfinished. Enter resumes it."
        if not self._is_todays:
            return "That day is over. Enter practises, and y shows today's."
        if self.me.account.is_guest and daily.turns:
            return "To be in the standings with that, type register in the lobby. Enter practises."
        streak = f"Your streak: {counted(daily.streak, 'day')}. " if daily.streak else ""
        if daily.has_tried:
            return f"{streak}You have had today's attempt. Enter practises."
        return f"{streak}Enter starts the one attempt that counts."

    @key("enter", help="raid it", crib="raid")
    async def raid(self) -> None:
        assert self._daily
        if self._is_todays and self._day != self._dailies.today and not self._daily.has_tried:
            await self._show(self._dailies.today)
            self.window.say("Midnight has passed, and this is the new day's fort.", Style.WARNING)
        else:
            await self.raids.on_daily(self.me.client, self._day, self.pace)

    @key("y", help="yesterday's fort, for practice; or back to today's", crib="yesterday's")
    def change_day(self) -> Reaction:
        today = self._dailies.today
        return self._show(today - 1 if self._day == today else today)

    @key("a", help="the figures of both armies", crib="armies")
    def show_forces(self) -> None:
        self.window.show(TextPage(self.window, "The armies", self._forces.within(self.columns)))
