"""What an account has replaced, changed or removed, and its uploads that were refused."""

from sqlite_utils import Database

from door.model.files import PreviousVersion, VersionKind

# How many, and their bytes in all. Each kind has its own, so that it pushes out no other.
LIMITS = {
    VersionKind.FILE: (100, 4 * 2**20),
    VersionKind.SETUP: (1000, 2**20),
    VersionKind.REFUSED: (20, 2 * 2**20),
}


def keep(
    db: Database,
    account: int,
    kind: VersionKind,
    file: str,
    data: bytes,
    modified: float,
    setup: str | None = None,
) -> PreviousVersion:
    """The oldest of its kind make room for it."""
    sql = "SELECT coalesce(max(number), 0) + 1 FROM previous_versions WHERE account = ?"
    number = db.execute(sql, [account]).fetchone()[0]
    row = {"account": account, "number": number, "kind": kind, "name": file, "setup": setup}
    db.table("previous_versions").insert({**row, "modified": modified, "data": data})
    sql = """DELETE FROM previous_versions WHERE account = ?1 AND number IN (SELECT number FROM (
        SELECT number, count(*) OVER since AS versions, sum(length(data)) OVER since AS bytes
        FROM previous_versions WHERE account = ?1 AND kind = ?2
        WINDOW since AS (ORDER BY number DESC)) WHERE versions > ?3 OR bytes > ?4)"""
    db.execute(sql, [account, kind, *LIMITS[kind]])
    return PreviousVersion(number, kind, file, setup, len(data), modified)


def listing(db: Database, account: int) -> list[PreviousVersion]:
    sql = """SELECT number, kind, name, setup, length(data), modified FROM previous_versions
        WHERE account = ? ORDER BY number"""
    rows = db.execute(sql, [account])
    return [PreviousVersion(number, VersionKind(kind), *rest) for number, kind, *rest in rows]


def refused(db: Database, account: int, file: str, date: float) -> PreviousVersion | None:
    sql = """SELECT number, length(data) FROM previous_versions
        WHERE account = ? AND kind = ? AND name = ? AND modified = ? ORDER BY number DESC"""
    row = db.execute(sql, [account, VersionKind.REFUSED, file, date]).fetchone()
    return PreviousVersion(row[0], VersionKind.REFUSED, file, None, row[1], date) if row else None


def data(db: Database, account: int, number: int) -> bytes | None:
    sql = "SELECT data FROM previous_versions WHERE account = ? AND number = ?"
    row = db.execute(sql, [account, number]).fetchone()
    return bytes(row[0]) if row else None


def remove(db: Database, account: int, number: int) -> None:
    db.execute("DELETE FROM previous_versions WHERE account = ? AND number = ?", [account, number])
