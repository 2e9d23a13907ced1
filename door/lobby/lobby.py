"""What a client can do, whether it is a person or a program."""

import logging
from collections.abc import Awaitable, Callable
from itertools import islice

from door.accounts.accounts import Accounts
from door.accounts.rules_of_entry import RulesOfEntry
from door.base.common import Common
from door.base.errors import Refused
from door.base.rates import Allowance
from door.lobby.client import Client
from door.lobby.mailbox import Mailbox
from door.lobby.matchmaker import Matchmaker
from door.lobby.moderation import Moderation
from door.lobby.pairing import seat
from door.lobby.roster import Roster
from door.lobby.talk import Talk
from door.lobby.transcript import Transcript
from door.lobby.unsolicited import Unsolicited
from door.matches.match import Match
from door.matches.registry import Matches
from door.model.games import GameSummary
from door.model.news import News, Topic
from door.model.terms import Terms
from door.sessions.connection import Session
from door.store.database import Store, Unavailable
from engine.bots import LEVELS
from engine.errors import KeepsCase

log = logging.getLogger(__name__)


class Lobby:
    def __init__(
        self,
        accounts: Accounts,
        entry: RulesOfEntry,
        matches: Matches,
        store: Store,
        common: Common,
    ) -> None:
        self.roster = Roster(common.clock)
        self._entry, self._unsolicited = entry, Unsolicited(common)
        self.matchmaker = Matchmaker(self.roster, matches, self._unsolicited, common.clock)
        self.mailbox = Mailbox(
            store, matches.quota, accounts, self.roster, self._unsolicited, common
        )
        transcript = Transcript()
        self.talk = Talk(self.roster, self._unsolicited, transcript, common)
        self.moderation = Moderation(store, accounts, self.roster, transcript, common)
        self._accounts, self._matches = accounts, matches
        # Each may take a client back to something else that waits for it, and says if it has.
        self.resume_hooks: list[Callable[[Client], Awaitable[bool]]] = []
        self.drop_hooks: list[Callable[[Client], None]] = []  # told before its state is given up
        refusal = "too many challenges in a minute; wait a little"
        self._challenges = Allowance(common, "challenges", common.limits.challenges, refusal)

    def enter(
        self, session: Session, listener: Callable[[News], None], is_program: bool = False
    ) -> Client:
        caller = session.caller
        assert caller.account
        client = self.roster.add(caller.account, session, listener, is_program)
        log.info(
            "login name=%s line=%s address=%s", client.account.name, client.tty, caller.address
        )
        return client

    def greet(self, client: Client) -> None:
        """Once the client can show news."""
        if motd := self._entry.rules.motd:
            client.tell(News(Topic.NOTICE, motd))
        self.matchmaker.greet(client)

    def leave(self, client: Client, was_dropped: bool) -> None:
        for hook in self.drop_hooks if was_dropped else ():
            hook(client)
        client.stand_up()
        self.matchmaker.step_back(client, was_dropped)
        self.roster.remove(client)
        self.matchmaker.forget_client(client)

    async def name_opponent(self, client: Client, name: str, tty: str | None, terms: Terms) -> None:
        self._challenges.count(client.account.id)  # first, as even a refusal takes work
        if name.lower() in LEVELS:
            self.matchmaker.challenge_bot(client, name.lower(), terms)
            return
        present = (each.name for each in islice(self.roster.listing(is_newest_first=True), 50))
        try:
            target = await self._accounts.named(name, (*LEVELS, *present))
        except Refused as refusal:
            if client.is_program or isinstance(refusal, Unavailable):
                raise
            raise Refused(f"{refusal!s} To invite somebody new, type friend") from None
        others = [each.tty for each in self.roster.clients_of(target.id) if each is not client]
        if tty is not None:
            tty = "tty" + tty.lower().removeprefix("/dev/").removeprefix("tty")
            if tty not in others:
                where = f"try {', '.join(others[:5])}" if others else "leave the line out to wait"
                raise Refused(KeepsCase(f"{target.name} is not on {tty[:12]}; {where}"))
        self.matchmaker.challenge(client, target, tty, terms)
        if not self.roster.clients_of(target.id):
            await self.mailbox.note_named(target, by=client.account)

    async def unfinished(self, client: Client) -> list[GameSummary]:
        return await self._matches.unfinished(client.account)

    async def resume(self, client: Client, game: int | None = None) -> bool:
        """Return to what was left, by default the most pressing, and say whether there was any."""
        if game is None and any([await hook(client) for hook in self.resume_hooks]):
            return True
        mine = self._matches.unfinished_ids(client.account)
        if game is not None and game not in mine:
            raise Refused(f"you have no unfinished game {game}")
        match = await self._matches.load(game or max(mine)) if mine else None
        if match is None or match.outcome or client.listener is None:
            return False
        if client.is_program and match.event and not match.event.admits_programs:
            raise Refused(KeepsCase(f"{match.event.name} does not admit programs"))
        if client.pairing and client.pairing.event:  # which it would forfeit
            self.matchmaker.check_is_not_engaged(client)
        if not any(s.occupant and s.player.account == client.account.id for s in match.seats):
            self._matches.gate.check_may_sit(client.account)
        self._return_to(client, match)
        return True

    async def let_watch(self, client: Client, name: str, may_watch: bool) -> str:
        friend = await self._accounts.named(name)
        if not (client.participant and client.is_playing):
            raise Refused("you can let a friend watch once play has begun")
        self._challenges.count(client.account.id)
        if may_watch:
            self._unsolicited.count_request(client.account, friend)
        client.participant.set_friend(friend.id, may_watch)
        me = client.account.name
        if may_watch and not friend.ignores(me):
            for each in self.roster.clients_of(friend.id):
                each.tell(News(Topic.ALERT, f"{me} lets you watch: choose Watch in the lobby.", me))
        return f"{friend.name} may {'watch from your side' if may_watch else 'no longer watch'}."

    def _return_to(self, client: Client, match: Match) -> None:
        client.stand_up()
        self.matchmaker.step_back(client)
        mine = [
            at for at, each in enumerate(match.seats) if each.player.account == client.account.id
        ]
        side = min(mine, key=lambda at: match.seats[at].is_present)
        seat(match, {side: client}, f"You are back in game {match.id}.")
        other, name = match.seats[1 - side], client.account.name
        if other.player.account not in (None, client.account.id) and not other.occupant:
            text = f"{name} waits for you in game {match.id}; resume it from the lobby."
            for each in self.roster.clients_of(other.player.account or 0):
                each.tell(News(Topic.ALERT, text, name))
