"""The routes of the selected men, as marks on the board."""

from collections.abc import Mapping

from door.matches.viewers import Participant
from door.term.tiles import Mark
from door.ui.boardview.board import NO_MARKS
from engine.tasks import Preview

_MOST_MEN = 3  # of a larger group, whose men go much the same way


def route_marks(participant: Participant, selected: str) -> Mapping[int, Mark]:
    men = participant.on_tasks(selected)
    if not men:
        return NO_MARKS
    routes = [route for man in men[:_MOST_MEN] if (route := participant.route(man))]
    marks = {cell: Mark.ROUTE for route in routes for cell in route}
    return marks | {route[-1]: Mark.PLACE for route in routes}


def preview_marks(preview: Preview, place: int) -> dict[int, Mark]:
    return dict.fromkeys(preview.cells, Mark.ROUTE) | dict.fromkeys(
        (place, *preview.places), Mark.PLACE
    )
