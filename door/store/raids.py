"""Attempts at forts and missions, and the tables that they make."""

import json
from typing import Any, NamedTuple

from sqlite_utils import Database

from door.model.forts import DailyResult, LoggedRaid, Time
from door.model.spec import Raid


class Raider(NamedTuple):
    account: int
    is_guest: bool
    raid: Raid


class Target(NamedTuple):
    name: str
    author: int | None
    day: int | None


def begin(db: Database, fort: int, account: int) -> bool:
    """Note an attempt before it shows anything, and say whether it is the first."""
    sql = """INSERT OR IGNORE INTO attempts (fort, account) SELECT forts.id, accounts.id
        FROM forts, accounts WHERE forts.id = ? AND accounts.id = ? AND NOT is_deleted"""
    return bool(db.execute(sql, [fort, account]).rowcount)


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
    row = db.execute("SELECT name, author, day FROM forts WHERE id = ?", [fort]).fetchone()
    return Target(*row) if row else None


def log(db: Database, fort: int, account: int, game: int, is_cleared: bool) -> None:
    db.table("raids").insert({"game": game, "fort": fort})
    if is_cleared:
        db.table("attempts").update((fort, account), {"is_cleared": True})


def count(
    db: Database, fort: int, account: int, game: int, turns: int | None, is_first: bool
) -> None:
    """Put a raid into the tables. `turns` is None if it failed."""
    sql = "UPDATE forts SET raids = raids + 1, clears = clears + ? WHERE id = ?"
    db.execute(sql, [turns is not None, fort])
    if turns is not None:
        sql = """UPDATE attempts SET best = ?1, best_game = ?2
            WHERE fort = ?3 AND account = ?4 AND coalesce(best > ?1, TRUE)"""
        db.execute(sql, [turns, game, fort, account])
        if is_first:
            db.table("attempts").update((fort, account), {"first": turns})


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


def streak_on(db: Database, account: int, day: int) -> int:
    sql = "SELECT streak FROM attempts JOIN forts ON id = fort WHERE account = ? AND day = ?"
    return int((db.execute(sql, [account, day]).fetchone() or [0])[0])


def extend_streak(db: Database, account: int, day: int) -> int:
    """Later days too, as a raid can be resumed after the next day's has been cleared."""
    sql = """UPDATE attempts SET streak = ? WHERE account = ? AND first IS NOT NULL
        AND fort = (SELECT id FROM forts WHERE day = ?)"""
    streak = streak_on(db, account, day - 1)
    while db.execute(sql, [streak + 1, account, day]).rowcount:
        streak, day = streak + 1, day + 1
    return streak


def standings(db: Database, day: int, limit: int) -> list[DailyResult]:
    sql = """SELECT accounts.name, first, streak FROM forts JOIN attempts ON fort = forts.id
        JOIN accounts ON accounts.id = account WHERE day = ? AND first IS NOT NULL
        ORDER BY first, best_game LIMIT ?"""
    return [DailyResult(*row) for row in db.execute(sql, [day, limit])]


def day_of(db: Database, account: int | None, day: int) -> tuple[int, bool, int | None, int | None]:
    """The day's attempts; and whether the player has tried, their turns and their rank."""
    sql = """SELECT raids, account IS NOT NULL, first, iif(first, 1 + (
            SELECT count(*) FROM attempts AS others WHERE fort = id AND first < mine.first), NULL)
        FROM forts LEFT JOIN attempts AS mine ON fort = id AND account = ? WHERE day = ?"""
    raids, has_tried, turns, rank = db.execute(sql, [account, day]).fetchone() or (0, 0, None, None)
    return raids, bool(has_tried), turns, rank


def forts_cleared(db: Database, account: int) -> int:
    sql = """SELECT count(*) FROM attempts JOIN forts ON id = fort
        WHERE account = ? AND best IS NOT NULL AND day IS NULL"""
    return int(db.execute(sql, [account]).fetchone()[0])


def attempts_of(db: Database, account: int) -> list[dict[str, Any]]:
    columns = "fort, is_cleared, best, first, streak"
    return list(db.table("attempts").rows_where("account = ?", [account], select=columns))


def mission_times(db: Database, account: int) -> dict[str, int]:
    return dict(
        db.execute("SELECT name, best FROM missions WHERE account = ?", [account]).fetchall()
    )


def count_mission(db: Database, account: int, name: str, turns: int) -> None:
    sql = "INSERT INTO missions VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET best = min(best, ?3)"
    db.execute(sql, [account, name, turns])
