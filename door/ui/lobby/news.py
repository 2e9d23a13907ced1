"""What happened while I was away."""

from door.base.errors import Refused
from door.model.mail import Mail, MailKind
from door.term.styles import Style
from door.ui.boardview.stills import THUMBNAIL_ROWS, thumbnail
from door.ui.building.preview import army_for, maze_rows
from door.ui.tables import date_and_time, table
from door.ui.toolkit.keytable import key
from door.ui.toolkit.pages import Chooser, Subpage
from door.ui.toolkit.panel import BLANK, Row, line, padded, paragraph
from door.ui.visitor import Visitor

_DETAIL_ROWS = 5 + THUMBNAIL_ROWS


class OfferScreen(Subpage):
    title = "The maze on offer"

    def __init__(self, me: Visitor, picture: str) -> None:
        super().__init__(me.window)
        self.me, self._picture = me, picture

    def body(self) -> list[Row]:
        return maze_rows(self.me, self.canvas, self._picture)


class NewsScreen(Chooser[Mail]):
    title = "News"
    about = (
        "Raids on your forts, records of yours that fell, who named you while you were away, mazes "
        "that you are offered, and uploads that were refused. * marks what is new. Players whom "
        "you ignore are left out."
    )
    when_empty = "No news."
    _picture = ""  # of the chosen offer

    def __init__(self, me: Visitor) -> None:
        super().__init__(me.window)
        self.me, self._mailbox = me, me.lobby.mailbox

    async def shown(self) -> None:
        found = await self._mailbox.read(self.me.account)
        self.fill(found, table(("", ""), (("*" if each.is_new else "", each) for each in found)))
        await self.move_to(self.position)

    async def move_to(self, position: int) -> None:
        super().move_to(position)
        self._picture = ""
        if self.chosen and self.chosen.kind is MailKind.OFFER:
            self._picture = (await self._mailbox.offered(self.me.account, self.chosen.id)).picture

    def body(self) -> list[Row]:
        height = self.room - _DETAIL_ROWS
        rows = padded(self.list_rows(height, self.columns), height)
        if mail := self.chosen:
            rows += [
                BLANK,
                line(date_and_time(mail.date), Style.DIM),
                *paragraph(str(mail), self.columns),
            ]
        if self._picture and (army := army_for(self.me, self._picture)):
            rows += thumbnail(self.canvas, army, self._picture)
        return rows

    @key("enter", help="replay the raid, see the maze, or name that player", crib="open")
    async def open(self) -> None:
        mail = self.chosen
        if mail and mail.game:
            await self.me.go.load("replay", mail.game)
        elif mail and mail.kind is MailKind.OFFER:
            self.window.show(OfferScreen(self.me, self._picture))
        elif mail and mail.kind is MailKind.NAMED:
            await self.me.go.name_opponent(mail.who)
            self.me.go.to_editor()
        elif mail and mail.kind is MailKind.UPLOAD:
            self.me.go.open("previous")
        elif mail and mail.kind is MailKind.RAID:
            raise Refused("that raid is no longer kept")
        elif mail:
            self.me.go.open("forts")

    @key("t", help="take the maze that is offered", crib="take")
    @key("r", help="refuse it", crib="refuse")
    async def answer(self, key: str) -> None:
        if not (self.chosen and self.chosen.kind is MailKind.OFFER):
            raise Refused("that is no offer of a maze")
        said = await self._mailbox.answer(self.me.account, self.chosen.id, takes=key == "t")
        await self.shown()
        self.window.say(said)
