"""Mazes and files that were deleted, saved over or refused, and bringing them back."""

from door.base.errors import EXPECTED, sentence
from door.model.files import PreviousVersion, VersionKind
from door.term.styles import Style
from door.ui.building.preview import MazeChooser
from door.ui.tables import date_and_time, table
from door.ui.toolkit.keytable import key
from door.ui.toolkit.panel import Row, paragraph
from door.ui.toolkit.prompts import Confirmation
from engine.board import COLS
from engine.objects import Army

_KINDS = {VersionKind.SETUP: "maze", VersionKind.FILE: "file", VersionKind.REFUSED: "refused"}


class PreviousScreen(MazeChooser[PreviousVersion]):
    title = "Previous versions"
    about = (
        "Mazes and files that you deleted or saved over, and uploads that were refused, the latest "
        "first. Bringing one back replaces no maze. The oldest make room for new ones."
    )
    when_empty = "Nothing has been deleted or saved over."
    _content = ""  # of the chosen one, in words

    async def shown(self) -> None:
        versions = (await self.me.files.previous_versions())[::-1]
        rows = ((each.setup or each.file, _KINDS[each.kind]) for each in versions)
        self.fill(versions, table(("NAME", "KIND"), rows))
        await self.move_to(self.position)

    async def picture_of(self, item: PreviousVersion) -> str | None:
        try:
            upload = await self.me.files.previous_content(item)
        except EXPECTED as error:
            self._content = sentence(error)
            return None
        self._content = sentence(f"{upload.summary}, from {item.file}")
        return None if isinstance(upload.content, Army) else upload.content[0].picture

    def caption(self) -> list[Row]:
        if not (version := self.chosen):
            return []
        kept = f"{date_and_time(version.modified)}, {version.path}"
        return paragraph(self._content, COLS) + paragraph(kept, COLS, Style.DIM)

    @key("enter", help="bring it back", crib="bring back", label="Enter")
    async def bring_back(self) -> None:
        if version := self.chosen:
            notes = await self.me.files.bring_back(version)
            self.window.back()
            name = f'"{version.setup}"' if version.setup else version.file
            self.window.say(" ".join([f"Brought back {name}.", *map(sentence, notes[:1])]))

    @key("d", help="delete it for good, to make room", crib="delete for good")
    def ask_to_delete(self) -> None:
        async def delete(version: PreviousVersion) -> None:
            await self.me.files.remove_previous(version)
            await self.shown()

        if chosen := self.chosen:
            self.window.ask(Confirmation(f"Delete {chosen.name} for good?", lambda: delete(chosen)))
