"""Accounts, their keys, and bans. A deleted account keeps its row, which retires the name."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from sqlite_utils import Database

from door.errors import Refused

MAX_KEYS = 20
GUEST_PREFIX = "guest-"
_COLUMNS = "id, name, is_guest, password IS NOT NULL, preferences, created"


class Key(NamedTuple):
    fingerprint: str
    algorithm: str


@dataclass
class Preferences:
    colour: bool = True
    unicode: bool | None = None  # None goes by what the client says
    knows_tutorial: bool = False
    has_quick_matched: bool = False
    ignored: list[str] = field(default_factory=list)  # names, in lower case


@dataclass(eq=False)
class Account:
    id: int
    name: str
    is_guest: bool
    has_password: bool
    preferences: Preferences
    created: float
    return_code: str | None = None  # a guest's; the database holds only its hash
    # Since it was read, for connections that logged in earlier:
    is_deleted: bool = False
    removed_keys: set[str] = field(default_factory=set)

    def ignores(self, name: str) -> bool:
        return name.lower() in self.preferences.ignored


def _find(db: Database, condition: str, value: Any) -> Account | None:
    sql = f"SELECT {_COLUMNS} FROM accounts WHERE {condition} AND NOT is_deleted"
    if row := db.execute(sql, [value]).fetchone():
        id, name, is_guest, has_password, preferences, created = row
        preferences = Preferences(**json.loads(preferences))
        return Account(id, name, bool(is_guest), bool(has_password), preferences, created)
    return None


def by_name(db: Database, name: str) -> Account | None:
    return _find(db, "name = ?", name)


def by_key(db: Database, fingerprint: str) -> Account | None:
    return _find(db, "id = (SELECT account FROM keys WHERE fingerprint = ?)", fingerprint)


def by_return_code(db: Database, code_hash: str) -> Account | None:
    return _find(db, "return_code = ?", code_hash)


def is_taken(db: Database, name: str) -> bool:
    return db.execute("SELECT 1 FROM accounts WHERE name = ?", [name]).fetchone() is not None


def names_like(db: Database, name: str) -> list[str]:
    """Some names worth comparing with a mistyped one: those that begin or end as it does."""
    sql = """SELECT name FROM accounts WHERE NOT is_deleted AND NOT is_guest
        AND (lower(substr(name, 1, 2)) = :start OR lower(substr(name, -2)) = :end
             OR length(name) <= 4 AND lower(substr(name, 1, 1)) = substr(:start, 1, 1))
        ORDER BY abs(length(name) - :length) LIMIT 100"""
    values = {"start": name[:2].lower(), "end": name[-2:].lower(), "length": len(name)}
    return [row[0] for row in db.execute(sql, values)]


def password_hash(db: Database, account: int) -> str | None:
    found: str | None = db.table("accounts").get(account)["password"]
    return found


def register(
    db: Database, name: str, guest: int | None, password: str | None, key: Key | None, date: float
) -> Account:
    """Make an account, or turn a guest's into one so that it keeps what the guest made."""
    if is_taken(db, name):
        raise Refused(f"the name {name} is taken")
    row = {"name": name, "is_guest": False, "password": password, "return_code": None}
    if guest is None:
        db.table("accounts").insert({**row, "created": date})
    else:
        db.table("accounts").update(guest, row)
    account = by_name(db, name)
    assert account
    if key:
        add_key(db, account.id, key, date)
    return account


def add_guest(db: Database, code_hash: str, date: float) -> Account:
    sql = "INSERT INTO accounts (name, is_guest, return_code, created) VALUES ('', 1, ?, ?)"
    id = db.execute(sql, [code_hash, date]).lastrowid
    db.execute("UPDATE accounts SET name = ? || id WHERE id = ?", [GUEST_PREFIX, id])
    account = by_return_code(db, code_hash)
    assert account
    return account


def set_password(db: Database, account: int, password: str | None) -> None:
    db.table("accounts").update(account, {"password": password})


def set_preferences(db: Database, account: int, preferences: Preferences) -> None:
    sql = "UPDATE accounts SET preferences = ? WHERE id = ? AND NOT is_deleted"
    db.execute(sql, [json.dumps(asdict(preferences)), account])


def keys(db: Database, account: int) -> list[tuple[Key, float]]:
    sql = "SELECT fingerprint, algorithm, added FROM keys WHERE account = ? ORDER BY added"
    return [(Key(*row[:2]), row[2]) for row in db.execute(sql, [account])]


def add_key(db: Database, account: int, key: Key, date: float) -> None:
    if owner := by_key(db, key.fingerprint):
        if owner.id == account:
            return
        raise Refused(f"this key already belongs to {owner.name}")
    if len(keys(db, account)) >= MAX_KEYS:
        raise Refused(f"an account holds at most {MAX_KEYS} keys; remove one first")
    db.table("keys").insert({**key._asdict(), "account": account, "added": date})


def remove_key(db: Database, account: int, fingerprint: str) -> None:
    sql = "DELETE FROM keys WHERE account = ? AND fingerprint = ?"
    if not db.execute(sql, [account, fingerprint]).rowcount:
        raise Refused("you have no such key")
    if not keys(db, account) and not password_hash(db, account):
        raise Refused("that is your only way in; set a password or add another key first")


def replace_keys(db: Database, account: int, key: Key | None, date: float) -> None:
    db.execute("DELETE FROM keys WHERE account = ?", [account])
    if key:
        add_key(db, account, key, date)


def delete(db: Database, account: int) -> None:
    """Remove all but the name and the finished games, which are also the opponents'."""
    for table in ("keys", "files", "drafts", "ratings", "tallies", "scores"):
        db.execute(f"DELETE FROM {table} WHERE account = ?", [account])
    db.execute("UPDATE seats SET shares = 0 WHERE account = ? AND shares", [account])
    blank = {"is_deleted": True, "password": None, "return_code": None, "preferences": "{}"}
    db.table("accounts").update(account, blank)


def forget_guests(db: Database, before: float, present: list[int]) -> None:
    """Delete old guests, unless they are here or have a game to finish or to look back on."""
    sql = """SELECT id FROM accounts WHERE return_code IS NOT NULL AND created < :before
        AND id NOT IN (SELECT value FROM json_each(:present))
        AND NOT EXISTS (SELECT 1 FROM seats JOIN games ON games.id = game
            WHERE account = accounts.id AND coalesce(finished, :before) >= :before)
        LIMIT 500"""
    for (id,) in db.execute(sql, {"before": before, "present": json.dumps(present)}).fetchall():
        delete(db, id)


def bans(db: Database) -> list[tuple[str, str]]:
    return db.execute("SELECT kind, value FROM bans ORDER BY kind, value").fetchall()


def set_ban(db: Database, kind: str, value: str, banned: bool) -> None:
    db.execute("DELETE FROM bans WHERE kind = ? AND value = ?", [kind, value])
    if banned:
        db.table("bans").insert({"kind": kind, "value": value})
