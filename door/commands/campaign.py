"""The campaign's command."""

from dataclasses import dataclass

from door.base.errors import Refused
from door.commands.call import Call
from door.commands.table import JSON, Arguments, arg, on_screen, optional
from door.forts.campaign import Campaign
from door.model.campaign import MissionScore, missions
from door.model.terms import PACES
from door.ui.visitor import Visitor


@dataclass(frozen=True)
class CampaignCommands:
    campaign: Campaign

    @on_screen(
        "campaign",
        "the missions; --json lists them, with my stars",
        optional("MISSION"),
        arg("-p", dest="pace", metavar="PACE", choices=list(PACES)),
        JSON,
    )
    async def show(self, asker: Visitor | Call, arguments: Arguments) -> None:
        if isinstance(asker, Call):
            scores = await self.campaign.scores(asker.caller.account)
            await asker.write_json([*map(mission_json, scores)])
            return
        named = (m for m in missions().values() if arguments.mission in (m.name, str(m.number)))
        if (mission := next(named, None)) is None and arguments.mission is not None:
            raise Refused(f"the missions are numbered from 1 to {len(missions())}")
        if arguments.pace:
            asker.prefer(raid_pace=arguments.pace)
        asker.go.open("campaign", mission)


def mission_json(score: MissionScore) -> dict[str, object]:
    fields = {name: getattr(score.mission, name) for name in ("number", "name", "title", "par")}
    return fields | {"stars": score.stars, "best": score.turns}
