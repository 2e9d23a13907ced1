"""Attempts at forts, and the tables that they make."""

import json
from typing import Any, NamedTuple

from sqlite_utils import Database

from door.model.forts import RAID_TURNS, Daily, DailyResult, LoggedRaid, Time
from door.model.spec import Raid
from door.store import known_mazes


class Raider(NamedTuple):
    account: int
    is_guest: bool
    raid: Raid


class Target(NamedTuple):
    name: str
    author: int | None
    day: int | None
    par: int | None
    picture: str


def begin(db: Database, fort: int, account: int) -> bool:
    """Note an attempt before it shows anything, and say whether it is the first."""
    sql = """INSERT OR IGNORE INTO attempts (fort, account) SELECT forts.id, accounts.id
        FROM forts, accounts WHERE forts.id = ? AND accounts.id = ? AND NOT is_deleted"""
    if is_first := bool(db.execute(sql, [fort, account]).rowcount):
        known_mazes.note(db, account, fort)
    return is_first


def end_first(db: Database, fort: int, account: int, game: int) -> None:
    sql = "UPDATE attempts SET first_game = ? WHERE fort = ? AND account = ?"
    db.execute(sql, [game, fort, account])


def take_back(db: Database, fort: int, account: int) -> None:
    db.table("attempts").delete_where("fort = ? AND account = ?", [fort, account])


def unfinished(db: Database, account: int) -> dict[int, Raid]:
    sql = """SELECT id, json_extract(spec, '$.raid') AS raid
        FROM seats INDEXED BY unfinished_seats JOIN games ON id = game
        WHERE account = ? AND outcome IS NULL AND raid IS NOT NULL"""
    return {game: Raid(**json.loads(raid)) for game, raid in db.execute(sql, [account])}


def raider(db: Database, game: int) -> Raider | None:
    """None if the game is no raid, or its player has been deleted."""
    sql = """SELECT account, is_guest, json_extract(spec, '$.raid') AS raid
        FROM games JOIN seats ON game = games.id JOIN accounts ON accounts.id = account
        WHERE games.id = ? AND raid IS NOT NULL AND NOT is_deleted"""
    row = db.execute(sql, [game]).fetchone()
    return Raider(row[0], row[1], Raid(**json.loads(row[2]))) if row else None


def target(db: Database, fort: int) -> Target | None:
    sql = "SELECT name, author, day, par, picture FROM forts WHERE id = ?"
    row = db.execute(sql, [fort]).fetchone()
    return Target(*row) if row else None


def log(db: Database, fort: int, account: int, game: int, is_cleared: bool) -> None:
    db.table("raids").insert({"game": game, "fort": fort})
    if is_cleared:
        db.table("attempts").update((fort, account), {"is_cleared": True})
        db.table("forts").update(fort, {"is_proven": True})


def count(
    db: Database, fort: int, account: int, game: int, turns: int | None, is_first: bool
) -> int:
    """Put a raid into the tables, and give any streak that it adds to. A failure has no turns."""
    sql = "UPDATE forts SET raids = raids + 1, clears = clears + ? WHERE id = ? RETURNING day"
    ((day,),) = db.execute(sql, [turns is not None, fort]).fetchall()
    if turns is None:
        return 0
    sql = """UPDATE attempts SET best = ?1, best_game = ?2
        WHERE fort = ?3 AND account = ?4 AND coalesce(best > ?1, TRUE)"""
    db.execute(sql, [turns, game, fort, account])
    if is_first:
        db.table("attempts").update((fort, account), {"first": turns})
    return 0 if day is None else _extend_streak(db, account, day)


def keep_for_guest(
    db: Database, fort: int, account: int, game: int, turns: int | None, is_first: bool
) -> None:
    sql = "INSERT INTO guest_raids VALUES (?, ?, ?, ?, ?)"
    db.execute(sql, [account, fort, game, turns, is_first])


def count_former_guest(db: Database, account: int) -> None:
    sql = "DELETE FROM guest_raids WHERE account = ? RETURNING game, fort, turns, is_first"
    for game, fort, turns, is_first in sorted(db.execute(sql, [account]).fetchall()):
        count(db, fort, account, game, turns, is_first)


def record(db: Database, fort: int) -> tuple[int, int] | None:
    """The holder and the turns."""
    sql = """SELECT account, best FROM attempts WHERE fort = ? AND best IS NOT NULL
        ORDER BY best, best_game LIMIT 1"""
    found: tuple[int, int] | None = db.execute(sql, [fort]).fetchone()
    return found


