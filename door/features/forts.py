"""Forts and the daily fort."""

from collections.abc import AsyncIterator

from door.commands.forts import FortCommands
from door.features.feature import Feature
from door.forts.results import count_raid
from door.services import Services
from door.ui.forts.author import ask_to_publish, try_maze
from door.ui.forts.daily import DailyScreen
from door.ui.forts.forts import FortsScreen
from door.ui.forts.raid import RaidScreen
from door.ui.visitor import Link, Suggestion, Urgency, Visitor


def feature(use: Services) -> Feature:
    raids = use.raids

    async def whats_next(me: Visitor) -> AsyncIterator[Suggestion]:
        if not await use.progress.has_tried_daily(me.account):
            yield Suggestion(Urgency.IDEA, "Today's fort is waiting for you", ("daily",))

    return Feature(
        screens={
            "daily": lambda me, day=None: DailyScreen(me, raids, use.progress, use.dailies, day),
            "forts": lambda me: FortsScreen(me, raids, use.forts),
            "trial": lambda me, level: try_maze(me, use.matches.unrecorded, level),
            "publish": lambda me, drawing: ask_to_publish(me, use.forts, drawing),
            "raid match": lambda me, seat: RaidScreen(me, seat, raids),
        },
        links=[
            Link("daily", "Daily fort", "one try, the same for all", key="3"),
            Link("forts raid", "Forts", "raid other people's mazes", key="4"),
        ],
        commands=[
            FortCommands(
                use.forts, raids, use.progress, use.dailies, use.library, use.common.address
            )
        ],
        suggestions=[whats_next],
        on_result=[count_raid],
    )
