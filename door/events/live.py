"""One event as it goes on: pairing whoever is free, and seeing each game through."""

from collections.abc import Callable, Sequence
from functools import partial

from door.base.errors import Refused
from door.events.context import EventContext
from door.events.entrant import Entrant, Status
from door.events.game import EventGame
from door.events.pairing import EventPairing
from door.events.pairs import choose_pairs
from door.events.standings import Ranked, Standings
from door.lobby.client import Client
from door.lobby.rooms import Room
from door.lobby.roster import ChangeFeed
from door.matches.match import Match
from door.matches.state import Phase
from door.model.events import EventState
from door.model.news import Topic
from door.model.terms import Terms
from door.store.events import StoredEvent
from engine.objects import read_army
from engine.text import counted

REMATCH_SECONDS = 30  # that two who have just met wait for somebody else to come free


class LiveEvent:
    def __init__(
        self,
        stored: StoredEvent,
        context: EventContext,
        seated: Callable[[Client, "LiveEvent"], None],
    ) -> None:
        """`seated` is told of each client that comes back to one of its games."""
        self._seated = seated
        summary = self.summary = stored.summary
        self.organiser, self.code = stored.organiser, stored.code
        army = read_army(stored.objects)
        self.terms = Terms.labelled(army, summary.army, summary.pace, summary.is_typed)
        common = context.common
        self._context, self._clock = context, common.clock
        self.changes = ChangeFeed(common.clock)
        self.room = Room(summary.name, self.changes.changed)
        self.standings = Standings(summary.id, context.store, common.background, self.changed)
        self.standings.take(stored.scores)
        self.pairings: list[EventPairing] = []
        self.games: dict[int, EventGame] = {}
        self._ranking: list[Ranked] | None = None
        self._pairs_to_make = 0
        self._has_ended = self.state is EventState.FINISHED

    @property
    def state(self) -> EventState:
        return self.summary.state(self._clock.date())

    @property
    def is_done(self) -> bool:
        return self._has_ended and not self.games and self.standings.is_up_to_date

    @property
    def ranking(self) -> list[Ranked]:
        """Made once for all who look."""
        if self._ranking is None:
            self._ranking = self.standings.ranking()
        return self._ranking

    def changed(self) -> None:
        self._ranking = None
        self.changes.changed()

    def pairing_of(self, entrant: Entrant) -> EventPairing | None:
        return next((each for each in self.pairings if entrant in each.entrants), None)

    def game_of(self, entrant: Entrant) -> EventGame | None:
        return next((each for each in self.games.values() if entrant in each.entrants), None)

    def look_at_clock(self) -> None:
        """Once a second."""
        self.standings.retry()
        if self.state is EventState.FINISHED:
            self._end()
        for pairing in list(self.pairings):
            pairing.look_at_clock()
        for game in list(self.games.values()):
            game.look_at_clock()
        for entrant in self.standings.entrants.values():
            entrant.look_at_client(self._clock.now())
        if self.state is EventState.RUNNING and self.standings.is_up_to_date:
            self._pair_the_free()
        self.changed()

    def expel(self, entrant: Entrant, why: str) -> None:
        entrant.tell(Topic.ALERT, why)
        entrant.is_sitting_out = True
        if pairing := self.pairing_of(entrant):
            pairing.forfeit([entrant])
        if game := self.game_of(entrant):
            game.forfeit(entrant)
        entrant.client = None
        self.changed()

    def add_game(self, match: Match, inputs: dict[Client, int]) -> None:
        entrants = [self.standings.entrants.get(each.account or 0) for each in match.spec.players]
        game = self.games[match.id] = EventGame(match, entrants, self._clock, inputs)
        for entrant in filter(None, entrants):
            entrant.engagement = Status.PLAYING

        def follow() -> None:
            self._notice_returns(game)
            if match.phase is Phase.OVER and match.id in self.games:
                del self.games[match.id]
                match.unfollow(follow)
                self._game_ended(game)

        match.follow(follow)  # which also keeps it in memory while both players are away
        match.settle()  # somebody may have come back to it already

    def _pairing_ended(
        self, pairing: EventPairing, match: Match | None, losers: Sequence[Entrant]
    ) -> None:
        self.pairings.remove(pairing)
        if match:
            self.add_game(match, pairing.inputs)
        else:
            self._set_free(pairing.entrants, losers)
        if len(losers) == 1 and self.state is EventState.RUNNING:
            winner = next(each for each in pairing.entrants if each not in losers)
            self.standings.add_forfeit(winner, losers[0])
        self.changed()

    def _notice_returns(self, game: EventGame) -> None:
        """Whoever resumes a game is back in its event, too."""
        for side, entrant in enumerate(game.entrants):
            client = game.client_of(side)
            if entrant and client and client is not entrant.client and not game.match.outcome:
                entrant.client = client
                self._seated(client, self)

    def _game_ended(self, game: EventGame) -> None:
        absentees = game.absentees()
        self._set_free([*filter(None, game.entrants)], absentees)
        for entrant in absentees:
            entrant.tell(Topic.ALERT, "You were not there, so you sit out until you join again.")
        self.standings.refresh_soon()

    def _set_free(self, entrants: Sequence[Entrant], sitting_out: Sequence[Entrant]) -> None:
        for entrant in entrants:
            entrant.set_free(self._clock.now())
            # Whoever is cut off has to ask to come back anyway.
            entrant.is_sitting_out |= entrant in sitting_out and entrant.is_here
        self.changed()

    def _pair_the_free(self) -> None:
        if self._pairs_to_make:
            return
        now, ranked = self._clock.now(), self.standings.ranked
        free = [each for each in ranked if self._is_free(each) and self._has_room(each)]
        taking_part = sum(each.status not in (Status.AWAY, Status.SITTING_OUT) for each in ranked)
        pairs = [
            (one, other)
            for one, other in choose_pairs(free)
            if not one.has_just_met(other)
            or taking_part == 2
            or now >= max(one.free_since, other.free_since) + REMATCH_SECONDS
        ]
        if pairs:
            for entrant in set(free).difference(*pairs):
                entrant.times_left_out += 1
        self._pairs_to_make = len(pairs)
        for pair in pairs:
            self._context.steps.add(partial(self._pair, list(pair)))

    def _is_free(self, entrant: Entrant) -> bool:
        """A person who is in a game at another terminal is not, though a program may be."""
        if not (entrant.client and entrant.can_be_paired(self._clock.now())):
            return False
        theirs = self._context.lobby.roster.clients_of(entrant.score.account)
        at_terminals = [each for each in theirs if not each.is_program]
        return entrant.client.is_program or not any(e.is_playing or e.pairing for e in at_terminals)

    def _has_room(self, entrant: Entrant) -> bool:
        """For one more game. Whoever has not sits out."""
        assert entrant.client
        try:
            self._context.matches.gate.check_may_begin(entrant.client.account)
        except Refused as refusal:
            entrant.is_sitting_out = True
            entrant.tell(Topic.ALERT, f"You sit out, as {refusal}.")
        return not entrant.is_sitting_out

    def _pair(self, entrants: list[Entrant]) -> None:
        self._pairs_to_make -= 1
        context = self._context
        if self.state is EventState.RUNNING and all(map(self._is_free, entrants)):
            for entrant in entrants:
                assert entrant.client
                context.lobby.matchmaker.step_back(entrant.client)
                entrant.engagement = Status.BUILDING
            self.pairings.append(
                EventPairing(self.summary, self.terms, entrants, context, self._pairing_ended)
            )
            self.changed()

    def _end(self) -> None:
        for pairing in list(self.pairings):
            pairing.call_off(f"{self.summary.name} is over, so this game is off.")
        may_change = any(game.is_awaited(self.summary.ends) for game in self.games.values())
        if self._has_ended or may_change or not self.standings.is_up_to_date:
            return
        self._has_ended = True
        for entrant, ranked in zip(self.standings.ranked, self.standings.ranking(), strict=True):
            text = f"{self.summary.name} is over. You are number {ranked.rank}"
            text += f", with {counted(ranked.points, 'point')}."
            if (game := self.game_of(entrant)) and game.has_time(self.summary.ends):
                text += " This game can still score."
            elif entrant.engagement:
                text += " This game counts for the ladder only."
            entrant.tell(Topic.EVENT_OVER, text, self.summary.name)
