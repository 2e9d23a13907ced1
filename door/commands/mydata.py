"""All that the server holds about a player, from every service that holds any."""

import json
from collections.abc import AsyncIterator
from dataclasses import asdict, dataclass

from door.accounts.credentials import Credentials
from door.commands.account import keys_json
from door.commands.call import Call
from door.commands.campaign import mission_json
from door.commands.community import report_json
from door.commands.events import my_events_json
from door.commands.forts import fort_json
from door.commands.lists import game_json, standing_json
from door.commands.mail import mail_json
from door.commands.table import Arguments, plain
from door.events.events import Events
from door.forts.campaign import Campaign
from door.forts.forts import Forts
from door.forts.progress import Progress
from door.library.drafts import Drafts
from door.library.library import Library
from door.lobby.mailbox import Mailbox
from door.lobby.moderation import Moderation
from door.matches.archive import Archive
from door.model.accounts import Account
from door.model.spec import SKIRMISH_LADDER, STANDARD_LADDER
from door.rankings.ladder import Ladder
from door.rankings.scores import Scores
from door.ui.tables import timestamp

_GAMES_AT_ONCE = 100


@dataclass(frozen=True)
class MyData:
    credentials: Credentials
    library: Library
    drafts: Drafts
    archive: Archive
    ladder: Ladder
    scores: Scores
    events: Events
    forts: Forts
    progress: Progress
    campaign: Campaign
    mailbox: Mailbox
    moderation: Moderation

    @plain("mydata", "all that the server holds about me, as JSON")
    async def mydata(self, call: Call, arguments: Arguments) -> None:
        account = call.account
        own, draft = self.library.files_of(account), await self.drafts.find(account)
        standings = await self.ladder.standings(account.name)
        data = {
            **standing_json(standings[STANDARD_LADDER]),
            "skirmish": standing_json(standings[SKIRMISH_LADDER]),
            "registered": timestamp(account.created),
            "has_password": account.has_password,
            "preferences": asdict(account.preferences),
            "keys": keys_json(await self.credentials.keys(account), call.caller),
            "previous_versions": [each.path for each in await own.previous_versions()],
            "unsaved_work": draft and json.dumps(draft._asdict()),
            "events": await my_events_json(self.events, account),
            "scores": [each._asdict() for each in await self.scores.of_player(account)],
            "forts": [
                fort_json(each) | {"picture": await self.forts.picture(account, each.id)}
                for each in await self.forts.mine(account)
            ],
            "attempts": await self.progress.attempts(account),
            "campaign": [*map(mission_json, await self.campaign.scores(account))],
            "reports": [*map(report_json, await self.moderation.reports(by=account))],
            "news": [*map(mail_json, await self.mailbox.listing(account))],
        }
        # These two can be large, so each piece is written before the next is read.
        files = ({file.name: await own.text(file.name)} for file in await own.files())
        await call.write(json.dumps(data).removesuffix("}") + ', "files": {')
        await _write_members(call, files)
        await call.write('}, "games": [')
        await _write_members(call, self._games(account))
        await call.write("]}\n")

    async def _games(self, account: Account) -> AsyncIterator[object]:
        before = 0
        while page := await self.archive.latest(account, _GAMES_AT_ONCE, before):
            yield [game_json(game, account.id) for game in page]
            before = page[-1].id


async def _write_members(call: Call, pieces: AsyncIterator[object]) -> None:
    """Of JSON lists or objects, as the inside of one."""
    separator = ""
    async for piece in pieces:
        await call.write(separator + json.dumps(piece)[1:-1])
        separator = ", "
