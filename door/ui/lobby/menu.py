"""All that the lobby does not show by itself."""

from door.ui.tables import table
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.pages import Chooser
from door.ui.visitor import Link, Visitor


class MoreScreen(Chooser[Link]):
    title = "More"
    about = "Each of these also opens when its word is typed in the lobby."
    opens_at_a_click = True

    def __init__(self, me: Visitor) -> None:
        super().__init__(me.window)
        self.me = me
        links = [each for each in me.go.links if each.label and not each.key]
        rows = ((each.label, each.blurb, each.screen) for each in links)
        self.fill(links, table(("", "", "OR TYPE"), rows, optional=["OR TYPE"]))

    @key("enter", help="open it", crib="open")
    def open(self) -> Reaction:
        return self.me.go.load(self.items[self.position].screen)
