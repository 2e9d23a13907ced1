"""Challenges to whoever comes with a code, who need have no account yet."""

from dataclasses import dataclass

from door.accounts.passwords import code_hash, new_code
from door.base.common import Common
from door.base.errors import Refused
from door.base.rates import Allowance
from door.lobby.challenge import Challenge, FriendCode
from door.lobby.client import Client
from door.lobby.lobby import Lobby
from door.model.accounts import Account
from door.model.news import News, Topic
from door.model.terms import Terms
from door.sessions.registry import Sessions

KEPT_MINUTES = 60  # after the host is cut off, as a phone is when it switches to a chat program
_ENDED = "that invitation has been used or withdrawn; ask your friend for a new one"


@dataclass
class _Kept:
    offer: FriendCode
    until: float
    is_used: bool = False
    taker: Challenge | None = None  # by which whoever has used it waits for the host


class Friends:
    def __init__(self, lobby: Lobby, sessions: Sessions, common: Common) -> None:
        self._roster, self._matchmaker, self._sessions = lobby.roster, lobby.matchmaker, sessions
        self._clock = common.clock
        self._kept: dict[int, _Kept] = {}  # by the host's account
        refusal = "too many invitations in a minute; wait a little"
        self._allowance = Allowance(common, "challenges", common.limits.challenges, refusal)
        lobby.drop_hooks.append(self._keep)

    def invite(self, host: Client, terms: Terms) -> None:
        """An account has one code. It follows its host to a new client, as after a dropped link."""
        self._allowance.count(host.account.id)
        self._matchmaker.check_may_offer(host, terms)
        self._forget_old()
        kept = self._kept.pop(host.account.id, None)
        if kept and kept.taker and kept.taker in self._matchmaker.incoming(host):
            self._matchmaker.accept(host, kept.taker)
            return
        old = kept.offer if kept and not kept.is_used else None
        for client in self._roster.clients_of(host.account.id):
            if isinstance(client.state, FriendCode):
                old = client.state
                self._matchmaker.step_back(client)
        self._matchmaker.step_back(host)
        code = old.code if old and old.terms == terms else new_code(4)
        host.become(FriendCode(code, host.account, terms))

    def describe(self, code: str) -> tuple[str, Terms]:
        """The host's name and the terms, for whoever has the code."""
        offer = self._find(code)[0]
        return offer.host.name, offer.terms

    def accept(self, client: Client, code: str) -> None:
        offer, host = self._find(code)
        if host is client:
            raise Refused("that code is your own; send it to a friend")
        if offer.host.ignores(client.account.name):
            raise Refused(_ENDED)
        self._matchmaker.check_is_free(client)
        if host:
            self._matchmaker.pair(client, host, offer.terms)
            return
        self._matchmaker.challenge(client, offer.host, None, offer.terms)
        kept = self._kept[offer.host.id]
        kept.is_used, kept.taker = True, client.challenge
        if not self._roster.clients_of(offer.host.id):
            client.tell(News(Topic.NOTICE, f"{offer.host.name} is away, and is asked on coming."))

    def _find(self, code: str) -> tuple[FriendCode, Client | None]:
        self._forget_old()
        waiting = [
            (each.state, each) for each in self._roster if isinstance(each.state, FriendCode)
        ]
        kept = [(each.offer, None) for each in self._kept.values() if not each.is_used]
        wanted = code_hash(code)
        for offer, host in (*waiting, *kept):
            if offer.digest == wanted and not self._sessions.bans.cover_name(offer.host.name):
                return offer, host
        raise Refused(_ENDED)

    def _keep(self, host: Client) -> None:
        if isinstance(host.state, FriendCode):
            self._forget_old()
            self._kept[host.account.id] = _Kept(host.state, self._clock.now() + 60 * KEPT_MINUTES)

    async def forget(self, account: Account) -> None:
        self._kept.pop(account.id, None)

    def _forget_old(self) -> None:
        now = self._clock.now()
        self._kept = {id: each for id, each in self._kept.items() if each.until > now}
