"""The BBSes that may vouch for callers. A caller's account is tied to theirs by a row of `keys`."""

from sqlite_utils import Database

from door.base.errors import Refused
from door.model.bbses import MARK, caller_key, names_for
from door.store import accounts


def tags_by_key(db: Database) -> dict[str, str]:
    return dict(db.execute("SELECT fingerprint, tag FROM bbses ORDER BY tag").fetchall())


def count_accounts(db: Database, tag: str) -> int:
    return db.table("keys").count_where("fingerprint GLOB ?", [f"{MARK}{tag}:*"])


def add(db: Database, tag: str, fingerprint: str) -> None:
    known = tags_by_key(db)
    if tag in known.values():
        raise Refused(f"there is a BBS {tag} already; to change its key, remove it first")
    if fingerprint in known:
        raise Refused(f"that key belongs to the BBS {known[fingerprint]}")
    if owner := accounts.by_key(db, fingerprint):
        raise Refused(f"that key belongs to the player {owner.name}; a BBS needs one of its own")
    db.table("bbses").insert({"tag": tag, "fingerprint": fingerprint})


def remove(db: Database, tag: str) -> str:
    """Returns its key's fingerprint."""
    for fingerprint, each in tags_by_key(db).items():
        if each == tag:
            db.table("bbses").delete(tag)
            return fingerprint
    raise Refused(f"there is no BBS {tag}")


def register_caller(db: Database, tag: str, number: int, alias: str, date: float) -> str:
    """Returns their name."""
    key = caller_key(tag, number)
    if known := accounts.by_key(db, key.fingerprint):  # they are calling on two nodes
        return known.name
    free = (name for name in names_for(alias, tag, number) if not accounts.is_taken(db, name))
    return accounts.register(db, next(free), None, None, key, date).name
