"""The campaign's missions, with the chosen one's briefing."""

from door.forts.campaign import Campaign
from door.forts.raids import Raids
from door.model.campaign import MOST_STARS, Mission, first_unwon
from door.term.styles import Style
from door.ui.forts.raid_chooser import RaidChooser
from door.ui.tables import table
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.panel import BLANK, Row, line, padded, paragraph, row
from door.ui.visitor import Visitor


class CampaignScreen(RaidChooser[Mission]):
    title = "Campaign"
    about = (
        "Missions that go on from the tutorial, each with one idea to work out. A win earns one "
        "star, the idea another and speed a third, and your best game counts. Play them in any "
        "order, and as often as you like. Turns do not pass while you pause with ^P."
    )

    def __init__(
        self,
        me: Visitor,
        raids: Raids,
        campaign: Campaign,
        first: Mission | None = None,
        shows_hint: bool = False,
    ) -> None:
        super().__init__(me, raids)
        self._campaign, self._first = campaign, first
        self._hinted = first if shows_hint else None

    async def shown(self) -> None:
        scores = await self._campaign.scores(self.me.account)
        if not self.items and (first := self._first or first_unwon(scores)):
            self.position = first.number - 1
        rows = (
            (mission.number, mission.title, ("*" * stars).ljust(MOST_STARS, "."), turns or "")
            for mission, stars, turns in scores
        )
        self.fill([each.mission for each in scores], table(("", "MISSION", "STARS", "BEST"), rows))

    def body(self) -> list[Row]:
        if (mission := self.chosen) is None:
            return []
        is_hinted = mission is self._hinted
        text = " ".join((f"Hint: {mission.hint}" if is_hinted else mission.briefing).split())
        words = paragraph(text, self.columns, Style.GOOD if is_hinted else Style.PLAIN)
        stars = [row(("* ", Style.ACCENT), f"{aim}  ") for aim in mission.aims]
        below = [
            BLANK,
            line(mission.title, Style.ACCENT),
            *padded(words, 5 if self.is_narrow else 3),
            *(stars if self.is_narrow else [sum(stars, ())]),
            self.pace_row(f"At most {mission.turns} turns. "),
        ]
        height = min(self.room - len(below), len(self.items) + 1)
        return padded(self.list_rows(height, self.columns), height) + below

    @key("enter", help="start the mission", crib="start")
    def start(self) -> Reaction:
        return (
            self.raids.on_mission(self.me.client, self.chosen, self.pace) if self.chosen else None
        )

    @key("h", help="show the mission's answer, or hide it", crib="hint")
    def toggle_hint(self) -> None:
        self._hinted = None if self._hinted is self.chosen else self.chosen
