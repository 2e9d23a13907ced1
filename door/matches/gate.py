"""Who may have a match, and when it may run. A match runs only while its ticket is admitted."""

import math
from collections.abc import Callable, Sequence
from typing import NoReturn, Protocol
from weakref import WeakSet

from door.base.common import Common
from door.base.errors import Full, Refused
from door.base.load import Shed
from door.matches.quota import Quota
from door.model.accounts import Account
from door.model.spec import MatchSpec
from door.model.terms import PACES
from engine.errors import KeepsCase

_FULL, _FULL_FOR_RETURNING = 0.7, 0.8  # shares of the time that the loop is busy
_ALWAYS = 8  # matches, so that a slow host or a flood of something else cannot stop all play
_TURN_COST = (0.0003, 0.002)  # seconds: with few turns, the rest of the load makes them look dear
_FADING = 0.85  # of what is promised, at each sample, as the real cost comes to be measured
_RETRY_SECONDS = 10


class Holdings(Protocol):
    def boards_of(self, account: Account) -> int: ...
    def unfinished_ids(self, account: Account) -> set[int]: ...


class Ticket:
    """A position in the queue, and then the room to run."""

    def __init__(self, gate: "Gate", spec: MatchSpec, is_returning: bool) -> None:
        self.spec, self.is_returning, self._gate = spec, is_returning, gate
        self.start: Callable[[], object] | None = None  # called when it leaves the queue

    @property
    def is_admitted(self) -> bool:
        return self in self._gate.running

    @property
    def notice(self) -> str:
        ahead = self._gate.queue.index(self) if self in self._gate.queue else 0
        return (
            f"The server is full. Play starts by itself when there is room: {ahead} ahead of you."
        )

    def cancel(self) -> None:
        self.start = None
        self._gate.release(self)


class Gate:
    def __init__(
        self, common: Common, quota: Quota, holdings: Holdings, turn_seconds: float
    ) -> None:
        self.running: WeakSet[Ticket] = WeakSet()
        self.queue: list[Ticket] = []  # those who come back to a match go first
        self._with_bots: WeakSet[Ticket] = WeakSet()
        self._promised = 0.0  # to matches too new to show in the load
        self._limits, self._load, self._monitor = common.limits, common.load, common.monitor
        self._quota, self._holdings, self._turn_seconds = quota, holdings, turn_seconds
        self._load.readers.append(self._let_in)

    def check_may_sit(self, account: Account) -> None:
        if self._holdings.boards_of(account) + self._queued(account) >= self._limits.boards:
            self._refuse("boards", "you are at too many boards at once; finish or leave one first")

    def check_may_begin(self, account: Account, has_bot: bool = False) -> None:
        """A stored match. It can be asked early, so that nobody builds a maze in vain."""
        self._quota.check_room(account)
        self.check_may_sit(account)
        unfinished = len(self._holdings.unfinished_ids(account)) + self._queued(account)
        if has_bot and unfinished >= self._limits.unfinished:
            self._refuse("unfinished", "you have too many unfinished games; finish or resign one")

    def ticket_for(
        self, spec: MatchSpec, accounts: Sequence[Account], may_wait: bool = True
    ) -> Ticket:
        """For a new match of these accounts. Unless it may wait, a full server raises `Full`."""
        for account in accounts:
            try:
                if spec.is_stored:
                    self.check_may_begin(account, spec.has_bot)
                else:
                    self.check_may_sit(account)
            except Refused:
                if len(accounts) == 1:
                    raise
                # Either of the two may read this, and the reason is one's own business.
                raise Refused(KeepsCase(f"{account.name} has no room for another game")) from None
        if all(each.is_bot for each in spec.players) and Shed.EXHIBITIONS in self._load.shed:
            self._refuse("headroom", "the server is too busy for games between bots just now")
        ticket = self._issue(Ticket(self, spec, is_returning=False))
        if not (may_wait or ticket.is_admitted):
            ticket.cancel()
            raise Full(_RETRY_SECONDS + math.isqrt(len(self.queue)))
        return ticket

    def ticket_to_go_on(self, spec: MatchSpec) -> Ticket:
        """A stopped match costs nothing, so others may have been given its room meanwhile."""
        return self._issue(Ticket(self, spec, is_returning=True))

    def release(self, ticket: Ticket) -> None:
        self.running.discard(ticket)
        self._with_bots.discard(ticket)
        if ticket in self.queue:
            self.queue.remove(ticket)

    def _issue(self, ticket: Ticket) -> Ticket:
        ahead = [each for each in self.queue if each.is_returning or not ticket.is_returning]
        if all(map(self._lacks_bot, ahead)) and not self._lacks_bot(ticket) and self._fits(ticket):
            self._give_room(ticket)
        else:
            self._monitor.refused("bot_games" if self._lacks_bot(ticket) else "headroom")
            self.queue.insert(len(ahead), ticket)
        return ticket

    def _let_in(self) -> None:
        self._promised *= _FADING
        while ticket := next((each for each in self.queue if not self._lacks_bot(each)), None):
            if not self._fits(ticket):
                return
            self.queue.remove(ticket)
            self._give_room(ticket)
            start, ticket.start = ticket.start, None
            if start:
                start()

    def _lacks_bot(self, ticket: Ticket) -> bool:
        return len(self._with_bots) >= self._limits.bot_games and ticket.spec.has_bot

    def _fits(self, ticket: Ticket) -> bool:
        limit = _FULL_FOR_RETURNING if ticket.is_returning else _FULL
        return self._load.busy + self._promised < limit or len(self.running) < _ALWAYS

    def _give_room(self, ticket: Ticket) -> None:
        load, (least, most) = self._load, _TURN_COST
        cost = min(max(load.busy / (load.turns_a_second or 1), least), most)
        self._promised += cost / (self._turn_seconds * PACES[ticket.spec.terms.pace])
        self.running.add(ticket)
        if ticket.spec.has_bot:
            self._with_bots.add(ticket)

    def _queued(self, account: Account) -> int:
        """Its matches that are yet to be made."""
        new = (each.spec for each in self.queue if each.spec.is_stored and not each.is_returning)
        return sum(account.id in spec.payers for spec in new)

    def _refuse(self, limit: str, reason: str) -> NoReturn:
        self._monitor.refused(limit)
        raise Refused(reason)
