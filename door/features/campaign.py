"""The campaign. Its missions are played as raids."""

from collections.abc import AsyncIterator

from door.commands.campaign import CampaignCommands
from door.features.feature import Feature
from door.forts.campaign import award_stars
from door.model.campaign import first_unwon
from door.services import Services
from door.ui.forts.campaign import CampaignScreen
from door.ui.visitor import Link, Suggestion, Urgency, Visitor


def feature(use: Services) -> Feature:
    async def next_mission(me: Visitor) -> AsyncIterator[Suggestion]:
        if mission := first_unwon(await use.campaign.scores(me.account)):
            text = f"Next mission: {mission.number}, {mission.title}"
            yield Suggestion(Urgency.IDEA, text, ("campaign",))

    return Feature(
        screens={"campaign": lambda me, *at: CampaignScreen(me, use.raids, use.campaign, *at)},
        links=[Link("campaign", "Campaign", "missions with one idea each", key="2")],
        commands=[CampaignCommands(use.campaign)],
        suggestions=[next_mission],
        on_result=[award_stars],
    )
