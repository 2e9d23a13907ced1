"""Ratings and tallies, which change in the same transaction as the result that changes them."""

from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating
from sqlite_utils import Database

from door.clock import DAY

RATED_GAMES_A_DAY = 3
RATED, UNRATED = "rated", "unrated"
_MODEL = PlackettLuce()


class Change(NamedTuple):
    rating: int
    by: int


class Tally(NamedTuple):
    won: int = 0
    lost: int = 0
    drawn: int = 0

    def __str__(self) -> str:
        return f"{self.won}-{self.lost}-{self.drawn}"


class Standing(NamedTuple):
    name: str
    rank: int | None  # None without a rated game
    rating: int | None
    tallies: dict[str, Tally]  # by RATED, UNRATED, and each bot's name


def count_result(db: Database, game: int, may_be_rated: bool, date: float) -> list[Change]:
    sql = """SELECT account, bot, outcome, coalesce(is_guest OR is_deleted, 1)
        FROM seats LEFT JOIN accounts ON id = account WHERE game = ? ORDER BY side"""
    players, bots, outcomes, unrateable = zip(*db.execute(sql, [game]).fetchall(), strict=True)
    if "void" in outcomes or players[0] == players[1]:
        return []
    is_rated = may_be_rated and not any(unrateable)
    is_rated = is_rated and _rated_lately(db, players, date) < RATED_GAMES_A_DAY
    for side, player in enumerate(players):
        db.execute(
            """INSERT INTO tallies SELECT id, ?2, ?3 = 'won', ?3 = 'lost', ?3 = 'draw'
            FROM accounts WHERE id = ?1 AND NOT is_deleted
            ON CONFLICT DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost,
                drawn = drawn + excluded.drawn""",
            [player, bots[1 - side] or (RATED if is_rated else UNRATED), outcomes[side]],
        )
    return _rate(db, game, players, outcomes) if is_rated else []


def _rated_lately(db: Database, players: tuple[int, ...], date: float) -> int:
    sql = """SELECT count(*) FROM games WHERE is_rated AND finished > ?
        AND 2 = (SELECT count(*) FROM seats WHERE game = id AND +account IN (?, ?))"""
    return int(db.execute(sql, [date - DAY, *players]).fetchone()[0])


def _rate(
    db: Database, game: int, players: tuple[int, ...], outcomes: tuple[str, ...]
) -> list[Change]:
    before = []
    for player in players:
        row = db.execute("SELECT mu, sigma FROM ratings WHERE account = ?", [player]).fetchone()
        before.append(_MODEL.rating(*row or ()))
    ranks = [float(outcome == "lost") for outcome in outcomes]
    after = _MODEL.rate([[skill] for skill in before], ranks=ranks)
    changes = []
    for player, old, (new,) in zip(players, before, after, strict=True):
        change = Change(_points(new), _points(new) - _points(old))
        sql = "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?)"
        db.execute(sql, [player, new.mu, new.sigma, change.rating])
        sql = "UPDATE seats SET rating_change = ? WHERE game = ? AND account = ?"
        db.execute(sql, [change.by, game, player])
        changes.append(change)
    db.execute("UPDATE games SET is_rated = 1 WHERE id = ?", [game])
    return changes


def _points(skill: PlackettLuceRating) -> int:
    """A cautious estimate of skill, scaled so that a new player has 1000."""
    return round(1000 + 40 * skill.ordinal())


def top(db: Database, limit: int) -> list[Standing]:
    sql = """SELECT id, name, rating FROM ratings JOIN accounts ON id = account
        ORDER BY rating DESC, account LIMIT ?"""
    rows = db.execute(sql, [limit]).fetchall()
    ratings = [rating for _, _, rating in rows]
    return [
        Standing(name, ratings.index(rating) + 1, rating, _tallies(db, account))
        for account, name, rating in rows
    ]


def standing(db: Database, account: int, name: str) -> Standing:
    sql = """SELECT 1 + (SELECT count(*) FROM ratings WHERE rating > mine.rating), rating
        FROM ratings AS mine WHERE account = ?"""
    rank, rating = db.execute(sql, [account]).fetchone() or (None, None)
    return Standing(name, rank, rating, _tallies(db, account))


def _tallies(db: Database, account: int) -> dict[str, Tally]:
    sql = "SELECT against, won, lost, drawn FROM tallies WHERE account = ?"
    return {against: Tally(*counts) for against, *counts in db.execute(sql, [account]).fetchall()}
