"""Drawing mazes, and keeping them."""

from door.commands.files import FileCommands
from door.features.feature import Feature
from door.services import Services
from door.ui.building.editor import EditorScreen
from door.ui.building.mazes import MazesScreen
from door.ui.visitor import Link


def feature(use: Services) -> Feature:
    files, address = use.library.files_of, use.common.address
    return Feature(
        screens={
            "mazes": lambda me: MazesScreen(me, files(me.account), use.lobby.mailbox, address),
            "editor": lambda me: EditorScreen(me, use.lobby, files(me.account), use.accounts),
            "edit": lambda me: me.go.to_editor(),
        },
        links=[Link("mazes", "MINE", "3", "My mazes"), Link("edit")],
        commands=[FileCommands(use.library, use.archive)],
    )
