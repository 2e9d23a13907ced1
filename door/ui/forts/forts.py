"""The forts to raid; and for an author, what raiders did in one."""

from door.base.errors import Refused
from door.forts.forts import PAGE, TRAILS, Forts
from door.forts.raids import Raids
from door.model import shipped
from door.model.forts import GUARDS, MEDALS, RAID_TURNS, Fort, FortOrder, LoggedRaid
from door.ui.boardview.stills import (
    THUMBNAIL_COLUMNS,
    THUMBNAIL_ROWS,
    home_rows,
    thumbnail,
    trails_legend,
)
from door.ui.fort_tables import about_fort, forces_table, fort_page, forts_table, raids_table
from door.ui.forts.raid_chooser import RaidChooser
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.pages import Chooser, TextPage
from door.ui.toolkit.panel import BLANK, Row, beside, line, padded, paragraph
from door.ui.toolkit.prompts import Confirmation, Question
from door.ui.visitor import Visitor
from engine.objects import Army
from engine.raids.trail import Trail

_ORDERS = {
    FortOrder.NEW: "Newest first",
    FortOrder.HARD: "Hardest first",
    FortOrder.UNCLEARED: "Not yet cleared by you",
    None: "Your own",
}


class FortsScreen(RaidChooser[Fort]):
    title = "Forts"
    about = (
        "A fort is somebody's maze, held by the computer with the men where they placed them. You "
        f"have {RAID_TURNS:,} turns to destroy its goal, and the fewer the better. The par is "
        f"how long the computer takes. {MEDALS} First attempts have a table of their own, unless "
        f"the maze is shipped or you have met it before. {GUARDS} To publish a maze of yours, "
        "press p in My mazes, or t in the editor."
    )
    when_empty = "None. s shows others."

    def __init__(self, me: Visitor, raids: Raids, forts: Forts) -> None:
        super().__init__(me, raids)
        self._forts, self._page = forts, 1
        self._order: FortOrder | None = FortOrder.NEW

    async def shown(self) -> None:
        me, order = self.me.account, self._order
        found = await (
            self._forts.listing(me, order, self._page) if order else self._forts.mine(me)
        )
        self._mazes = await self._forts.mazes(found)
        self.fill(found, forts_table(found))

    def body(self) -> list[Row]:
        page = f", page {self._page}" if self._page > 1 or len(self.items) == PAGE else ""
        heading = self.pace_row(f"{_ORDERS[self._order]}{page}. ")
        height = self.room - 2 - THUMBNAIL_ROWS
        rows = [heading, *padded(self.list_rows(height, self.columns), height), BLANK]
        return rows + self._about(self.chosen) if self.chosen else rows

    def _about(self, fort: Fort) -> list[Row]:
        army, picture = self._mazes.get(fort.id, (shipped.armies()[shipped.STANDARD], None))
        left, about = THUMBNAIL_COLUMNS + 2, about_fort(fort)
        if self.is_narrow:
            about = about[:1]
        words = [each for text in about for each in paragraph(text, self.columns - left)]
        pairs = zip(
            thumbnail(self.canvas, army, picture), padded(words, THUMBNAIL_ROWS), strict=True
        )
        return [beside(small, text, left) for small, text in pairs]

    @property
    def _choice(self) -> Fort:
        if self.chosen is None:
            raise Refused("no fort is chosen")
        return self.chosen

    @key("enter", help="raid it", crib="raid")
    def raid(self) -> Reaction:
        return self.raids.on_fort(self.me.client, self._choice.id, self.pace)

    @key("s", help="sort: new, hard, not yet cleared by you, or your own", crib="sort")
    def sort(self) -> Reaction:
        orders = list(_ORDERS)
        self._order = orders[(orders.index(self._order) + 1) % len(orders)]
        self._page, self.position = 1, 0
        return self.shown()

    @key("t", help="its best times, and its best first attempts", crib="tables")
    async def show_tables(self) -> None:
        page = await self._forts.page(self.me.account, self._choice.id)
        self.window.show(TextPage(self.window, "Fort", fort_page(page, self.columns)))

    @key("a", help="the figures of its army", crib="army")
    async def show_forces(self) -> None:
        forces = forces_table(await self._forts.forces_at(self._choice.id))
        self.window.show(TextPage(self.window, "The armies", forces.within(self.columns)))

    @key("l", help="of your own: its raids, and where they went", crib="log")
    async def show_log(self) -> None:
        me, fort = self.me.account, self._choice.id
        trails, raids = await self._forts.trails(me, fort), await self._forts.raids_on(me, fort)
        self.window.show(RaidLogScreen(self.me, *self._mazes[fort], trails, raids))

    @key("u", help="of your own: take it down", crib="unpublish")
    def ask_to_unpublish(self) -> None:
        async def unpublish() -> None:
            await self._forts.unpublish(self.me.account, fort.id)
            await self.shown()

        fort = self._choice
        if not fort.is_mine:
            raise Refused(f'the fort "{fort.name}" is not yours')
        self.window.ask(Confirmation(f'Take down "{fort.name}", with its tables?', unpublish))

    @key("f", help="raid a fort by its number or name")
    def ask_which(self) -> None:
        client = self.me.client
        self.window.ask(
            Question("Raid which?", lambda text: self.raids.on_fort(client, text, self.pace))
        )

    @key(">", "<", help=f"the next {PAGE} forts, or the last")
    def turn_page(self, key: str) -> Reaction:
        has_more = len(self.items) == PAGE
        self._page, self.position = max(self._page + (has_more if key == ">" else -1), 1), 0
        return self.shown()


class RaidLogScreen(Chooser[LoggedRaid]):
    title = "Raids on your fort"
    about = "Where raiders walked, dug and died, and each raid, which you can replay without fog."
    when_empty = "Nobody has raided it yet."

    def __init__(
        self, me: Visitor, army: Army, picture: str, trails: list[Trail], raids: list[LoggedRaid]
    ) -> None:
        super().__init__(me.window)
        self.me, self._army, self._picture, self._trails = me, army, picture, trails
        self.fill(raids, raids_table(raids))

    def body(self) -> list[Row]:
        legend = trails_legend(self.canvas) + line(f", in the last {TRAILS} raids")
        above = [*home_rows(self.canvas, self._army, self._picture, self._trails), legend]
        return above + self.list_rows(self.room - len(above), self.columns)

    @key("enter", help="replay it", crib="replay")
    def replay(self) -> Reaction:
        return self.me.go.load("replay", self.chosen.game) if self.chosen else None
