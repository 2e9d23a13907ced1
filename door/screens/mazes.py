"""My setups and the shipped ones, with a preview: edit, rename and delete."""

from itertools import zip_longest

from door import shipped
from door.errors import Refused
from door.screens.frame.keytable import key
from door.screens.frame.pages import Chooser, Scroller
from door.screens.frame.panel import BLANK, Row, beside, line, paragraph, row
from door.screens.frame.prompts import Question, confirmation
from door.store import files
from door.store.files import Entry
from door.tables import table
from door.term.styles import Style
from door.term.widths import fit
from engine.board import COLS
from engine.files.setupfile import MAX_NAME, setup_name


class MazesScreen(Chooser[Entry]):
    title = "Mazes"
    about = "Your setups, which nobody else can see, and then those that everybody has."
    _picture = ""

    async def shown(self) -> None:
        entries = await self.hub.shelf(self.visit.line.account).entries()
        rows = ((fit(entry.name, 14), entry.file[:20]) for entry in entries)
        self.fill(entries, table(("NAME", "FILE"), rows))
        await self._preview()

    async def scroll(self, key: str) -> None:
        Scroller.scroll(self, key)
        await self._preview()

    async def _preview(self) -> None:
        shelf, chosen = self.hub.shelf(self.visit.line.account), self.chosen
        self._picture = (await shelf.picture(chosen) if chosen else None) or ""

    def body(self) -> list[Row]:
        left = self.columns - COLS - 2
        border = ("|", Style.DIM)
        preview = [row(border, text.ljust(COLS), border) for text in self._picture.split("\n")]
        upload = self.hub.address.scp("boards.war", self.visit.line.account.name)
        right = [line(self.chosen.name if self.chosen else "", Style.BOLD), *preview, BLANK]
        if not self.visit.line.account.is_guest:
            right += paragraph(f"To upload: {upload}", COLS, Style.DIM)
        sides = zip_longest(self.list_rows(self.room, left - 1), right, fillvalue=BLANK)
        return [beside(*each, left) for each in sides]

    def _my_choice(self) -> Entry:
        if self.chosen is None or self.chosen.file == shipped.SHIPPED_FOLDER:
            raise Refused("that maze is everybody's; edit it, and save your own copy")
        return self.chosen

    @key("enter", "e", help="open it in the editor", crib="edit", label="Enter")
    def edit(self) -> None:
        if chosen := self.chosen:
            bench = self.visit.bench
            if chosen.file != shipped.SHIPPED_FOLDER:
                bench.file = chosen.file
            bench.load(chosen.name, self._picture)
            self.visit.guide.to_editor()

    @key("n", help="draw a new maze", crib="new")
    def new(self) -> None:
        self.visit.bench.load("", "")
        self.visit.guide.to_editor()

    @key("r", help="rename it", crib="rename")
    def ask_for_name(self) -> None:
        entry = self._my_choice()
        self.visit.ask(
            Question("New name:", lambda name: self._rename(entry, name), limit=MAX_NAME)
        )

    async def _rename(self, entry: Entry, name: str) -> None:
        account = self.visit.line.account.id
        await self.hub.store.write(
            files.rename_setup, account, entry, setup_name(name) or entry.name
        )
        await self.shown()

    @key("d", help="delete it", crib="delete")
    def ask_to_delete(self) -> None:
        entry = self._my_choice()
        self.visit.ask(confirmation(f'Delete "{entry.name}"?', lambda: self._delete(entry)))

    async def _delete(self, entry: Entry) -> None:
        await self.hub.store.write(files.remove_setup, self.visit.line.account.id, entry)
        await self.shown()
