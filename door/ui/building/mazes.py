"""My setups and the shipped ones, with a preview: edit, rename and delete."""

from door.base.errors import Refused
from door.model import shipped
from door.model.files import SetupRef
from door.term.styles import Style
from door.term.widths import shortened
from door.ui.building.preview import MazeChooser
from door.ui.building.previous import PreviousScreen
from door.ui.tables import table
from door.ui.toolkit.keytable import key
from door.ui.toolkit.panel import Row, line, paragraph
from door.ui.toolkit.prompts import Confirmation, Question
from engine.board import COLS
from engine.files.setupfile import MAX_NAME, Drawing


class MazesScreen(MazeChooser[SetupRef]):
    title = "Mazes"
    about = "Your setups, which nobody else can see, and then those that everybody has."

    async def shown(self) -> None:
        refs = await self.me.files.setups()
        rows = ((ref.name, ref.file) for ref in refs)
        self.fill(refs, table(("NAME", "FILE"), rows, ["FILE"]))
        await self.move_to(self.position)

    async def picture_of(self, item: SetupRef) -> str | None:
        return await self.me.files.picture(item)

    def caption(self) -> list[Row]:
        me = self.me
        rows = [line(shortened(self.chosen.name if self.chosen else "", COLS), Style.BOLD)]
        if me.has_shell and not me.account.is_guest:
            upload = me.address.scp("boards.war", me.account.name)
            rows += paragraph(f"To upload: {upload}", COLS, Style.DIM)
        return rows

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
            work.load(chosen.name, self.picture or "")
            self.me.go.to_editor()

    @key("n", help="draw a new maze", crib="new")
    def new(self) -> None:
        self.me.work.load("", "")
        self.me.go.to_editor()

    @key("p", help="publish a copy of it, as a fort for others to raid", crib="publish")
    def publish(self) -> None:
        self.me.go.open("publish", Drawing(self._my_choice().name, self.picture or ""))

    @key("g", help="offer a player a copy of it", crib="give")
    def ask_whom_to_give(self) -> None:
        async def give(name: str) -> None:
            self.window.say(await self.me.lobby.mailbox.give(self.me.account, drawing, name))

        drawing = Drawing(self._my_choice().name, self.picture or "")
        self.window.ask(Question("Offer it to whom?", give, limit=20))

    @key("r", help="rename it", crib="rename")
    def ask_for_name(self) -> None:
        ref = self._my_choice()
        self.window.ask(Question("New name:", lambda name: self._rename(ref, name), limit=MAX_NAME))

    async def _rename(self, ref: SetupRef, name: str) -> None:
        await self.me.files.rename_setup(ref, name)
        await self.shown()

    @key("d", help="delete it", crib="delete")
    def ask_to_delete(self) -> None:
        ref = self._my_choice()
        self.window.ask(Confirmation(f'Delete "{ref.name}"?', lambda: self._delete(ref)))

    async def _delete(self, ref: SetupRef) -> None:
        await self.me.files.remove_setup(ref)
        await self.shown()
        self.window.say(f'Deleted "{ref.name}"; u brings it back.')

    @key("u", help="bring back what was deleted, saved over or refused", crib="bring back")
    def show_previous(self) -> None:
        self.window.show(PreviousScreen(self.me))
