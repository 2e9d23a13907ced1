"""What happened while I was away."""

from door.base.errors import Refused
from door.model.mail import Mail, MailKind
from door.term.styles import Style
from door.ui.tables import date_and_time, table
from door.ui.toolkit.keytable import key
from door.ui.toolkit.pages import Chooser, TextPage
from door.ui.toolkit.panel import BLANK, Row, line, padded, paragraph
from door.ui.visitor import Visitor

_DETAIL_ROWS = 5


class NewsScreen(Chooser[Mail]):
    title = "News"
    about = (
        "Raids on your forts, records of yours that fell, who named you while you were away, and "
        "mazes that you are offered. * marks what is new. Players whom you ignore are left out."
    )
    when_empty = "No news."

    def __init__(self, me: Visitor) -> None:
        super().__init__(me.window)
        self.me, self._mailbox = me, me.lobby.mailbox

    async def shown(self) -> None:
        found = await self._mailbox.read(self.me.account)
        self.fill(found, table(("", ""), (("*" if each.is_new else "", each) for each in found)))

    def body(self) -> list[Row]:
        height = self.room - _DETAIL_ROWS
        rows = padded(self.list_rows(height, self.columns), height)
        if mail := self.chosen:
            rows += [
                BLANK,
                line(date_and_time(mail.date), Style.DIM),
                *paragraph(str(mail), self.columns),
            ]
        return rows

    @key("enter", help="replay the raid, see the maze, or name that player", crib="open")
    async def open(self) -> None:
        mail = self.chosen
        if mail and mail.game:
            await self.me.go.load("replay", mail.game)
        elif mail and mail.kind is MailKind.OFFER:
            drawing = await self._mailbox.offered(self.me.account, mail.id)
            self.window.show(
                TextPage(self.window, "The maze on offer", drawing.picture.split("\n"))
            )
        elif mail and mail.kind is MailKind.NAMED:
            await self.me.go.name_opponent(mail.who)
            self.me.go.to_editor()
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
