"""Ratings, and each player's results."""

from typing import NamedTuple

from sqlite_utils import Database

from door.model.rankings import Results, Standing


class Contestant(NamedTuple):
    account: int | None
    bot: str | None
    is_registered: bool


def contestants(db: Database, game: int) -> list[Contestant]:
    sql = """SELECT account, bot, coalesce(NOT (is_guest OR is_deleted), 0)
        FROM seats LEFT JOIN accounts ON id = account WHERE game = ? ORDER BY side"""
    return [Contestant(*row) for row in db.execute(sql, [game])]


def gave_orders(db: Database, game: int, side: int) -> bool:
    """In a finished game's record, where the odd turns are side 0's."""
    sql = """SELECT 1 FROM records, json_each(record, '$.orders')
        WHERE game = ? AND json_extract(value, '$[0]') % 2 != ? LIMIT 1"""
    return db.execute(sql, [game, side]).fetchone() is not None


def count_outcome(db: Database, account: int, against: str, outcome: str) -> None:
    db.execute(
        """INSERT INTO tallies SELECT id, ?2, ?3 = 'won', ?3 = 'lost', ?3 = 'draw'
        FROM accounts WHERE id = ?1 AND NOT is_deleted
        ON CONFLICT DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost,
            drawn = drawn + excluded.drawn""",
        [account, against, outcome],
    )


def rated_games_between(db: Database, ladder: str, players: list[int], since: float) -> int:
    sql = """SELECT count(*) FROM games WHERE is_rated AND finished > ? AND army = ?
        AND 2 = (SELECT count(*) FROM seats WHERE game = id AND +account IN (?, ?))"""
    return int(db.execute(sql, [since, ladder, *players]).fetchone()[0])


def skill(db: Database, ladder: str, account: int) -> tuple[float, float] | None:
    sql = "SELECT mu, sigma FROM ratings WHERE account = ? AND ladder = ?"
    row = db.execute(sql, [account, ladder]).fetchone()
    return (row[0], row[1]) if row else None


def set_rating(
    db: Database,
    ladder: str,
    game: int,
    account: int,
    skill: tuple[float, float],
    rating: int,
    change: int,
) -> None:
    sql = "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)"
    db.execute(sql, [account, ladder, *skill, rating])
    sql = "UPDATE seats SET rating_change = ? WHERE game = ? AND account = ?"
    db.execute(sql, [change, game, account])
    db.table("games").update(game, {"is_rated": True})


def top(db: Database, limit: int, ladder: str) -> list[Standing]:
    sql = """SELECT id, name FROM ratings JOIN accounts ON id = account WHERE ladder = ?
        ORDER BY rating DESC, account LIMIT ?"""
    return [standing(db, id, name, ladder) for id, name in db.execute(sql, [ladder, limit])]


def standing(db: Database, account: int, name: str, ladder: str) -> Standing:
    sql = """SELECT 1 + (SELECT count(*) FROM ratings WHERE ladder = ?2 AND rating > mine.rating),
        rating FROM ratings AS mine WHERE account = ?1 AND ladder = ?2"""
    rank, rating = db.execute(sql, [account, ladder]).fetchone() or (None, None)
    sql = "SELECT against, won, lost, drawn FROM tallies WHERE account = ?"
    tallies = {against: Results(*counts) for against, *counts in db.execute(sql, [account])}
    return Standing(name, ladder, rank, rating, tallies)
