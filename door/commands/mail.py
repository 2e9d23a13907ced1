"""Commands for what waits while a player is away."""

from dataclasses import dataclass

from door.base.errors import Refused
from door.base.ids import read_id
from door.commands.call import Call
from door.commands.table import JSON, Arguments, arg, optional, plain, required
from door.library.library import Library
from door.library.uploads import file_name
from door.lobby.mailbox import Mailbox
from door.model.files import DEFAULT_FILE
from door.model.mail import Mail, MailKind
from door.ui.tables import date_and_time, timestamp


@dataclass(frozen=True)
class MailCommands:
    mailbox: Mailbox
    library: Library

    @plain(
        "give",
        "offer a player a copy of a setup",
        arg("words", metavar="SETUP", nargs="+"),
        required("NAME"),
        arg("-f", dest="file", metavar="FILE", default=DEFAULT_FILE),
    )
    async def give(self, call: Call, arguments: Arguments) -> None:
        own = self.library.files_of(call.account)
        drawing = await own.find_setup(" ".join(arguments.words), file_name(arguments.file))
        await call.write(await self.mailbox.give(call.account, drawing, arguments.name) + "\n")

    @plain(
        "news",
        "what happened while I was away; or answer an offer",
        arg("answer", choices=("take", "refuse"), nargs="?"),
        optional("OFFER"),
        JSON,
    )
    async def news(self, call: Call, arguments: Arguments) -> None:
        if arguments.answer:
            number = read_id(arguments.offer or "")
            if number is None:
                raise Refused("give the number of the offer, as `news` shows it")
            takes = arguments.answer == "take"
            await call.write(await self.mailbox.answer(call.account, number, takes) + "\n")
            return
        found = await self.mailbox.read(call.account)
        lines = [*map(_as_text, found)] or ["No news."]
        await call.answer(arguments.json, [*map(mail_json, found)], lines)


def mail_json(mail: Mail) -> dict[str, object]:
    fields = mail._asdict() | {"date": timestamp(mail.date), "text": str(mail)}
    if mail.kind is not MailKind.UPLOAD:
        del fields["reason"], fields["kept_as"]
    return fields


def _as_text(mail: Mail) -> str:
    hint = f" (replay {mail.game})" if mail.game else ""
    if mail.kind is MailKind.OFFER:
        hint = f" (news take {mail.id}, or news refuse {mail.id})"
    mark = "*" if mail.is_new else " "
    return f"{mark} {date_and_time(mail.date)}  {mail}{hint}"
