"""The mazes that a player has had sight of, so that a first attempt at one is not called blind."""

import json
from collections.abc import Iterator

from sqlite_utils import Database

from engine.raids.outline import outline

# The latest so many of each are looked at.
_FORTS, _SETUPS, _GAMES = 2000, 300, 100


def note(db: Database, account: int, fort: int) -> None:
    """One that they have made or raided. It outlasts the fort, which may be published again."""
    (picture,) = db.execute("SELECT picture FROM forts WHERE id = ?", [fort]).fetchone()
    sql = "INSERT OR IGNORE INTO known_mazes VALUES (?, ?, ?)"
    db.execute(sql, [account, fort, f"{outline(picture):x}"])
    sql = """DELETE FROM known_mazes WHERE account = ?1 AND fort <=
        (SELECT fort FROM known_mazes WHERE account = ?1 ORDER BY fort DESC LIMIT 1 OFFSET ?2)"""
    db.execute(sql, [account, _FORTS])


def outlines(db: Database, account: int, but_fort: int) -> Iterator[int]:
    """Of other forts, of their own setups and those offered to them, and from their games."""
    sql = "SELECT outline FROM known_mazes WHERE account = ? AND fort != ?"
    yield from (int(text, 16) for (text,) in db.execute(sql, [account, but_fort]).fetchall())
    sql = """SELECT picture FROM mail WHERE account = ?1 AND picture IS NOT NULL UNION ALL
        SELECT * FROM (SELECT picture FROM setups JOIN files ON files.id = file
            WHERE account = ?1 ORDER BY modified DESC LIMIT ?2)"""
    yield from (outline(text) for (text,) in db.execute(sql, [account, _SETUPS]).fetchall())
    sql = """SELECT json_extract(record, '$.setups') FROM seats JOIN records USING (game)
        JOIN games ON id = game WHERE account = ? AND json_extract(spec, '$.raid') IS NULL
        ORDER BY seats.game DESC LIMIT ?"""
    for (setups,) in db.execute(sql, [account, _GAMES]).fetchall():
        yield from map(outline, json.loads(setups))
