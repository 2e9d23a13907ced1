"""From naming an opponent to being paired with one. Every step here is atomic."""

import secrets

from door.base.clock import Clock
from door.base.errors import Full, Refused, sentence
from door.lobby.client import Challenge, Client, Pairing, seat
from door.lobby.roster import Roster
from door.lobby.unsolicited import Unsolicited
from door.matches.controllers import maze_of_bot
from door.matches.registry import Matches
from door.model import shipped
from door.model.accounts import Account
from door.model.news import News, Topic
from door.model.spec import MatchSpec, Player
from door.model.terms import Terms
from engine.errors import KeepsCase
from engine.setups import Setup


class Matchmaker:
    def __init__(
        self, roster: Roster, matches: Matches, unsolicited: Unsolicited, clock: Clock
    ) -> None:
        self._roster, self._matches, self._unsolicited = roster, matches, unsolicited
        self._clock = clock
        self._challenges: dict[int, list[Challenge]] = {}  # by the account named
        self._setups: dict[Client, Setup] = {}  # of those who are ready, out of others' reach
        self._bots_setups: dict[Client, Setup] = {}  # by the line that is paired with the bot
        self._seekers: dict[Client, Terms | None] = {}  # each with the terms that it chose, if any

    def incoming(self, client: Client) -> list[Challenge]:
        return [each for each in self._challenges.get(client.account.id, ()) if each.is_for(client)]

    def greet(self, client: Client) -> None:
        name = client.account.name
        for challenge in self.incoming(client):
            client.tell(News(Topic.CHALLENGE, str(challenge), challenge.challenger.account.name))
            challenge.challenger.tell(News(Topic.ARRIVED, f"{name} is here, and is asked.", name))

    def challenge(self, client: Client, target: Account, tty: str | None, terms: Terms) -> None:
        """Name an opponent. If they have named me on the same terms, we are paired."""
        self._check_may_offer(client, terms)
        challenge = Challenge(client, target, tty, terms)
        paired = client.pairing
        if paired and paired.client and challenge.is_for(paired.client) and paired.terms == terms:
            return
        crossed = [each for each in self.incoming(client) if challenge.is_for(each.challenger)]
        if not any(each.terms == terms for each in crossed):
            self._count_unsolicited(client, target)
        self._make_free(client)
        if agreed := next((each for each in crossed if each.terms == terms), None):
            self._pair(client, agreed.challenger, terms)
            return
        self._post(challenge)
        for other in self._asked(challenge):
            other.tell(News(Topic.CHALLENGE, str(challenge), client.account.name))
        for each in crossed:
            client.tell(News(Topic.CHALLENGE, str(each), target.name))

    def _check_may_offer(self, client: Client, terms: Terms | None) -> None:
        if terms and not terms.is_shipped:  # an army has a name, and can spell words
            client.account.check_not_muted(self._clock.date())

    def _count_unsolicited(self, client: Client, target: Account) -> None:
        self.check_may_pair(client)
        waiting = [each.challenger for each in self._challenges.get(target.id, ())]
        senders = [each.account for each in waiting if each is not client]
        self._unsolicited.check_room_to_wait(client.account, target, senders)
        self._unsolicited.count_request(client.account, target)

    def challenge_bot(self, client: Client, level: str, terms: Terms) -> None:
        self._matches.check_room_for_bot(client.account)
        setup = maze_of_bot(level, terms)  # refuses an army that fits no maze
        self._make_free(client)
        client.pairing, self._bots_setups[client] = Pairing(level, terms), setup
        self._roster.changes.changed()
        client.tell(News(Topic.PAIRED, f"{level} is ready: {terms}.", level))

    def accept(self, client: Client, challenge: Challenge) -> None:
        self._check_stands(client, challenge)
        self._make_free(client)
        self._pair(client, challenge.challenger, challenge.terms)

    def decline(self, client: Client, challenge: Challenge) -> None:
        self._check_stands(client, challenge)
        self._withdraw(challenge.challenger, f"Declined on {client.tty}.", but=client)
        self._keep_setup(challenge.challenger, None)
        name = client.account.name
        challenge.challenger.tell(News(Topic.DECLINED, f"{name} declines.", name))

    def seek(self, client: Client, terms: Terms | None) -> None:
        """Quick match: pair with somebody else who is waiting, or wait.

        Whoever chose terms gets them: two who chose differently do not meet.
        """
        self._check_may_offer(client, terms)
        self._make_free(client)
        for other, theirs in self._seekers.items():
            if _would_meet(client, other) and (terms == theirs or not (terms and theirs)):
                self._pair(client, other, terms or theirs or quick_terms(client, other))
                return
        self._seekers[client] = terms

    def stop_seeking(self, client: Client) -> None:
        self._seekers.pop(client, None)

    def set_ready(self, client: Client, setup: Setup | None) -> None:
        if setup:
            self._check_can_be_ready(client, setup)
        if client.arrangement:
            client.arrangement.set_ready(client, setup)
            return
        pairing = client.pairing
        would_start = setup and pairing and (not pairing.client or pairing.client.is_ready)
        has_room = bool(pairing and would_start and self._take_room(client, pairing))
        self._keep_setup(client, setup)
        if client.pairing and client.pairing.client:
            name, state = client.account.name, "ready" if setup else "editing again"
            client.pairing.client.tell(News(Topic.READY, f"{name} is {state}.", name))
        if has_room:
            self._start_if_ready(client)
        elif pairing and would_start:
            self._wait_for_room(client, pairing)

    def _take_room(self, client: Client, pairing: Pairing) -> bool:
        """A program does not wait: it is refused, and told when to ask again."""
        try:
            self._matches.headroom.check(self._matches.turn_seconds(pairing.terms))
        except Full:
            if client.is_program:
                raise
            return False
        return True

    def _wait_for_room(self, client: Client, pairing: Pairing) -> None:
        def start() -> None:
            try:
                self._start_if_ready(client)
            except Refused as refusal:  # the bots' room was taken meanwhile
                self._keep_setup(client, None)
                client.tell(News(Topic.ALERT, sentence(refusal)))

        seconds = self._matches.turn_seconds(pairing.terms)
        why = self._matches.headroom.wait(client, seconds, start)
        for each in filter(None, (client, pairing.client)):
            each.tell(News(Topic.NOTICE, why))

    def _check_can_be_ready(self, client: Client, setup: Setup) -> None:
        if not client.named:
            raise Refused("name an opponent first")
        if missing := setup.missing():
            raise Refused(f"the setup still lacks {' '.join(kind.char for kind in missing)}")
        if client.pairing and not client.pairing.client:
            self._matches.check_room_for_bot(client.account)
        elif not client.arrangement:
            self._matches.check_may_sit(client.account)

    def step_back(self, client: Client, was_dropped: bool = False) -> None:
        """Give up any challenge or pairing. The partner of a dropped line waits for its return."""
        if client.arrangement:
            client.arrangement.step_back(client, was_dropped)
        name, pairing = client.account.name, client.pairing
        self.stop_seeking(client)
        self._withdraw(client, f"{name} has withdrawn the challenge.")
        client.pairing = None
        self._bots_setups.pop(client, None)
        self._keep_setup(client, None)
        if pairing and (other := pairing.client):
            other.pairing = None
            if was_dropped:
                self._post(Challenge(other, client.account, None, pairing.terms))
                other.tell(News(Topic.UNPAIRED, f"{name} was cut off; you wait for them.", name))
            else:
                self._keep_setup(other, None)
                other.tell(News(Topic.UNPAIRED, f"{name} has left; the match is off.", name))
        self._roster.changes.changed()

    def forget_client(self, client: Client) -> None:
        """Line names are used again, so a challenge to this one now goes to the player."""
        for challenge in self._challenges.get(client.account.id, ()):
            if challenge.tty == client.tty:
                challenge.tty = None
            if not self._roster.clients_of(client.account.id):
                text = f"{challenge.name} has gone; your challenge stands."
                challenge.challenger.tell(News(Topic.NOTICE, text, challenge.name))

    def _make_free(self, client: Client) -> None:
        self.check_may_pair(client)
        self.step_back(client)

    def check_may_pair(self, client: Client) -> None:
        if client.is_playing:
            raise Refused("you are in a game; finish it or leave it first")
        if client.arrangement:
            raise Refused(f"you are paired in {client.arrangement.event}; play that game first")
        self._matches.check_room_for(client.account)

    def _check_stands(self, client: Client, challenge: Challenge) -> None:
        if challenge not in self.incoming(client):
            raise Refused(
                KeepsCase(f"{challenge.challenger.account.name}'s challenge no longer stands")
            )

    def _asked(self, challenge: Challenge) -> list[Client]:
        return [
            client
            for client in self._roster.clients_of(challenge.target.id)
            if challenge.is_for(client)
        ]

    def _post(self, challenge: Challenge) -> None:
        challenge.challenger.challenge = challenge
        self._challenges.setdefault(challenge.target.id, []).append(challenge)
        self._roster.changes.changed()

    def _withdraw(self, client: Client, why: str, but: Client | None = None) -> None:
        challenge, client.challenge = client.challenge, None
        if challenge is None:
            return
        self._challenges[challenge.target.id].remove(challenge)
        if not self._challenges[challenge.target.id]:
            del self._challenges[challenge.target.id]
        for other in self._asked(challenge):
            if other is not but:
                other.tell(News(Topic.WITHDRAWN, why, client.account.name))
        self._roster.changes.changed()

    def _pair(self, client: Client, other: Client, terms: Terms) -> None:
        if other.challenge:
            self._unsolicited.forgive_request(other.account, client.account)
        self.stop_seeking(other)
        self._withdraw(other, f"The challenge was accepted on {client.tty}.", but=client)
        client.pairing = Pairing(other.account.name, terms, other)
        other.pairing = Pairing(client.account.name, terms, client)
        self._roster.changes.changed()
        for one, partner in ((client, other), (other, client)):
            text = f"You fight {partner.label}: {terms}."
            one.tell(News(Topic.PAIRED, text, partner.account.name))
        if other.is_ready:
            client.tell(News(Topic.READY, f"{other.account.name} is ready.", other.account.name))

    def _start_if_ready(self, client: Client) -> None:
        pairing = client.pairing
        if not (pairing and client.is_ready) or (pairing.client and not pairing.client.is_ready):
            return
        if not pairing.client:
            self._matches.check_room_for_bot(client.account)
        clients = [client, pairing.client]
        if secrets.randbelow(2):
            clients.reverse()
        bot, terms = Player(pairing.name, is_bot=True), pairing.terms
        players = tuple(
            Player(each.account.name, each.account.id) if each else bot for each in clients
        )
        setups = [self._setups[each] if each else self._bots_setups.pop(client) for each in clients]
        match = self._matches.start(MatchSpec.duel(terms, players), setups)
        seated = {side: each for side, each in enumerate(clients) if each}
        for each in seated.values():
            each.pairing = None
            self._keep_setup(each, None)
        seat(match, seated, "Play begins.")
        self._roster.changes.changed()

    def _keep_setup(self, client: Client, setup: Setup | None) -> None:
        client.is_ready = setup is not None
        self._matches.headroom.withdraw(client)
        if setup:
            self._setups[client] = setup
        else:
            self._setups.pop(client, None)


def quick_terms(*clients: Client) -> Terms:
    """A player's first quick match is a short one."""
    all_know = all(client.account.preferences.has_quick_matched for client in clients)
    return Terms.shipped(shipped.STANDARD if all_know else shipped.SHORT)


def _would_meet(client: Client, other: Client) -> bool:
    first, second = client.account, other.account
    return first is not second and not (first.ignores(second.name) or second.ignores(first.name))
