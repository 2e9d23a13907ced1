"""Commands for forts and the daily fort."""

from dataclasses import dataclass

from door.base.address import Address
from door.commands.call import Call
from door.commands.table import JSON, Arguments, arg, on_screen, plain
from door.forts.dailies import Dailies
from door.forts.forts import PAGE, WARNING, Forts
from door.forts.progress import Progress
from door.forts.raids import Raids
from door.library.library import Library
from door.library.uploads import file_name
from door.model.files import DEFAULT_FILE
from door.model.forts import Fort, FortOrder
from door.model.terms import PACES
from door.ui.fort_tables import date_of, fort_page, forts_table, raids_table
from door.ui.tables import timestamp
from door.ui.visitor import Visitor
from engine.objects import Kind

_FORT = arg("words", metavar="FORT", nargs="+")
_PACE = arg("-p", dest="pace", metavar="PACE", choices=list(PACES))


@dataclass(frozen=True)
class FortCommands:
    forts: Forts
    raids: Raids
    progress: Progress
    dailies: Dailies
    library: Library
    address: Address

    @plain(
        "publish",
        "make a fort of a copy of a setup",
        arg("words", metavar="SETUP", nargs="+"),
        arg("-f", dest="file", metavar="FILE", default=DEFAULT_FILE),
        arg("-o", dest="objects", metavar="OBJECTS"),
    )
    async def publish(self, call: Call, arguments: Arguments) -> None:
        own = self.library.files_of(call.account)
        drawing = await own.find_setup(" ".join(arguments.words), file_name(arguments.file))
        terms = await own.terms(arguments.objects, "classic")
        id = await self.forts.publish(call.account, drawing, terms)
        await call.write(f'"{drawing.name}" is now fort {id}. {WARNING}\n')
        if link := self.address.link("fort", id):
            await call.write(f"{link}\n")

    @plain("unpublish", "take down a fort of mine, with its tables", _FORT)
    async def unpublish(self, call: Call, arguments: Arguments) -> None:
        fort = await self.forts.unpublish(call.account, " ".join(arguments.words))
        await call.write(f'Took down "{fort.name}", number {fort.id}.\n')

    @plain(
        "forts",
        "the forts to raid",
        arg("--sort", choices=list(FortOrder), default=FortOrder.NEW),
        arg("--page", metavar="N", type=int, default=1),
        JSON,
    )
    async def list_forts(self, call: Call, arguments: Arguments) -> None:
        order = FortOrder(arguments.sort)
        found = await self.forts.listing(call.caller.account, order, arguments.page)
        await call.answer(arguments.json, [*map(fort_json, found)], forts_table(found))
        if len(found) == PAGE:
            call.note(f"For more: forts --sort {order} --page {arguments.page + 1}")

    @plain("fort", "a fort's tables and army; for its author, its raids too", _FORT, JSON)
    async def show_fort(self, call: Call, arguments: Arguments) -> None:
        page = await self.forts.page(call.caller.account, " ".join(arguments.words))
        fort = page.fort
        log = await self.forts.raids_on(call.account, fort.id) if fort.is_mine else []
        lines = [*fort_page(page), "", *raids_table(log)] if log else fort_page(page)
        tables = {
            "best_times": [each._asdict() for each in page.best],
            "first_attempts": [each._asdict() for each in page.first_attempts],
            "objects": [*map(_kind_json, page.forces.army.kinds)],
            "log": [each._asdict() | {"date": timestamp(each.date)} for each in log],
        }
        await call.answer(arguments.json, fort_json(fort) | tables, lines)

    @on_screen("raid", "raid a fort, by its number or name", _FORT, _PACE)
    async def raid(self, me: Visitor, arguments: Arguments) -> None:
        pace = arguments.pace or me.account.preferences.raid_pace
        await self.raids.on_fort(me.client, " ".join(arguments.words), pace)

    @on_screen("daily", "today's fort; --json prints its standings", JSON)
    async def daily(self, asker: Visitor | Call, arguments: Arguments) -> None:
        if isinstance(asker, Visitor):
            asker.go.open("daily")
            return
        await self.dailies.fort_of(today := self.dailies.today)
        daily = await self.progress.daily(asker.caller.account, today)
        standings = [each._asdict() for each in daily.standings]
        await asker.write_json(daily._asdict() | {"day": date_of(daily), "standings": standings})


def fort_json(fort: Fort) -> dict[str, object]:
    fields = "id", "name", "author", "army", "raids", "clears", "best", "holder", "par", "line"
    marks = {"proven": fort.is_proven, "cleared_by_me": fort.is_cleared}
    return {name: getattr(fort, name) for name in fields} | marks


def _kind_json(kind: Kind) -> dict[str, object]:
    fields = "char", "shown", "flags", "life", "view", "min", "max"
    return {name: getattr(kind, name) for name in fields}
