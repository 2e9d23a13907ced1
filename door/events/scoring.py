"""What each result is worth. Points are given in the transaction that stores the result."""

from collections.abc import Sequence

from door.matches.outcome import How
from door.model.games import Award, Finish
from door.store import events
from door.store.database import Transaction
from engine.text import counted

STREAK = 2  # wins in a row, after which points are doubled
MIN_DRAW_TURNS = 60  # for an agreed draw to score
_POINTS = {"won": 2, "draw": 1}


def score_game(db: Transaction, finish: Finish) -> list[Award]:
    """A result hook."""
    found = events.event_of_game(db, finish.game)
    if found is None:
        return []
    event, players = found
    if events.is_over(db, event, finish.date_without_stops):
        events.add_result(db, event, finish.game, players, finish.outcomes[0], None)
        return []
    is_hasty = finish.how == How.AGREED and finish.turns < MIN_DRAW_TURNS
    points = _score(db, event, finish.game, players, finish.outcomes, is_hasty)
    return [Award(side, f"+{counted(each, 'point')}") for side, each in enumerate(points) if each]


def score_forfeit(db: Transaction, event: int, winner: int, loser: int) -> None:
    _score(db, event, None, [winner, loser], ("won", "lost"), is_hasty=False)


def _score(
    db: Transaction,
    event: int,
    game: int | None,
    players: list[int],
    outcomes: Sequence[str],
    is_hasty: bool,
) -> list[int]:
    points = []
    for side, (account, outcome) in enumerate(zip(players, outcomes, strict=True)):
        worth = 0 if is_hasty else _POINTS.get(outcome, 0)
        points.append(2 * worth if events.streak(db, event, account) >= STREAK else worth)
        events.count_outcome(db, event, account, players[1 - side], outcome, points[-1])
    events.add_result(db, event, game, players, outcomes[0], points)
    return points
