"""What differs from one kind of match to another, besides who sees it and who gives its orders."""

from collections.abc import Callable
from typing import NamedTuple

from door.matches.outcome import How, Outcome
from door.model.spec import MatchKind, MatchSpec
from engine.game import Game
from engine.raids.line_up import can_still_win


def _by_the_rules(spec: MatchSpec, game: Game) -> Outcome | None:
    return None if game.result is None else Outcome(game.result, How.PLAYED)


def _or_when_the_raid_fails(spec: MatchSpec, game: Game) -> Outcome | None:
    assert spec.raid
    turns, holder = spec.raid.turns, spec.raid.holder
    if game.result is None and (game.turn >= turns or not can_still_win(game.view(1 - holder))):
        return Outcome(holder, How.FAILED)
    return _by_the_rules(spec, game)


class KindRules(NamedTuple):
    ending: Callable[[MatchSpec, Game], Outcome | None] = _by_the_rules  # asked after each turn
    pauses: int = 3
    absence: int = 3 * 60  # seconds, after which the other player may claim the game
    absence_in_all: int = 10 * 60
    is_binding: bool = False  # if so, it is never adjourned, nor called off before its first turn


KIND_RULES = {
    MatchKind.DUEL: KindRules(),
    MatchKind.RAID: KindRules(_or_when_the_raid_fails),
    MatchKind.LESSON: KindRules(),
    MatchKind.EXHIBITION: KindRules(),
    # The other player's time is worth points.
    MatchKind.EVENT: KindRules(pauses=1, absence=60, absence_in_all=2 * 60, is_binding=True),
}
