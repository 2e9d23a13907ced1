"""Accounts, their keys, and bans. A deleted account keeps its row, which retires the name."""

import json
from dataclasses import asdict
from typing import Any

from sqlite_utils import Database

from door.base.errors import Refused
from door.model.accounts import Account, Preferences, PublicKey
from door.model.bbses import is_from_bbs
from door.model.browsers import is_browser
from door.store import community, events, raids, storage

MAX_KEYS = 20
GUEST_PREFIX = "guest-"
_OWN_TABLES = "files previous_versions drafts ratings tallies scores attempts missions known_mazes"
_COLUMNS = "id, name, is_guest, password IS NOT NULL, preferences, created, muted_until"


def _find(db: Database, condition: str, value: Any) -> Account | None:
    sql = f"SELECT {_COLUMNS} FROM accounts WHERE {condition} AND NOT is_deleted"
    if row := db.execute(sql, [value]).fetchone():
        id, name, is_guest, has_password, preferences, created, muted_until = row
        preferences = Preferences(**json.loads(preferences))
        known = id, name, bool(is_guest), bool(has_password), preferences, created
        return Account(*known, muted_until=muted_until)
    return None


def by_name(db: Database, name: str) -> Account | None:
    return _find(db, "name = ?", name)


def by_key(db: Database, fingerprint: str) -> Account | None:
    return _find(db, "id = (SELECT account FROM keys WHERE fingerprint = ?)", fingerprint)


def by_return_code(db: Database, code_hash: str) -> Account | None:
    return _find(db, "return_code = ?", code_hash)


def is_taken(db: Database, name: str) -> bool:
    return db.table("accounts").count_where("name = ?", [name]) > 0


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
    db: Database,
    name: str,
    guest: int | None,
    password: str | None,
    key: PublicKey | None,
    date: float,
    invitation: str | None = None,
) -> Account:
    """Make an account, or turn a guest's into one so that it keeps what the guest made."""
    if is_taken(db, name):
        raise Refused(f"the name {name} is taken")
    if invitation is not None:
        community.use_invitation(db, invitation, date)
    row = {"name": name, "is_guest": False, "password": password, "return_code": None}
    if guest is None:
        db.table("accounts").insert({**row, "created": date})
    elif not db.table("accounts").get(guest)["return_code"]:
        raise Refused("this guest has registered already, or has been deleted")
    else:
        db.table("accounts").update(guest, row)
        raids.count_former_guest(db, guest)
        forget_browsers(db, guest, but=None)  # any other came by the guest's code
    account = by_name(db, name)
    assert account
    if key:
        add_key(db, account.id, key, date)
    return account


def add_guest(db: Database, code_hash: str, date: float) -> None:
    row = {"name": "", "is_guest": True, "return_code": code_hash, "created": date}
    id = db.table("accounts").insert(row).last_rowid or 0
    db.table("accounts").update(id, {"name": f"{GUEST_PREFIX}{id}"})


def set_password(
    db: Database, account: int, password: str, by: PublicKey | None = None
) -> list[PublicKey]:
    """Other browsers may have come by the old one. They are forgotten, and returned."""
    had_one = password_hash(db, account)
    db.table("accounts").update(account, {"password": password})
    return forget_browsers(db, account, but=by) if had_one else []


def set_preferences(db: Database, account: int, preferences: Preferences) -> None:
    sql = "UPDATE accounts SET preferences = ? WHERE id = ? AND NOT is_deleted"
    db.execute(sql, [json.dumps(asdict(preferences)), account])


def keys(db: Database, account: int) -> list[tuple[PublicKey, float]]:
    sql = "SELECT fingerprint, algorithm, added FROM keys WHERE account = ? ORDER BY added"
    return [(PublicKey(*row[:2]), row[2]) for row in db.execute(sql, [account])]


