"""Games as they are listed and looked back on."""

import json
from typing import NamedTuple

from sqlite_utils import Database


class Side(NamedTuple):
    name: str
    account: int | None  # None for a bot
    outcome: str | None
    walked_out: bool
    shares: bool
    rating_change: int | None


class Summary(NamedTuple):
    id: int
    army: str
    pace: str
    started: float
    finished: float | None
    turns: int
    how: str | None
    is_rated: bool
    sides: tuple[Side, ...]

    def sides_of(self, account: int | None) -> list[int]:
        """Both, where a player fought their own other line."""
        return [at for at, side in enumerate(self.sides) if account and side.account == account]


_SUMMARIES = """SELECT id, army, pace, started, finished, turns, how, is_rated,
    (SELECT json_group_array(json_array(side, coalesce(bot, name), account, outcome, walked_out,
        shares, rating_change))
     FROM seats LEFT JOIN accounts ON accounts.id = account WHERE game = games.id)
    FROM games WHERE id IN ({ids}) ORDER BY id DESC"""


def _summaries(db: Database, ids: str, values: list[int]) -> list[Summary]:
    found = []
    for *row, seats in db.execute(_SUMMARIES.format(ids=ids), values).fetchall():
        sides = tuple(Side(*seat[1:]) for seat in sorted(json.loads(seats)))
        found.append(Summary._make([*row, sides]))
    return found


def summary(db: Database, game: int) -> Summary | None:
    return next(iter(_summaries(db, "?", [game])), None)


def latest(db: Database, account: int, limit: int, before: int = 2**62) -> list[Summary]:
    ids = """SELECT DISTINCT game FROM seats WHERE account = ? AND game < ?
        ORDER BY game DESC LIMIT ?"""
    return _summaries(db, ids, [account, before, limit])


def unfinished(db: Database, account: int) -> list[Summary]:
    ids = """SELECT game FROM seats INDEXED BY unfinished_seats
        WHERE account = ? AND outcome IS NULL"""
    return _summaries(db, ids, [account])


def record(db: Database, game: int) -> str:
    return str(db.table("records").get(game)["record"])


def record_sizes(db: Database, games: list[int]) -> dict[int, int]:
    sql = """SELECT game, length(CAST(record AS BLOB)) FROM records
        WHERE game IN (SELECT value FROM json_each(?))"""
    return dict(db.execute(sql, [json.dumps(games)]).fetchall())


def share(db: Database, game: int, account: int, shares: bool) -> None:
    sql = "UPDATE seats SET shares = ? WHERE game = ? AND (account = ? OR bot IS NOT NULL)"
    db.execute(sql, [shares, game, account])
