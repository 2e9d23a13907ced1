"""Waiting for room on a full server."""

from door.matches.gate import Ticket
from door.ui.toolkit.pages import Subpage
from door.ui.toolkit.panel import Row, paragraph
from door.ui.visitor import Visitor


class QueueScreen(Subpage):
    title = "Waiting for room"
    about = "Going back gives up your position, and costs no attempt."

    def __init__(self, me: Visitor, ticket: Ticket) -> None:
        super().__init__(me.window)
        self.me, self._ticket = me, ticket

    def body(self) -> list[Row]:
        return paragraph(self._ticket.notice, self.columns)

    def closed(self) -> None:
        if self.me.client.state is self._ticket:
            self.me.lobby.matchmaker.step_back(self.me.client)
