"""Forts, the daily fort and the campaign."""

from door.commands.forts import FortCommands
from door.features.feature import Feature
from door.forts.results import count_raid
from door.services import Services
from door.ui.forts.author import ask_to_publish, try_maze
from door.ui.forts.campaign import CampaignScreen
from door.ui.forts.daily import DailyScreen
from door.ui.forts.forts import FortsScreen
from door.ui.forts.raid import RaidScreen
from door.ui.visitor import Link


def feature(use: Services) -> Feature:
    raids = use.raids
    return Feature(
        screens={
            "daily": lambda me: DailyScreen(me, raids, use.progress),
            "forts": lambda me: FortsScreen(me, raids, use.forts),
            "campaign": lambda me: CampaignScreen(me, raids, use.progress),
            "trial": lambda me, level: try_maze(me, use.matches.unrecorded, level),
            "publish": lambda me, drawing: ask_to_publish(me, use.forts, drawing),
            "raid match": lambda me, seat: RaidScreen(me, seat, raids),
        },
        links=[
            Link("daily", "PLAY", "*", "Daily fort"),
            Link("forts raid", "PLAY", "#", "Forts"),
            Link("campaign", "PLAY", "+", "Campaign"),
        ],
        commands=[FortCommands(use.forts, raids, use.progress, use.library)],
        on_result=[count_raid],
    )
