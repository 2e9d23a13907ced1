"""What a restore carries over from the database that it replaces: who comes in, and what is gone.

That database may be damaged, older or another server's, so each part is taken if it can be read.
"""

import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from door.store import forts
from door.store.accounts import is_taken
from door.store.checking import read_only

Rows = list[tuple[Any, ...]]

_QUERIES = {
    # A database is told from every other by the moment at which it was made.
    "origin": "SELECT min(applied_at) FROM _sqlite_migrations",
    "heartbeat": "SELECT coalesce(max(date), 0) FROM heartbeat",
    "last_account": "SELECT seq FROM sqlite_sequence WHERE name = 'accounts'",
    "accounts": """SELECT id, created, name, is_guest, password, return_code FROM accounts
        WHERE NOT is_deleted""",
    "deleted": "SELECT id, created, name, is_guest FROM accounts WHERE is_deleted",
    "entrants": "SELECT DISTINCT account FROM entrants",
    "mutes": "SELECT muted_until, id, created FROM accounts",
    "keys": "SELECT fingerprint, algorithm, account, added FROM keys",
    "bbses": "SELECT tag, fingerprint FROM bbses",
    "bans": "SELECT kind, value FROM bans",
    "house_rules": "SELECT id, registration, admits_guests, motd FROM house_rules",
    "invitations": "SELECT code, expires FROM invitations",
    "last_fort": "SELECT seq FROM sqlite_sequence WHERE name = 'forts'",
    "forts": "SELECT id FROM forts WHERE is_listed",
    "events": "SELECT starts, ends, id, name FROM events",
}


@dataclass
class CarriedOver:
    is_continued: bool = False  # the replaced database was the backup's own, at a later time
    is_whole: bool = False  # its bans and deletions could be read
    to_delete: list[str] = field(default_factory=list)  # names of accounts
    players_lost: int = 0  # who registered after the backup was made


def read_parts(path: Path) -> dict[str, Rows]:
    parts: dict[str, Rows] = {}
    if path.exists() and path.stat().st_size:  # to open an empty one would discard its log
        with suppress(sqlite3.Error), closing(read_only(path)) as db:
            for name, sql in _QUERIES.items():
                with suppress(sqlite3.Error):
                    parts[name] = db.execute(sql).fetchall()
    return parts


def carry_over(db: Database, replaced: dict[str, Rows]) -> CarriedOver:
    """Bans come from any database; what lets people in, only from a later state of this one."""
    origin, heartbeat = (db.execute(_QUERIES[name]).fetchall() for name in ("origin", "heartbeat"))
    is_same = replaced.get("origin") == origin
    is_continued = is_same and replaced.get("heartbeat", heartbeat) >= heartbeat
    if is_continued:
        for table in replaced.keys() & {"bans", "bbses", "house_rules", "invitations"}:
            db.execute(f"DELETE FROM {table}")
            _insert(db, table, replaced[table])
        sql = "UPDATE accounts SET muted_until = ? WHERE id = ? AND created = ?"
        db.conn.executemany(sql, replaced.get("mutes", []))
        _take_down_again(db, replaced)
        if "keys" in replaced:
            _carry_ways_in(db, replaced.get("accounts", []), replaced["keys"])
    else:
        bans = replaced.get("bans", [])
        # In another database, a player's name was some stranger's.
        _insert(db, "bans", [ban for ban in bans if is_same or not is_taken(db, ban[1])])
    carried = CarriedOver(is_continued, {"bans", "deleted"} <= replaced.keys())
    if is_same:
        _keep_numbers_used(db, replaced.get("last_account", []))
        carried.to_delete = _retire(db, replaced)
        kept = {*db.execute("SELECT id, created FROM accounts")}
        players = [row[:2] for row in replaced.get("accounts", []) if not row[3]]
        carried.players_lost = len({*players} - kept)
    return carried


def _insert(db: Database, table: str, rows: Rows) -> None:
    for row in rows:
        db.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _carry_ways_in(db: Database, accounts: Rows, keys: Rows) -> None:
    """So that a key or a password that was given up as stolen does not work again."""
    keys_of: dict[int, Rows] = {}
    for key in keys:
        keys_of.setdefault(key[2], []).append(key)
    sql = """UPDATE OR IGNORE accounts
        SET name = iif(is_guest, ?3, name), is_guest = ?4, password = ?5, return_code = ?6
        WHERE id = ?1 AND created = ?2 AND NOT is_deleted"""
    for row in accounts:
        id, *_, password, return_code = row
        if (password or return_code or id in keys_of) and db.execute(sql, row).rowcount:
            db.execute("DELETE FROM keys WHERE account = ?", [id])
            _insert(db, "keys", keys_of.get(id, []))


def _take_down_again(db: Database, replaced: dict[str, Rows]) -> None:
    """Events that were ended and forts that were unpublished, perhaps as nuisances."""
    sql = "UPDATE events SET starts = ?1, ends = ?2 WHERE id = ?3 AND name = ?4 AND ends > ?2"
    db.conn.executemany(sql, replaced.get("events", []))
    if "forts" in replaced and (last := replaced.get("last_fort")):
        known = db.execute(f"{_QUERIES['forts']} AND id <= ?", last[0]).fetchall()
        for (fort,) in {*known} - {*replaced["forts"]}:
            forts.remove(db, fort)


def _keep_numbers_used(db: Database, last_account: Rows) -> None:
    """A guest is named by his number, so a new one would come under a lost one's ban."""
    for (last,) in last_account:
        [(own,)] = db.execute(_QUERIES["last_account"]).fetchall() or [(0,)]
        db.execute("DELETE FROM sqlite_sequence WHERE name = 'accounts'")
        db.execute("INSERT INTO sqlite_sequence VALUES ('accounts', ?)", [max(last, own)])


def _retire(db: Database, replaced: dict[str, Rows]) -> list[str]:
    """Retires the names of deleted accounts, and returns those that the backup would revive."""
    revived = []
    for id, created, name, is_guest in replaced.get("deleted", []):
        if is_guest and (id,) in replaced.get("entrants", []):
            continue  # he ran out and kept his standings, and will again
        sql = "SELECT name FROM accounts WHERE id = ? AND created = ? AND NOT is_deleted"
        revived += [known_as for (known_as,) in db.execute(sql, [id, created])]
        if not is_guest:
            row = {"name": name, "is_guest": False, "is_deleted": True, "created": created}
            db.table("accounts").insert(row, ignore=True)
    return revived
