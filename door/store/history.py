"""Games as they are listed and looked back on."""

import json

from sqlite_utils import Database

from door.base.errors import Refused
from door.model.games import GameSummary, Side
from door.model.spec import Disclosure
from door.store import records

_LARGEST_INTEGER = 2**63 - 1  # SQLite's
_SUMMARIES = """SELECT id, army, pace, started, finished, turns, how, is_rated,
    json_extract(spec, '$.disclosure'), json_extract(spec, '$.raid.fort'),
    (SELECT json_group_array(json_array(side, coalesce(bot, name), account, outcome, walked_out,
        shares, rating_change))
     FROM seats LEFT JOIN accounts ON accounts.id = account WHERE game = games.id)
    FROM games WHERE id IN ({ids}) ORDER BY id DESC"""


def _summaries(db: Database, ids: str, values: list[int]) -> list[GameSummary]:
    found = []
    for *row, disclosure, fort, seats in db.execute(_SUMMARIES.format(ids=ids), values).fetchall():
        sides = tuple(Side(*seat[1:]) for seat in sorted(json.loads(seats)))
        found.append(GameSummary._make([*row, Disclosure(disclosure), sides, fort]))
    return found


def summary(db: Database, game: int) -> GameSummary | None:
    return next(iter(_summaries(db, "?", [game])), None)


def latest(db: Database, account: int, limit: int, before: int) -> list[GameSummary]:
    ids = """SELECT DISTINCT game FROM seats WHERE account = ? AND game < ? AND NOT is_forgotten
        ORDER BY game DESC LIMIT ?"""
    within_range = max(0, min(before or _LARGEST_INTEGER, _LARGEST_INTEGER))
    return _summaries(db, ids, [account, within_range, limit])


def unfinished(db: Database, account: int) -> list[GameSummary]:
    ids = """SELECT game FROM seats INDEXED BY unfinished_seats
        WHERE account = ? AND outcome IS NULL"""
    return _summaries(db, ids, [account])


def record(db: Database, game: int) -> str:
    row = db.execute("SELECT record FROM records WHERE game = ?", [game]).fetchone()
    if row is None:
        raise Refused(f"game {game} is no longer kept")
    return records.whole(db, game, row[0])


def has_forgotten(db: Database, game: int, account: int | None) -> bool:
    where = "game = ? AND account = ? AND is_forgotten"
    return db.table("seats").count_where(where, [game, account]) > 0


def share(db: Database, game: int, account: int, shares: bool) -> None:
    sql = """UPDATE seats SET shares = ?
        WHERE game = ? AND (account = ? OR bot IS NOT NULL) AND NOT is_forgotten"""
    db.execute(sql, [shares, game, account])
