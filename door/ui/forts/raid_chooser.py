"""A list from which a raid is started, at a pace that is remembered."""

from typing import TypeVar

from door.forts.raids import Raids
from door.model.terms import PACES
from door.term.styles import Style
from door.ui.toolkit.keytable import key
from door.ui.toolkit.pages import Chooser
from door.ui.toolkit.panel import Row, row
from door.ui.toolkit.targets import clickable
from door.ui.visitor import Visitor

T = TypeVar("T")


class RaidChooser(Chooser[T]):
    def __init__(self, me: Visitor, raids: Raids) -> None:
        super().__init__(me.window)
        self.me, self.raids = me, raids

    @property
    def pace(self) -> str:
        return self.me.account.preferences.raid_pace

    def pace_row(self, before: str = "") -> Row:
        return row((before, Style.DIM)) + clickable(row(("Pace: ", Style.DIM), self.pace), "p")

    @key("p", help="choose the pace of your raids", crib="pace")
    async def change_pace(self) -> None:
        paces = list(PACES)
        await self.me.prefer(raid_pace=paces[(paces.index(self.pace) + 1) % len(paces)])