def add_key(db: Database, account: int, key: PublicKey, date: float) -> None:
    if not _find(db, "id = ?", account):
        raise Refused("that account has been deleted")
    if db.table("bbses").count_where("fingerprint = ?", [key.fingerprint]):
        raise Refused("this key belongs to a BBS, and can be no player's")
    if owner := by_key(db, key.fingerprint):
        if owner.id == account:
            return
        raise Refused(f"this key already belongs to {owner.name}")
    if len(keys(db, account)) >= MAX_KEYS:
        # The oldest browser makes room, or one that forgets its cookies would lock itself out.
        if not (browsers := _browsers(db, account)):
            raise Refused(f"an account holds at most {MAX_KEYS} keys; remove one first")
        db.table("keys").delete_where("fingerprint = ?", [browsers[0].fingerprint])
    db.table("keys").insert({**key._asdict(), "account": account, "added": date})


def remove_key(db: Database, account: int, fingerprint: str) -> None:
    if is_from_bbs(fingerprint):
        raise Refused("that is how your BBS brings you here, and could not be added again")
    sql = "DELETE FROM keys WHERE account = ? AND fingerprint = ?"
    if not db.execute(sql, [account, fingerprint]).rowcount:
        raise Refused("you have no such key")
    if not keys(db, account) and not password_hash(db, account):
        raise Refused("that is your only way in; set a password or add another key first")


def _browsers(db: Database, account: int) -> list[PublicKey]:
    return [each for each, _ in keys(db, account) if is_browser(each.fingerprint)]


def forget_browsers(db: Database, account: int, but: PublicKey | None) -> list[PublicKey]:
    old = [each for each in _browsers(db, account) if not but or each[0] != but.fingerprint]
    for each in old:
        db.table("keys").delete_where("fingerprint = ?", [each.fingerprint])
    return old


def replace_keys(db: Database, account: int, key: PublicKey | None, date: float) -> list[PublicKey]:
    """Returns those that it had. A caller stays tied to their BBS."""
    old = [each for each, _ in keys(db, account) if not is_from_bbs(each.fingerprint)]
    for each in old:
        db.table("keys").delete(each.fingerprint)
    if key:
        add_key(db, account, key, date)
    return old


def delete(db: Database, account: int, keeps_standings: bool = False) -> list[PublicKey]:
    """Remove all but the name and the games that others keep. Returns its keys."""
    games = storage.games_concerning(db, account)
    for table in _OWN_TABLES.split():
        db.table(table).delete_where("account = ?", [account])
    db.table("forts").delete_where("author = ?", [account])
    db.table("mail").delete_where("account = ?1 OR sender = ?1", [account])
    if not keeps_standings:
        events.forget_player(db, account)
    db.execute("UPDATE seats SET shares = 0 WHERE account = ? AND shares", [account])
    blank = {"is_deleted": True, "password": None, "return_code": None, "preferences": "{}"}
    db.table("accounts").update(account, blank)
    storage.free_unkept(db, games)
    old = [each for each, _ in keys(db, account)]
    db.table("keys").delete_where("account = ?", [account])
    return old


def forget_guests(db: Database, before: float, present: list[int]) -> None:
    """Delete old guests, unless they are here or have a game to finish or to look back on."""
    sql = """SELECT id FROM accounts WHERE return_code IS NOT NULL AND created < :before
        AND id NOT IN (SELECT value FROM json_each(:present))
        AND NOT EXISTS (SELECT 1 FROM seats JOIN games ON games.id = game
            WHERE account = accounts.id AND coalesce(finished, :before) >= :before)
        AND NOT EXISTS (SELECT 1 FROM files WHERE account = accounts.id AND modified >= :before)
        LIMIT 500"""
    for (id,) in db.execute(sql, {"before": before, "present": json.dumps(present)}).fetchall():
        delete(db, id, keeps_standings=True)


def bans(db: Database) -> list[tuple[str, str]]:
    return db.execute("SELECT kind, value FROM bans ORDER BY kind, value").fetchall()


def set_ban(db: Database, kind: str, value: str, banned: bool) -> None:
    db.table("bans").delete_where("kind = ? AND value = ?", [kind, value])
    if banned:
        db.table("bans").insert({"kind": kind, "value": value})
