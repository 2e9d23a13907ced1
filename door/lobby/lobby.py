"""What a line can do, whether a person or a program is on it."""

import logging
from collections.abc import Callable
from itertools import islice

from door.accounts import Accounts
from door.channel import Caller
from door.clock import Clock
from door.errors import Refused
from door.lobby.lines import Line, Place
from door.lobby.matchmaker import Matchmaker
from door.lobby.roster import Roster
from door.lobby.talk import Talk
from door.matches.match import Match
from door.matches.registry import Matches
from door.matches.terms import Terms
from door.metrics import Metrics
from door.news import News, Topic
from door.rates import Buckets
from door.settings import Limits
from door.store.accounts import Account
from engine.bots import LEVELS, Bot

log = logging.getLogger(__name__)

MAX_IGNORED = 200


class Lobby:
    def __init__(
        self, accounts: Accounts, matches: Matches, clock: Clock, limits: Limits, metrics: Metrics
    ) -> None:
        self.roster = Roster(clock)
        self.matchmaker = Matchmaker(self.roster, matches)
        self.talk = Talk(self.roster, clock, limits.talk, metrics)
        self._accounts, self._matches = accounts, matches
        self._limits, self._metrics = limits, metrics
        self._challenges = Buckets(clock, limits.challenges, 60)

    def enter(self, caller: Caller, tell: Callable[[News], None], is_program: bool = False) -> Line:
        assert caller.account
        line = self.roster.add(caller.account, caller.address, tell, is_program)
        line.key = caller.key
        log.info("login name=%s line=%s address=%s", line.account.name, line.tty, line.address)
        return line

    def leave(self, line: Line, was_dropped: bool) -> None:
        self.stand_up(line)
        self.matchmaker.step_back(line, was_dropped)
        self.roster.remove(line)
        self.matchmaker.forget_line(line)

    async def name_opponent(self, line: Line, name: str, tty: str | None, terms: Terms) -> None:
        self._count_challenge(line)  # first, as even a refusal takes work
        if name.lower() in LEVELS:
            await self._check_can_play_bot(line, name.lower(), terms)
            self.matchmaker.challenge_bot(line, name.lower(), terms)
            return
        present = (each.account.name for each in islice(self.roster, 50))
        target = await self._accounts.named(name, (*LEVELS, *present))
        others = [each.tty for each in self.roster.lines_of(target.id) if each is not line]
        if tty is not None:
            tty = "tty" + tty.lower().removeprefix("/dev/").removeprefix("tty")
            if tty not in others:
                where = f"try {', '.join(others[:5])}" if others else "leave the line out to wait"
                raise Refused(f"{target.name} is not on {tty[:12]}; {where}")
        self.matchmaker.challenge(line, target, tty, terms)

    async def resume(self, line: Line, game: int | None = None) -> bool:
        """Return to an unfinished match, the latest by default, and say whether there was one."""
        account = line.account.id
        stored = await self._matches.unfinished(account)
        mine = {each.id for each in stored} | {each.id for each in self._matches.live_with(account)}
        if game is not None and game not in mine:
            raise Refused(f"you have no unfinished game {game}")
        match = await self._matches.load(game or max(mine)) if mine else None
        if match is None or match.outcome:
            return False
        if any(seat.bot for seat in match.seats) and not any(s.occupant for s in match.seats):
            self._matches.check_room_for_bot()
        self._sit(line, match)
        return True

    def stand_up(self, line: Line) -> None:
        place, line.place = line.place, None
        if place:
            place.match.stand(place.side)
            self.roster.bulletin.changed()

    async def set_ignored(self, account: Account, name: str, ignored: bool) -> str:
        names = account.preferences.ignored
        if ignored:
            other = await self._accounts.named(name)
            if other is account or len(names) >= MAX_IGNORED:
                raise Refused(f"you can ignore up to {MAX_IGNORED} other players")
            names[:] = {*names, other.name.lower()}
        elif name.lower() in names:
            names.remove(name.lower())
        await self._accounts.save_preferences(account)
        return f"You {'now ignore' if ignored else 'hear'} {name}."

    async def let_watch(self, line: Line, name: str, may_watch: bool) -> str:
        friend = await self._accounts.named(name)
        if not (line.place and line.is_playing):
            raise Refused("you can let a friend watch once play has begun")
        self._count_challenge(line)
        line.place.match.set_friend(line.place.side, friend.id, may_watch)
        me = line.account.name
        if may_watch and not friend.ignores(me):
            for each in self.roster.lines_of(friend.id):
                each.tell(News(Topic.ALERT, f"{me} lets you watch: choose Watch in the lobby.", me))
        return f"{friend.name} may {'watch from your side' if may_watch else 'no longer watch'}."

    def _sit(self, line: Line, match: Match) -> None:
        self.stand_up(line)
        self.matchmaker.step_back(line)
        mine = [at for at, seat in enumerate(match.seats) if seat.player.account == line.account.id]
        side = min(mine, key=lambda at: match.seats[at].is_present)
        line.place = Place(match, side)
        match.used_api |= line.is_program
        match.sit(side, line)
        line.tell(News(Topic.SEATED, f"You are back in game {match.id}.", match.names[1 - side]))
        other, name = match.seats[1 - side], line.account.name
        if other.player.account not in (None, line.account.id) and not other.occupant:
            text = f"{name} waits for you in game {match.id}; resume it from the lobby."
            for each in self.roster.lines_of(other.player.account or 0):
                each.tell(News(Topic.ALERT, text, name))

    def _count_challenge(self, line: Line) -> None:
        if not self._challenges[line.account.id].take():
            self._metrics.refused("challenges")
            raise Refused("too many challenges in a minute; wait a little")

    async def _check_can_play_bot(self, line: Line, level: str, terms: Terms) -> None:
        self._matches.check_room_for_bot()
        Bot(level, terms.army, 0).setup()  # refuses an army that fits no maze
        if len(await self._matches.unfinished(line.account.id)) >= self._limits.unfinished:
            self._metrics.refused("unfinished")
            raise Refused("you have too many unfinished games; finish or resign one first")
