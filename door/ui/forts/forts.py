"""The forts to raid; and for an author, what raiders did in one."""

from itertools import chain

from door.base.errors import Refused
from door.forts.forts import PAGE, TRAILS, Forts
from door.forts.raids import Raids
from door.model.forts import RAID_TURNS, Fort, FortOrder, LoggedRaid
from door.term.styles import Style
from door.ui.fort_tables import fort_page, forts_table, raids_table
from door.ui.forts.raid_chooser import RaidChooser
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.pages import Chooser, TextPage
from door.ui.toolkit.panel import Row, row
from door.ui.toolkit.prompts import Confirmation, Question
from door.ui.visitor import Visitor
from engine.board import COLS
from engine.raids.trail import Trail

_ORDERS = {
    FortOrder.NEW: "Newest first",
    FortOrder.HARD: "Hardest first",
    FortOrder.UNCLEARED: "Not yet cleared by you",
    None: "Your own",
}
_WALKED, _DUG, _DIED = (":", Style.ROUTE), ("o", Style.PLACE), ("x", Style.FLASH)
_LEGEND = row(_WALKED, " walked  ", _DUG, " dug  ", _DIED, f" died, in the last {TRAILS} raids")


class FortsScreen(RaidChooser[Fort]):
    title = "Forts"
    about = (
        "A fort is somebody's maze, held by the computer with the men where they placed them. You "
        f"have {RAID_TURNS:,} turns to destroy its goal, and the fewer the better. Your first "
        "attempt is the only blind one, and has a table of its own. To publish a maze of yours, "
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
        self.fill(found, forts_table(found))

    def body(self) -> list[Row]:
        page = f", page {self._page}" if self._page > 1 or len(self.items) == PAGE else ""
        heading = self.pace_row(f"{_ORDERS[self._order]}{page}. ")
        return [heading, *self.list_rows(self.room - 1, self.columns)]

    @property
    def _choice(self) -> str:
        if self.chosen is None:
            raise Refused("no fort is chosen")
        return str(self.chosen.id)

    @key("enter", help="raid it", crib="raid")
    def raid(self) -> Reaction:
        return self.raids.on_fort(self.me.client, self._choice, self.pace)

    @key("s", help="sort: new, hard, not yet cleared by you, or your own", crib="sort")
    def sort(self) -> Reaction:
        orders = list(_ORDERS)
        self._order = orders[(orders.index(self._order) + 1) % len(orders)]
        self._page, self.position = 1, 0
        return self.shown()

    @key("t", help="its best times, and its best first attempts", crib="tables")
    async def show_tables(self) -> None:
        page = await self._forts.page(self.me.account, self._choice)
        self.window.show(TextPage(self.window, "Fort", fort_page(page)))

    @key("l", help="of your own: its raids, and where they went", crib="log")
    async def show_log(self) -> None:
        me, fort = self.me.account, self._choice
        marked = marked_rows(
            await self._forts.picture(me, fort), await self._forts.trails(me, fort)
        )
        self.window.show(RaidLogScreen(self.me, marked, await self._forts.raids_on(me, fort)))

    @key("u", help="of your own: take it down", crib="unpublish")
    def ask_to_unpublish(self) -> None:
        async def unpublish() -> None:
            await self._forts.unpublish(self.me.account, fort)
            await self.shown()

        fort = self._choice
        if not (self.chosen and self.chosen.is_mine):
            raise Refused(f"fort {fort} is not yours")
        self.window.ask(Confirmation(f"Take down fort {fort}, with its tables?", unpublish))

    @key("f", help="raid a fort by its number or name")
    def ask_which(self) -> None:
        line = self.me.client
        self.window.ask(
            Question("Raid which?", lambda text: self.raids.on_fort(line, text, self.pace))
        )

    @key(">", "<", help=f"the next {PAGE} forts, or the last")
    def turn_page(self, key: str) -> Reaction:
        has_more = len(self.items) == PAGE
        self._page, self.position = max(self._page + (has_more if key == ">" else -1), 1), 0
        return self.shown()


def marked_rows(picture: str, trails: list[Trail]) -> list[Row]:
    """The fort's picture, with what raiders did on it. A death hides the rest."""
    lines = [text.ljust(COLS) for text in picture.split("\n")]
    looks = [(char, Style.PLAIN) for char in "".join(lines)]
    for look, cells in zip((_WALKED, _DUG, _DIED), zip(*trails, strict=True), strict=False):
        for cell in chain.from_iterable(cells):
            if look is not _WALKED or looks[cell][0] == " ":
                looks[cell] = look
    return [row(*looks[at : at + COLS]) for at in range(0, len(looks), COLS)]


class RaidLogScreen(Chooser[LoggedRaid]):
    title = "Raids on your fort"
    about = "Where raiders walked, dug and died, and each raid, which you can replay without fog."
    when_empty = "Nobody has raided it yet."

    def __init__(self, me: Visitor, marked: list[Row], raids: list[LoggedRaid]) -> None:
        super().__init__(me.window)
        self.me, self._above = me, [*marked, _LEGEND]
        self.fill(raids, raids_table(raids))

    def body(self) -> list[Row]:
        return self._above + self.list_rows(self.room - len(self._above), self.columns)

    @key("enter", help="replay it", crib="replay")
    def replay(self) -> Reaction:
        return self.me.go.load("replay", self.chosen.game) if self.chosen else None
