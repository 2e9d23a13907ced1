"""From naming an opponent to being paired with one. Every step here is atomic."""

import secrets

from door.base.clock import Clock
from door.base.errors import Full, Refused, sentence
from door.lobby.lines import Challenge, Line, Pairing, seat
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
        self._setups: dict[Line, Setup] = {}  # of those who are ready, out of others' reach
        self._bots_setups: dict[Line, Setup] = {}  # by the line that is paired with the bot
        self._seekers: dict[Line, Terms | None] = {}  # each with the terms that it chose, if any

    def incoming(self, line: Line) -> list[Challenge]:
        return [each for each in self._challenges.get(line.account.id, ()) if each.is_for(line)]

    def greet(self, line: Line) -> None:
        name = line.account.name
        for challenge in self.incoming(line):
            line.tell(News(Topic.CHALLENGE, str(challenge), challenge.challenger.account.name))
            challenge.challenger.tell(News(Topic.ARRIVED, f"{name} is here, and is asked.", name))

    def challenge(self, line: Line, target: Account, tty: str | None, terms: Terms) -> None:
        """Name an opponent. If they have named me on the same terms, we are paired."""
        self._check_may_offer(line, terms)
        challenge = Challenge(line, target, tty, terms)
        paired = line.pairing
        if paired and paired.line and challenge.is_for(paired.line) and paired.terms == terms:
            return
        crossed = [each for each in self.incoming(line) if challenge.is_for(each.challenger)]
        if not any(each.terms == terms for each in crossed):
            self._count_unsolicited(line, target)
        self._make_free(line)
        if agreed := next((each for each in crossed if each.terms == terms), None):
            self._pair(line, agreed.challenger, terms)
            return
        self._post(challenge)
        for other in self._asked(challenge):
            other.tell(News(Topic.CHALLENGE, str(challenge), line.account.name))
        for each in crossed:
            line.tell(News(Topic.CHALLENGE, str(each), target.name))

    def _check_may_offer(self, line: Line, terms: Terms | None) -> None:
        if terms and not terms.is_shipped:  # an army has a name, and can spell words
            line.account.check_not_muted(self._clock.date())

    def _count_unsolicited(self, line: Line, target: Account) -> None:
        self.check_may_pair(line)
        waiting = [each.challenger for each in self._challenges.get(target.id, ())]
        senders = [each.account for each in waiting if each is not line]
        self._unsolicited.check_room_to_wait(line.account, target, senders)
        self._unsolicited.count_request(line.account, target)

    def challenge_bot(self, line: Line, level: str, terms: Terms) -> None:
        self._matches.check_room_for_bot(line.account)
        setup = maze_of_bot(level, terms)  # refuses an army that fits no maze
        self._make_free(line)
        line.pairing, self._bots_setups[line] = Pairing(level, terms), setup
        self._roster.changes.changed()
        line.tell(News(Topic.PAIRED, f"{level} is ready: {terms}.", level))

    def accept(self, line: Line, challenge: Challenge) -> None:
        self._check_stands(line, challenge)
        self._make_free(line)
        self._pair(line, challenge.challenger, challenge.terms)

    def decline(self, line: Line, challenge: Challenge) -> None:
        self._check_stands(line, challenge)
        self._withdraw(challenge.challenger, f"Declined on {line.tty}.", but=line)
        self._keep_setup(challenge.challenger, None)
        name = line.account.name
        challenge.challenger.tell(News(Topic.DECLINED, f"{name} declines.", name))

    def seek(self, line: Line, terms: Terms | None) -> None:
        """Quick match: pair with somebody else who is waiting, or wait.

        Whoever chose terms gets them: two who chose differently do not meet.
        """
        self._check_may_offer(line, terms)
        self._make_free(line)
        for other, theirs in self._seekers.items():
            if _would_meet(line, other) and (terms == theirs or not (terms and theirs)):
                self._pair(line, other, terms or theirs or quick_terms(line, other))
                return
        self._seekers[line] = terms

    def stop_seeking(self, line: Line) -> None:
        self._seekers.pop(line, None)

    def set_ready(self, line: Line, setup: Setup | None) -> None:
        if setup:
            self._check_can_be_ready(line, setup)
        if line.arrangement:
            line.arrangement.set_ready(line, setup)
            return
        pairing = line.pairing
        would_start = setup and pairing and (not pairing.line or pairing.line.is_ready)
        has_room = bool(pairing and would_start and self._take_room(line, pairing))
        self._keep_setup(line, setup)
        if line.pairing and line.pairing.line:
            name, state = line.account.name, "ready" if setup else "editing again"
            line.pairing.line.tell(News(Topic.READY, f"{name} is {state}.", name))
        if has_room:
            self._start_if_ready(line)
        elif pairing and would_start:
            self._wait_for_room(line, pairing)

    def _take_room(self, line: Line, pairing: Pairing) -> bool:
        """A program does not wait: it is refused, and told when to ask again."""
        try:
            self._matches.headroom.check(self._matches.turn_seconds(pairing.terms))
        except Full:
            if line.is_program:
                raise
            return False
        return True

    def _wait_for_room(self, line: Line, pairing: Pairing) -> None:
        def start() -> None:
            try:
                self._start_if_ready(line)
            except Refused as refusal:  # the bots' room was taken meanwhile
                self._keep_setup(line, None)
                line.tell(News(Topic.ALERT, sentence(refusal)))

        seconds = self._matches.turn_seconds(pairing.terms)
        why = self._matches.headroom.wait(line, seconds, start)
        for each in filter(None, (line, pairing.line)):
            each.tell(News(Topic.NOTICE, why))

    def _check_can_be_ready(self, line: Line, setup: Setup) -> None:
        if not line.named:
            raise Refused("name an opponent first")
        if missing := setup.missing():
            raise Refused(f"the setup still lacks {' '.join(kind.char for kind in missing)}")
        if line.pairing and not line.pairing.line:
            self._matches.check_room_for_bot(line.account)
        elif not line.arrangement:
            self._matches.check_may_sit(line.account)

    def step_back(self, line: Line, was_dropped: bool = False) -> None:
        """Give up any challenge or pairing. The partner of a dropped line waits for its return."""
        if line.arrangement:
            line.arrangement.step_back(line, was_dropped)
        name, pairing = line.account.name, line.pairing
        self.stop_seeking(line)
        self._withdraw(line, f"{name} has withdrawn the challenge.")
        line.pairing = None
        self._bots_setups.pop(line, None)
        self._keep_setup(line, None)
        if pairing and (other := pairing.line):
            other.pairing = None
            if was_dropped:
                self._post(Challenge(other, line.account, None, pairing.terms))
                other.tell(News(Topic.UNPAIRED, f"{name} was cut off; you wait for them.", name))
            else:
                self._keep_setup(other, None)
                other.tell(News(Topic.UNPAIRED, f"{name} has left; the match is off.", name))
        self._roster.changes.changed()

    def forget_line(self, line: Line) -> None:
        """Line names are used again, so a challenge to this one now goes to the player."""
        for challenge in self._challenges.get(line.account.id, ()):
            if challenge.tty == line.tty:
                challenge.tty = None
            if not self._roster.lines_of(line.account.id):
                text = f"{challenge.name} has gone; your challenge stands."
                challenge.challenger.tell(News(Topic.NOTICE, text, challenge.name))

    def _make_free(self, line: Line) -> None:
        self.check_may_pair(line)
        self.step_back(line)

    def check_may_pair(self, line: Line) -> None:
        if line.is_playing:
            raise Refused("you are in a game; finish it or leave it first")
        if line.arrangement:
            raise Refused(f"you are paired in {line.arrangement.event}; play that game first")
        self._matches.check_room_for(line.account)

    def _check_stands(self, line: Line, challenge: Challenge) -> None:
        if challenge not in self.incoming(line):
            raise Refused(
                KeepsCase(f"{challenge.challenger.account.name}'s challenge no longer stands")
            )

    def _asked(self, challenge: Challenge) -> list[Line]:
        return [
            line for line in self._roster.lines_of(challenge.target.id) if challenge.is_for(line)
        ]

    def _post(self, challenge: Challenge) -> None:
        challenge.challenger.challenge = challenge
        self._challenges.setdefault(challenge.target.id, []).append(challenge)
        self._roster.changes.changed()

    def _withdraw(self, line: Line, why: str, but: Line | None = None) -> None:
        challenge, line.challenge = line.challenge, None
        if challenge is None:
            return
        self._challenges[challenge.target.id].remove(challenge)
        if not self._challenges[challenge.target.id]:
            del self._challenges[challenge.target.id]
        for other in self._asked(challenge):
            if other is not but:
                other.tell(News(Topic.WITHDRAWN, why, line.account.name))
        self._roster.changes.changed()

    def _pair(self, line: Line, other: Line, terms: Terms) -> None:
        if other.challenge:
            self._unsolicited.forgive_request(other.account, line.account)
        self.stop_seeking(other)
        self._withdraw(other, f"The challenge was accepted on {line.tty}.", but=line)
        line.pairing = Pairing(other.account.name, terms, other)
        other.pairing = Pairing(line.account.name, terms, line)
        self._roster.changes.changed()
        for one, partner in ((line, other), (other, line)):
            text = f"You fight {partner.label}: {terms}."
            one.tell(News(Topic.PAIRED, text, partner.account.name))
        if other.is_ready:
            line.tell(News(Topic.READY, f"{other.account.name} is ready.", other.account.name))

    def _start_if_ready(self, line: Line) -> None:
        pairing = line.pairing
        if not (pairing and line.is_ready) or (pairing.line and not pairing.line.is_ready):
            return
        if not pairing.line:
            self._matches.check_room_for_bot(line.account)
        lines = [line, pairing.line]
        if secrets.randbelow(2):
            lines.reverse()
        bot, terms = Player(pairing.name, is_bot=True), pairing.terms
        players = tuple(
            Player(each.account.name, each.account.id) if each else bot for each in lines
        )
        setups = [self._setups[each] if each else self._bots_setups.pop(line) for each in lines]
        match = self._matches.start(MatchSpec.duel(terms, players), setups)
        seated = {side: each for side, each in enumerate(lines) if each}
        for each in seated.values():
            each.pairing = None
            self._keep_setup(each, None)
        seat(match, seated, "Play begins.")
        self._roster.changes.changed()

    def _keep_setup(self, line: Line, setup: Setup | None) -> None:
        line.is_ready = setup is not None
        self._matches.headroom.withdraw(line)
        if setup:
            self._setups[line] = setup
        else:
            self._setups.pop(line, None)


def quick_terms(*lines: Line) -> Terms:
    """A player's first quick match is a short one."""
    all_know = all(line.account.preferences.has_quick_matched for line in lines)
    return Terms.shipped(shipped.STANDARD if all_know else shipped.SHORT)


def _would_meet(line: Line, other: Line) -> bool:
    first, second = line.account, other.account
    return first is not second and not (first.ignores(second.name) or second.ignores(first.name))
