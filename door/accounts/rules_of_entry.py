"""The house rules: who may register, whether guests may play, and the message of the day."""

import asyncio
from dataclasses import replace
from typing import Any

from door.accounts.passwords import code_hash, new_code
from door.base.clock import DAY, Clock
from door.base.errors import Refused
from door.model.community import HouseRules, Registration
from door.store import community
from door.store.database import Store

INVITATION_DAYS = 14


class RulesOfEntry:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.rules = HouseRules()
        self._store, self._clock = store, clock
        self._changing = asyncio.Lock()

    async def open(self) -> None:
        self.rules = await self._store.read(community.house_rules)

    async def change(self, **changes: Any) -> None:
        async with self._changing:
            rules = replace(self.rules, **changes)
            await self._store.write(community.set_house_rules, rules)
            self.rules = rules

    async def invite(self, count: int) -> list[str]:
        codes = [new_code(4) for _ in range(count)]
        expires = self._clock.date() + INVITATION_DAYS * DAY
        await self._store.write(community.add_invitations, [*map(code_hash, codes)], expires)
        return codes

    async def withdraw(self, code: str) -> None:
        await self._store.write(community.use_invitation, code_hash(code), self._clock.date())

    @property
    def needs_invitation(self) -> bool:
        return self.rules.registration is Registration.INVITE

    @property
    def what_friends_need(self) -> str:
        if self.rules.admits_guests:
            return "no account"
        return {
            Registration.OPEN: "only to choose a name",
            Registration.INVITE: "a name here, or a code from the operator",
            Registration.CLOSED: "a name here already",
        }[self.rules.registration]

    def check_takes_new_players(self) -> None:
        if self.rules.registration is Registration.CLOSED:
            raise Refused("this server takes no new players")

    def check_takes_guests(self) -> None:
        if not self.rules.admits_guests:
            is_closed = self.rules.registration is Registration.CLOSED
            raise Refused(
                f"this server takes no guests; log in{'' if is_closed else ' or register'}"
            )
