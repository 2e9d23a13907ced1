"""From naming an opponent to being paired with one. Every step here is atomic."""

from door.base.clock import Clock
from door.base.errors import Refused
from door.lobby.challenge import Challenge, FriendCode, Seeking
from door.lobby.client import Client
from door.lobby.pairing import Pairing
from door.lobby.roster import Roster
from door.lobby.unsolicited import Unsolicited
from door.matches.controllers import maze_of_bot
from door.matches.gate import Ticket
from door.matches.registry import Matches
from door.model import shipped
from door.model.accounts import Account
from door.model.news import News, Topic
from door.model.terms import Terms
from engine.errors import KeepsCase
from engine.setups import Setup


class Matchmaker:
    def __init__(
        self, roster: Roster, matches: Matches, unsolicited: Unsolicited, clock: Clock
    ) -> None:
        self._roster, self._matches, self._unsolicited = roster, matches, unsolicited
        self._clock = clock

    def incoming(self, client: Client) -> list[Challenge]:
        return [each for each in self._roster.challenges_to(client.account) if each.is_for(client)]

    def greet(self, client: Client) -> None:
        name = client.account.name
        for challenge in self.incoming(client):
            client.tell(News(Topic.CHALLENGE, str(challenge), challenge.challenger.account.name))
            challenge.challenger.tell(News(Topic.ARRIVED, f"{name} is here, and is asked.", name))

    def challenge(self, client: Client, target: Account, tty: str | None, terms: Terms) -> None:
        """Name an opponent. If they have named me on the same terms, we are paired."""
        challenge, paired = Challenge(client, target, tty, terms), client.pairing
        partner = paired.opponent(client) if paired and paired.terms == terms else None
        if partner and challenge.is_for(partner):
            return
        self.check_may_offer(client, terms)
        crossed = [each for each in self.incoming(client) if challenge.is_for(each.challenger)]
        if agreed := next((each for each in crossed if each.terms == terms), None):
            self.pair(client, agreed.challenger, terms)
            return
        waiting = [each.challenger for each in self._roster.challenges_to(target)]
        senders = [each.account for each in waiting if each is not client]
        self._unsolicited.check_room_to_wait(client.account, target, senders)
        self._unsolicited.count_request(client.account, target)
        self.step_back(client)
        client.become(challenge)
        for other in self._asked(challenge):
            other.tell(News(Topic.CHALLENGE, str(challenge), client.account.name))
        for each in crossed:
            client.tell(News(Topic.CHALLENGE, str(each), target.name))

    def challenge_bot(self, client: Client, level: str, terms: Terms) -> None:
        self.check_is_free(client, has_bot=True)
        setup = maze_of_bot(level, terms)  # refuses an army that fits no maze
        self.step_back(client)
        Pairing(self._matches, terms, {client: None, level: setup})
        client.tell(News(Topic.PAIRED, f"{level} is ready: {terms}.", level))

    def accept(self, client: Client, challenge: Challenge) -> None:
        self._check_stands(client, challenge)
        self.check_is_free(client)
        self.pair(client, challenge.challenger, challenge.terms)

    def decline(self, client: Client, challenge: Challenge) -> None:
        self._check_stands(client, challenge)
        self._withdraw(challenge, f"Declined on {client.tty}.", but=client)
        name = client.account.name
        challenge.challenger.tell(News(Topic.DECLINED, f"{name} declines.", name))

    def seek(self, client: Client, terms: Terms | None) -> None:
        """Quick match: pair with somebody else who is waiting, or wait.

        Whoever chose terms gets them: two who chose differently do not meet.
        """
        self.check_may_offer(client, terms)
        for other in self._roster:
            if isinstance(other.state, Seeking) and _would_meet(client, other):
                theirs = other.state.terms
                if terms == theirs or not (terms and theirs):
                    self.pair(client, other, terms or theirs or quick_terms(client, other))
                    return
        self.step_back(client)
        client.become(Seeking(terms))

    def stop_seeking(self, client: Client) -> None:
        if isinstance(client.state, Seeking):
            client.become(None)

    def set_ready(self, client: Client, setup: Setup | None) -> None:
        if setup and (missing := setup.missing()):
            raise Refused(f"the setup still lacks {' '.join(kind.char for kind in missing)}")
        if client.pairing:
            client.pairing.set_ready(client, setup)
        elif client.offer:
            client.offer.setup = setup
        elif setup:
            raise Refused("name an opponent first")

    def step_back(self, client: Client, was_dropped: bool = False) -> None:
        """Give up whatever would lead to a match."""
        match client.state:
            case Pairing() as pairing:
                pairing.leave(client, was_dropped)
            case Challenge() as challenge:
                self._withdraw(challenge, f"{client.account.name} has withdrawn the challenge.")
            case Ticket() as ticket:
                ticket.cancel()
                client.become(None)
            case Seeking() | FriendCode():
                client.become(None)

    def forget_client(self, client: Client) -> None:
        """A tty's name is used again, so a challenge to this one now goes to the player."""
        name = client.account.name
        for challenge in self._roster.challenges_to(client.account):
            if challenge.tty == client.tty:
                challenge.tty = None
            if not self._roster.clients_of(client.account.id):
                text = f"{name} has gone; your challenge stands."
                challenge.challenger.tell(News(Topic.NOTICE, text, name))

    def check_is_not_engaged(self, client: Client) -> None:
        if client.listener is None:
            raise Refused("you have left")
        if client.is_playing:
            raise Refused("you are in a game; finish it or leave it first")
        if client.pairing and client.pairing.event:
            raise Refused(f"you are paired in {client.pairing.event.name}; play that game first")

    def check_is_free(self, client: Client, has_bot: bool = False) -> None:
        self.check_is_not_engaged(client)
        self._matches.gate.check_may_begin(client.account, has_bot)

    def check_may_offer(self, client: Client, terms: Terms | None) -> None:
        if terms and not terms.is_shipped:  # an army has a name, and can spell words
            client.account.check_not_muted(self._clock.date())
        self.check_is_free(client)

    def _check_stands(self, client: Client, challenge: Challenge) -> None:
        if challenge not in self.incoming(client):
            name = challenge.challenger.account.name
            raise Refused(KeepsCase(f"{name}'s challenge no longer stands"))

    def _asked(self, challenge: Challenge) -> list[Client]:
        return [*filter(challenge.is_for, self._roster.clients_of(challenge.target.id))]

    def _withdraw(self, challenge: Challenge, why: str, but: Client | None = None) -> None:
        challenge.challenger.become(None)
        for other in self._asked(challenge):
            if other is not but:
                other.tell(News(Topic.WITHDRAWN, why, challenge.challenger.account.name))

    def pair(self, client: Client, other: Client, terms: Terms) -> None:
        """`other` has been waiting."""
        self.step_back(client)
        its_setup = other.offer.setup if other.offer else None
        if challenge := other.challenge:
            self._unsolicited.forgive_request(other.account, client.account)
            self._withdraw(challenge, f"The challenge was accepted on {client.tty}.", but=client)
        Pairing(self._matches, terms, {client: None, other: its_setup})
        for one, partner in ((client, other), (other, client)):
            text = f"You fight {partner.label}: {terms}."
            one.tell(News(Topic.PAIRED, text, partner.account.name))
        if other.is_ready:
            client.tell(News(Topic.READY, f"{other.account.name} is ready.", other.account.name))


def quick_terms(*clients: Client) -> Terms:
    """A player's first quick match is a short one, which still has a goal to find."""
    all_know = all(client.account.preferences.has_quick_matched for client in clients)
    return Terms.shipped(shipped.STANDARD if all_know else "patrol")


def _would_meet(client: Client, other: Client) -> bool:
    first, second = client.account, other.account
    return first is not second and not (first.ignores(second.name) or second.ignores(first.name))
