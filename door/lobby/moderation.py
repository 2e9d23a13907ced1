"""Answers to abuse that stop short of a ban: players' reports, and the operator's mute."""

import logging

from door.accounts.accounts import Accounts
from door.base.clock import DAY
from door.base.common import Common
from door.base.errors import Refused
from door.base.rates import Allowance
from door.lobby.roster import Roster
from door.lobby.talk import MAX_TALK
from door.lobby.transcript import Transcript
from door.model.accounts import Account
from door.model.community import Remark, Report
from door.model.news import News, Topic
from door.store import community
from door.store.database import Store
from engine.text import clean, counted

log = logging.getLogger(__name__)

REPORT_DAYS = 90


class Moderation:
    def __init__(
        self,
        store: Store,
        accounts: Accounts,
        roster: Roster,
        transcript: Transcript,
        common: Common,
    ) -> None:
        self._store, self._accounts, self._roster = store, accounts, roster
        self._transcript, self._clock = transcript, common.clock
        refusal = "too many reports in an hour; try again later"
        self._allowance = Allowance(common, "reports", common.limits.reports, refusal, seconds=3600)

    async def report(self, reporter: Account, name: str, reason: str) -> str:
        """Returns what to tell the reporter."""
        if not name:
            raise Refused("whom do you report? Give a name, and then why")
        subject = await self._accounts.named(name)
        if subject is reporter:
            raise Refused("you cannot report yourself")
        talk, reason = self._transcript.between(reporter, subject), clean(reason, MAX_TALK)
        if not (reason or any(each.speaker == subject.name for each in talk)):
            raise Refused(f"there is no recent talk by {subject.name}; say why, after the name")
        self._allowance.count(reporter.id)
        about = reporter.id, subject.id, reason, talk, self._clock.date()
        id = await self._store.write(community.add_report, *about)
        log.warning("reported report=%d by=%s about=%s", id, reporter.name, subject.name)
        return (
            f"Reported {subject.name} to the operator, with {counted(len(talk), 'line')} of talk."
        )

    async def reports(self, by: Account | None = None) -> list[Report]:
        return await self._store.read(community.reports, by.id if by else None)

    async def read_report(self, id: int) -> tuple[Report, list[Remark]]:
        return await self._store.read(community.report, id)

    async def close_report(self, id: int) -> None:
        await self._store.write(community.remove_report, id)

    async def mute(self, account: Account, seconds: float) -> None:
        """For 0 seconds, to lift one."""
        until = self._clock.date() + seconds if seconds else 0
        await self._store.write(community.set_muted_until, account.id, until)
        account.muted_until = until
        text = "The operator has muted you." if seconds else "You may talk again."
        for client in self._roster.clients_of(account.id):
            client.tell(News(Topic.NOTICE, text))

    async def remove_expired(self) -> None:
        date = self._clock.date()
        await self._store.write(community.remove_expired, date, date - REPORT_DAYS * DAY)
