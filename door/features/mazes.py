"""Drawing mazes, and keeping them."""

from door.commands.files import FileCommands
from door.features.feature import Feature
from door.services import Services
from door.ui.account.password_offer import PasswordOffer
from door.ui.building.editor import EditorScreen
from door.ui.building.mazes import MazesScreen
from door.ui.building.previous import PreviousScreen
from door.ui.visitor import Link


def feature(use: Services) -> Feature:
    offer = PasswordOffer(use.credentials, use.archive)
    return Feature(
        screens={
            "mazes": MazesScreen,
            "previous": PreviousScreen,
            "password": offer.ask,
            "editor": lambda me: EditorScreen(me, use.archive, offer.make),
            "edit": lambda me: me.go.to_editor(),
        },
        links=[Link("mazes build", "Build", "draw and keep your mazes", key="5"), Link("edit")],
        commands=[FileCommands(use.library, use.archive, use.lobby.mailbox)],
        suggestions=[offer.suggestions],
    )
