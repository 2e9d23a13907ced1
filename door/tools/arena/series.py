"""Playing games, turn by turn. Everything that is left to chance comes from one seed."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from random import Random
from typing import NamedTuple

from door.model.terms import Terms
from door.tools.arena.players import ArenaPlayer, ArenaSeat, Competitor, Forfeit
from engine.game import Game
from engine.record import Ending, Record
from engine.setups import Setup
from engine.view import Result

PLAYED, RESIGNED, FORFEITED = "played", "resigned", "forfeited"


class Played(NamedTuple):
    number: int  # from 1
    seated: tuple[int, int]  # the competitor on each side
    ending: Ending
    reason: str  # for a forfeit
    record: Record | None  # None if the game never began

    @property
    def winner(self) -> Result:
        """As an index into the competitors."""
        return "draw" if self.ending.result == "draw" else self.seated[self.ending.result]


def series(
    competitors: Sequence[Competitor],
    terms: Terms,
    games: int,
    seed: int,
    mazes: Sequence[Setup] = (),
) -> Iterator[Played]:
    """The two swap sides after each game. The second brings each of `mazes` in turn, if any."""
    seeds = Random(seed)
    for index in range(games):
        seated = (1, 0) if index % 2 else (0, 1)
        players = []
        for side, who in enumerate(seated):
            # Each maze is played from both sides before the next, so that none has one side only.
            maze = mazes[index // 2 % len(mazes)] if mazes and who else None
            seat = ArenaSeat(
                terms, index + 1, side, seeds.getrandbits(32), competitors[1 - who].name, maze
            )
            players.append(competitors[who].sit(seat))
        yield Played(index + 1, seated, *_Table(players).play(seeds.getrandbits(32)))


class _Table:
    """One game."""

    def __init__(self, players: list[ArenaPlayer]) -> None:
        self._players = players
        self._asked = 0  # the side that was last spoken to, and so is to blame for a forfeit
        self._orders: list[tuple[int, str]] = []

    def play(self, seed: int) -> tuple[Ending, str, Record | None]:
        ending, reason, game = None, "", None
        try:
            setups = self._player(0).setup(), self._player(1).setup()
            game = Game(setups, seed)
            ending = self._play_turns(game)
        except Forfeit as forfeit:
            ending, reason = Ending(1 - self._asked, FORFEITED), str(forfeit)
        finally:
            with ExitStack() as leaving:  # so that a signal during one's leaving skips no other's
                for player in self._players:
                    leaving.callback(player.leave, ending)
        if game is None:
            return ending, reason, None
        pictures = setups[0].picture, setups[1].picture
        unseen = None if ending.how == PLAYED else ending
        record = Record(game.army, pictures, seed, game.turn, tuple(self._orders), unseen)
        return ending, reason, record

    def _play_turns(self, game: Game) -> Ending:
        while game.result is None:
            self._show(game)
            side = game.turn % 2
            orders = self._player(side).orders(game.view(side))
            if orders is None:
                return Ending(1 - side, RESIGNED)
            self._orders += [(game.turn + 1, str(game.order(side, order))) for order in orders]
            game.play_turn()
        with suppress(Forfeit):  # the game is decided
            self._show(game)
        return Ending(game.result, PLAYED)

    def _show(self, game: Game) -> None:
        for side, player in enumerate(self._players):
            if player.wants_every_view:
                self._player(side).see(game.view(side))

    def _player(self, side: int) -> ArenaPlayer:
        self._asked = side
        return self._players[side]