def times(db: Database, fort: int, of_first_attempts: bool, limit: int) -> list[Time]:
    column = "first" if of_first_attempts else "best"
    sql = f"""SELECT name, {column} FROM attempts JOIN accounts ON id = account
        WHERE fort = ? AND {column} IS NOT NULL ORDER BY {column}, best_game LIMIT ?"""
    return [Time(*row) for row in db.execute(sql, [fort, limit])]


def latest(db: Database, fort: int, limit: int) -> list[LoggedRaid]:
    sql = """SELECT raids.game, finished, name, turns, outcome = 'won' FROM raids
        JOIN games ON games.id = raids.game JOIN seats ON seats.game = raids.game
        JOIN accounts ON accounts.id = account WHERE fort = ? ORDER BY raids.game DESC LIMIT ?"""
    return [LoggedRaid._make([*row[:-1], bool(row[-1])]) for row in db.execute(sql, [fort, limit])]


def trails(db: Database, fort: int, limit: int) -> dict[int, str | None]:
    sql = "SELECT game, trail FROM raids WHERE fort = ? ORDER BY game DESC LIMIT ?"
    return dict(db.execute(sql, [fort, limit]).fetchall())


def set_trail(db: Database, game: int, trail: str) -> None:
    db.execute("UPDATE raids SET trail = ? WHERE game = ?", [trail, game])


def streak(db: Database, account: int, day: int) -> int:
    """Days in a row on which the attempt that counts was a clear; this day's may be to come."""
    is_over = first_attempt(db, account, day) is not None
    return _streak_on(db, account, day if is_over else day - 1)


def first_attempt(db: Database, account: int, day: int) -> tuple[int, str | None] | None:
    """Its game and any sketch of it, once it is over."""
    sql = """SELECT coalesce(first_game, best_game) AS game, sketch
        FROM attempts JOIN forts ON id = fort WHERE account = ? AND day = ? AND game IS NOT NULL"""
    found: tuple[int, str | None] | None = db.execute(sql, [account, day]).fetchone()
    return found


def set_sketch(db: Database, account: int, game: int, sketch: str) -> None:
    sql = "UPDATE attempts SET sketch = ? WHERE account = ? AND first_game = ?"
    db.execute(sql, [sketch, account, game])


def _streak_on(db: Database, account: int, day: int) -> int:
    sql = "SELECT streak FROM attempts JOIN forts ON id = fort WHERE account = ? AND day = ?"
    return int((db.execute(sql, [account, day]).fetchone() or [0])[0])


def _extend_streak(db: Database, account: int, day: int) -> int:
    """Later days too, as a raid can be resumed after the next day's has been cleared."""
    sql = """UPDATE attempts SET streak = ? WHERE account = ? AND first IS NOT NULL
        AND fort = (SELECT id FROM forts WHERE day = ?)"""
    streak = _streak_on(db, account, day - 1)
    while db.execute(sql, [streak + 1, account, day]).rowcount:
        streak, day = streak + 1, day + 1
    return streak


def daily(db: Database, account: int | None, day: int, listed: int) -> Daily:
    sql = """SELECT accounts.name, first, streak FROM forts JOIN attempts ON fort = forts.id
        JOIN accounts ON accounts.id = account WHERE day = ? AND first IS NOT NULL
        ORDER BY first, best_game LIMIT ?"""
    standings = [DailyResult(*row) for row in db.execute(sql, [day, listed])]
    sql = """SELECT name, line, par, coalesce(turns, ?3), raids, account IS NOT NULL,
            coalesce(first, (SELECT turns FROM guest_raids WHERE account = ?1 AND fort = id)),
            iif(first, 1 + (SELECT count(*) FROM attempts AS others
                WHERE fort = id AND first < mine.first), NULL)
        FROM forts LEFT JOIN attempts AS mine ON fort = id AND account = ?1 WHERE day = ?2"""
    found = Daily(day, standings, *db.execute(sql, [account, day, RAID_TURNS]).fetchone() or ())
    days = streak(db, account, day) if account else 0
    return found._replace(has_tried=bool(found.has_tried), streak=days)


def forts_cleared(db: Database, account: int) -> int:
    sql = """SELECT count(*) FROM attempts JOIN forts ON id = fort
        WHERE account = ? AND best IS NOT NULL AND day IS NULL"""
    return int(db.execute(sql, [account]).fetchone()[0])


def attempts_of(db: Database, account: int) -> list[dict[str, Any]]:
    columns = "fort, is_cleared, best, first, streak"
    return list(db.table("attempts").rows_where("account = ?", [account], select=columns))
