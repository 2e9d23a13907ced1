"""Drawing mazes, and keeping them."""

from door.commands.files import FileCommands
from door.features.feature import Feature
from door.services import Services
from door.ui.building.editor import EditorScreen
from door.ui.building.mazes import MazesScreen
from door.ui.visitor import Link


def feature(use: Services) -> Feature:
    return Feature(
        screens={
            "mazes": MazesScreen,
            "editor": EditorScreen,
            "edit": lambda me: me.go.to_editor(),
        },
        links=[Link("mazes", "Build", "draw and keep your mazes", key="5"), Link("edit")],
        commands=[FileCommands(use.library, use.archive)],
    )
