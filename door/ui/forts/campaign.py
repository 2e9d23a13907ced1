"""The campaign's missions, with the chosen one's briefing."""

from door.forts.progress import Progress
from door.forts.raids import Raids
from door.model.campaign import TWO_STARS, Mission
from door.term.styles import Style
from door.ui.fort_tables import campaign_table
from door.ui.forts.raid_chooser import RaidChooser
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.panel import BLANK, Row, line, padded, paragraph
from door.ui.visitor import Visitor


class CampaignScreen(RaidChooser[Mission]):
    title = "Campaign"
    about = (
        "Missions that go on from the tutorial, each with one idea. A win within the par earns "
        f"three stars, within {TWO_STARS} times the par two, and any other one. They can be played "
        "in any order, and as often as you like. Turns do not pass while you pause with ^P."
    )

    def __init__(
        self, me: Visitor, raids: Raids, progress: Progress, first: Mission | None = None
    ) -> None:
        super().__init__(me, raids)
        self._progress, self._first = progress, first

    async def shown(self) -> None:
        progress = await self._progress.campaign(self.me.account)
        if not self.items:
            first = self._first or next((each for each, turns in progress if not turns), None)
            self.position = first.number - 1 if first else 0
        self.fill([mission for mission, _ in progress], campaign_table(progress))

    def body(self) -> list[Row]:
        if (mission := self.chosen) is None:
            return []
        briefing = paragraph(" ".join(mission.briefing.split()), self.columns)
        below = [
            BLANK,
            line(mission.title, Style.ACCENT),
            *padded(briefing, 8 if self.is_narrow else 5),
        ]
        below.append(self.pace_row(f"Par {mission.par} turns, limit {mission.turns}. "))
        height = min(self.room - len(below), len(self.items) + 1)
        return padded(self.list_rows(height, self.columns), height) + below

    @key("enter", help="start the mission", crib="start")
    def start(self) -> Reaction:
        return (
            self.raids.on_mission(self.me.client, self.chosen, self.pace) if self.chosen else None
        )
