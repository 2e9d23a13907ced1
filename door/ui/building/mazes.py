"""My setups and the shipped ones, with a preview: edit, rename and delete."""

from itertools import zip_longest

from door.base.errors import Refused
from door.model import shipped
from door.model.files import SetupRef
from door.term.styles import Style
from door.term.widths import shortened
from door.ui.tables import table
from door.ui.toolkit.keytable import key
from door.ui.toolkit.pages import Chooser
from door.ui.toolkit.panel import BLANK, Row, beside, line, padded, paragraph, row
from door.ui.toolkit.prompts import Confirmation, Question
from door.ui.visitor import Visitor
from engine.board import COLS, HOME_ROWS
from engine.files.setupfile import MAX_NAME, Drawing


class MazesScreen(Chooser[SetupRef]):
    title = "Mazes"
    about = "Your setups, which nobody else can see, and then those that everybody has."
    _picture = ""

    def __init__(self, me: Visitor) -> None:
        super().__init__(me.window)
        self.me, self._files = me, me.files

    async def shown(self) -> None:
        refs = await self._files.setups()
        rows = ((ref.name, ref.file) for ref in refs)
        self.fill(refs, table(("NAME", "FILE"), rows, ["FILE"]))
        await self._preview()

    async def move_to(self, position: int) -> None:
        super().move_to(position)
        await self._preview()

    async def _preview(self) -> None:
        chosen = self.chosen
        self._picture = (await self._files.picture(chosen) if chosen else None) or ""

    def body(self) -> list[Row]:
        if self.is_narrow:
            height = self.room - HOME_ROWS - 1
            listed = padded(self.list_rows(height, self.columns), height)
            return [*listed, line("-" * COLS, Style.DIM), *map(line, self._picture.split("\n"))]
        left = self.columns - COLS - 2
        border = ("|", Style.DIM)
        preview = [row(border, text.ljust(COLS), border) for text in self._picture.split("\n")]
        upload = self.me.address.scp("boards.war", self.me.account.name)
        right = [
            line(shortened(self.chosen.name if self.chosen else "", COLS), Style.BOLD),
            *preview,
            BLANK,
        ]
        if not self.me.account.is_guest:
            right += paragraph(f"To upload: {upload}", COLS, Style.DIM)
        sides = zip_longest(self.list_rows(self.room, left - 1), right, fillvalue=BLANK)
        return [beside(*each, left) for each in sides]

    def _my_choice(self) -> SetupRef:
        if self.chosen is None or self.chosen.file == shipped.SHIPPED_FOLDER:
            raise Refused("that maze is everybody's; edit it, and save your own copy")
        return self.chosen

    @key("enter", "e", help="open it in the editor", crib="edit", label="Enter")
    def edit(self) -> None:
        if chosen := self.chosen:
            work = self.me.work
            if chosen.file != shipped.SHIPPED_FOLDER:
                work.file = chosen.file
            work.load(chosen.name, self._picture)
            self.me.go.to_editor()

    @key("n", help="draw a new maze", crib="new")
    def new(self) -> None:
        self.me.work.load("", "")
        self.me.go.to_editor()

    @key("p", help="publish a copy of it, as a fort for others to raid", crib="publish")
    def publish(self) -> None:
        self.me.go.open("publish", Drawing(self._my_choice().name, self._picture))

    @key("g", help="offer a player a copy of it", crib="give")
    def ask_whom_to_give(self) -> None:
        async def give(name: str) -> None:
            self.window.say(await self.me.lobby.mailbox.give(self.me.account, drawing, name))

        drawing = Drawing(self._my_choice().name, self._picture)
        self.window.ask(Question("Offer it to whom?", give, limit=20))

    @key("r", help="rename it", crib="rename")
    def ask_for_name(self) -> None:
        ref = self._my_choice()
        self.window.ask(Question("New name:", lambda name: self._rename(ref, name), limit=MAX_NAME))

    async def _rename(self, ref: SetupRef, name: str) -> None:
        await self._files.rename_setup(ref, name)
        await self.shown()

    @key("d", help="delete it", crib="delete")
    def ask_to_delete(self) -> None:
        ref = self._my_choice()
        self.window.ask(Confirmation(f'Delete "{ref.name}"?', lambda: self._delete(ref)))

    async def _delete(self, ref: SetupRef) -> None:
        await self._files.remove_setup(ref)
        await self.shown()
