"""Matches that are never stored, and last only while somebody follows them."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

from door.matches.controllers import maze_of_bot
from door.matches.match import Match, MatchContext
from door.matches.state import Phase
from door.matches.viewers import Participant, Spectator
from door.model.accounts import Account
from door.model.forts import RAID_TURNS
from door.model.spec import Disclosure, MatchKind, MatchSpec, Player, Raid
from door.model.terms import Terms
from engine.raids.line_up import line_up
from engine.setups import Setup


class Unrecorded:
    def __init__(self, context: MatchContext) -> None:
        self._context = replace(context, played=lambda *_: None, changed=self._changed)
        self.followed: set[Match] = set()
        self._exhibitions: WeakValueDictionary[tuple[str, str], Match] = WeakValueDictionary()

    def lesson(
        self, learner: Account, terms: Terms, setups: Sequence[Setup], orders: Sequence[str]
    ) -> Participant:
        """Against an opponent who gives only these orders. The learner has side 0."""
        players = Player(learner.name), Player("dummy")
        match = self._start(MatchSpec(MatchKind.LESSON, terms, players), setups, learner)
        for order in orders:
            match.give(1, order)
        return Participant(match, 0)

    def trial(self, author: Account, terms: Terms, fort: Setup) -> Participant:
        """An author's own raid on the maze in the editor."""
        players = Player(author.name), Player("your maze", is_bot=True)
        spec = MatchSpec(MatchKind.RAID, terms, players, raid=Raid(RAID_TURNS))
        return Participant(self._start(spec, (line_up(terms.army), fort), author), 0)

    def storm(self, author: Account, level: str, terms: Terms, fort: Setup) -> Spectator:
        """A bot's raid on it, at speed, with the maze at the top as in the editor."""
        players = Player("your maze", is_bot=True), Player(level, is_bot=True)
        raid = Raid(RAID_TURNS, holder=0)
        spec = MatchSpec(MatchKind.RAID, terms, players, Disclosure.PUBLIC, raid=raid)
        match = self._start(spec, (fort, line_up(terms.army)), author)
        match.fast_until = RAID_TURNS
        return Spectator(match, author)

    def exhibition(self, levels: tuple[str, str], viewer: Account) -> Spectator:
        """A game between two bots, shared by all who ask for it while it lasts."""
        match = self._exhibitions.get(levels)
        if match is None or match.outcome or not match.followers:
            terms = Terms.shipped(pace="blitz")
            bots = tuple(Player(level, is_bot=True) for level in levels)
            spec = MatchSpec(MatchKind.EXHIBITION, terms, bots, Disclosure.PUBLIC)
            setups = [maze_of_bot(level, terms) for level in levels]
            match = self._exhibitions[levels] = self._start(spec, setups)
        return Spectator(match, viewer)

    def _start(
        self, spec: MatchSpec, setups: Sequence[Setup], host: Account | None = None
    ) -> Match:
        ticket = self._context.gate.ticket_for(
            replace(spec, host=host.id if host else None), [host] if host else []
        )
        return Match.new(0, ticket, setups, self._context)

    def _changed(self, match: Match) -> None:
        if match.phase is Phase.ENDING:
            match.announce(is_stored=True, awards=[])
        elif match.followers:
            self.followed.add(match)
        elif match in self.followed:
            self.followed.remove(match)
            match.halt()
