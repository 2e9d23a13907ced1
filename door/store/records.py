"""Game records as they are stored: each army's text once, however many records hold it."""

import hashlib
import json

from sqlite_utils import Database


def add(db: Database, game: int, record: str) -> None:
    """The game's own row must be there."""
    db.execute("INSERT INTO records VALUES (?, json_set(?, '$.objects', ''))", [game, record])
    army = _army_id(db, json.loads(record)["objects"])
    db.execute("UPDATE games SET army_text = ? WHERE id = ?", [army, game])
    note_size(db, game)


def note_size(db: Database, game: int) -> None:
    size = "(SELECT length(CAST(record AS BLOB)) FROM records WHERE game = id)"
    db.execute(f"UPDATE games SET record_bytes = {size} WHERE id = ?", [game])


def whole(db: Database, game: int, stored: str) -> str:
    """A stored record with its army put back, escaped as `json.dumps` first had it."""
    sql = "SELECT text FROM games JOIN army_texts ON army_texts.id = army_text WHERE games.id = ?"
    if (row := db.execute(sql, [game]).fetchone()) is None:
        return stored
    sql = "SELECT json_set(?, '$.objects', json(?))"
    return str(db.execute(sql, [stored, json.dumps(row[0])]).fetchone()[0])


def sizes(db: Database, games: list[int]) -> dict[int, int]:
    """The bytes of each whole record."""
    sql = """SELECT games.id, record_bytes + coalesce(bytes_in_record, 0)
        FROM games LEFT JOIN army_texts ON army_texts.id = army_text
        WHERE games.id IN (SELECT value FROM json_each(?))"""
    return dict(db.execute(sql, [json.dumps(games)]).fetchall())


def remove_unused_armies(db: Database, armies: list[int]) -> None:
    sql = """DELETE FROM army_texts WHERE id IN (SELECT value FROM json_each(?))
        AND NOT EXISTS (SELECT 1 FROM games WHERE army_text = army_texts.id)"""
    db.execute(sql, [json.dumps(armies)])


def _army_id(db: Database, army: str) -> int:
    data, escaped = army.encode(), json.dumps(army)[1:-1]
    digest = hashlib.sha256(data).digest()
    row = {"digest": digest, "bytes": len(data), "bytes_in_record": len(escaped), "text": army}
    found = db.execute("SELECT id FROM army_texts WHERE digest = :digest", row).fetchone()
    return int(found[0] if found else db.table("army_texts").insert(row).last_rowid or 0)
