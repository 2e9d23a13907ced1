"""Each account's setup files and object files, and its unsaved work."""

import json
from typing import Any, NamedTuple

from sqlite_utils import Database

from door.base.errors import Refused
from door.model.files import DEFAULT_FILE, File, PreviousVersion, SetupRef, VersionKind
from door.store import previous
from engine.errors import KeepsCase
from engine.files.setupfile import (
    MAX_SETUPS,
    Drawing,
    bare_name,
    is_renamed,
    unused_name,
    write_setup_file,
)

MAX_FILES = 100  # this and MAX_SETUPS keep the lists short; the bytes are for the quota to limit


class Sent(NamedTuple):
    data: bytes
    content: str | list[Drawing]  # the text of an object file, or setups
    is_bare: bool = False


class Replaced(NamedTuple):
    version: PreviousVersion
    setups: int


def listing(db: Database, account: int) -> list[File]:
    sql = """SELECT name, objects IS NOT NULL, coalesce(length(sent), length(CAST(objects AS BLOB)),
            (SELECT sum(length(CAST(setups.name || picture AS BLOB)) + 4)
             FROM setups WHERE file = files.id), 0), modified
        FROM files WHERE account = ? ORDER BY name != ?, name"""
    return [File(*row) for row in db.execute(sql, [account, DEFAULT_FILE])]


def setups(db: Database, account: int, first: str = DEFAULT_FILE) -> list[SetupRef]:
    """Every setup, those of the file `first` before the others."""
    sql = """SELECT files.name, setups.name FROM files JOIN setups ON file = files.id
        WHERE account = ? ORDER BY files.name != ?, files.name, setups.id"""
    return [SetupRef(*row) for row in db.execute(sql, [account, first]).fetchall()]


def picture(db: Database, account: int, ref: SetupRef) -> str | None:
    sql = "SELECT picture FROM setups WHERE file = ? AND name = ?"
    row = db.execute(sql, [_column(db, account, ref.file, "id"), ref.name]).fetchone()
    return str(row[0]) if row else None


def drawings(db: Database, account: int, file: str) -> list[Drawing]:
    sql = "SELECT name, picture FROM setups WHERE file = ? ORDER BY id"
    return [Drawing(*row) for row in db.execute(sql, [_column(db, account, file, "id")]).fetchall()]


def objects(db: Database, account: int, file: str) -> str | None:
    found: str | None = _column(db, account, file, "objects")
    return found


def text(db: Database, account: int, file: str) -> str:
    return objects(db, account, file) or write_setup_file(drawings(db, account, file))


def data(db: Database, account: int, file: str) -> bytes | None:
    """As it was sent or, once it has been changed in the door, as it would be exported."""
    if _column(db, account, file, "id") is None:
        return None
    return _column(db, account, file, "sent") or text(db, account, file).encode()


def save_setups(db: Database, account: int, file: str, new: list[Drawing], date: float) -> None:
    """Store setups in a file, in place of any with the same names, which are kept."""
    file_id = _open(db, account, file, None, date)
    stored = dict(drawings(db, account, file))
    changes = db.execute(
        """INSERT INTO setups (file, name, picture)
        SELECT ?, json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)
        WHERE true ON CONFLICT DO UPDATE SET picture = excluded.picture
        WHERE picture != excluded.picture""",
        [file_id, json.dumps(new)],
    )
    if changes.rowcount:
        _changed(db, account, file, date)
    for name, picture in new:
        if stored.get(name, picture) != picture:
            _keep_setup(db, account, file, Drawing(name, stored[name]), date)
    count = "SELECT count(*) FROM files JOIN setups ON file = files.id WHERE account = ?"
    if db.execute(count, [account]).fetchone()[0] > MAX_SETUPS:
        raise Refused(f"an account holds at most {MAX_SETUPS:,} setups; delete some first")


def add_setups(
    db: Database, account: int, file: str, new: list[Drawing], date: float
) -> dict[str, str]:
    """Store setups without replacing any, and return the names that had to change."""
    stored = dict(drawings(db, account, file))
    names_by_picture = {picture: name for name, picture in stored.items()}
    taken = {*stored, *(drawing.name for drawing in new)}
    renamed = {}
    for name, picture in new:
        if stored.get(name, picture) != picture:
            twin = names_by_picture.get(picture, "")  # from an earlier import of the same file
            renamed[name] = twin if is_renamed(twin, name) else unused_name(name, taken)
            taken.add(renamed[name])
    kept = [Drawing(renamed.get(name, name), picture) for name, picture in new]
    save_setups(db, account, file, kept, date)
    return renamed


def save_objects(db: Database, account: int, file: str, text: str, date: float) -> None:
    file_id = _open(db, account, file, text, date)
    if db.table("files").get(file_id)["objects"] != text:
        _keep_version(db, account, file)
        new = {"objects": text, "sent": None, "modified": date}
        db.table("files").update(file_id, new)


def replace_file(db: Database, account: int, file: str, sent: Sent, date: float) -> Replaced | None:
    had = len(drawings(db, account, file))
    version = None if data(db, account, file) == sent.data else _keep_version(db, account, file)
    _delete(db, account, file)
    if isinstance(sent.content, str):
        save_objects(db, account, file, sent.content, date)
    else:
        save_setups(db, account, file, sent.content, date)
    sql = "UPDATE files SET sent = ?, is_bare = ? WHERE account = ? AND name = ?"
    db.execute(sql, [sent.data, sent.is_bare, account, file])
    return version and Replaced(version, had)


def remove_file(db: Database, account: int, file: str) -> bool:
    """It is kept too, as clients remove a file to make way for its upload, or after a failure."""
    _keep_version(db, account, file)
    return _delete(db, account, file)


def rename_file(db: Database, account: int, old: str, new: str, replace: bool) -> None:
    file_id = _column(db, account, old, "id")
    if file_id is None:
        raise Refused(f"you have no file {old}")
    if new != old and remove_file(db, account, new) and not replace:
        raise Refused(f"you already have a file {new}")
    if new == DEFAULT_FILE and objects(db, account, old) is not None:
        raise Refused(KeepsCase(f"{DEFAULT_FILE} is for setups, and {old} is an object file"))
    db.table("files").update(file_id, {"name": new})
    sql = "UPDATE setups SET name = ? WHERE file = (SELECT id FROM files WHERE id = ? AND is_bare)"
    db.execute(sql, [bare_name(new), file_id])


def remove_setup(db: Database, account: int, ref: SetupRef, date: float) -> PreviousVersion:
    old, sql = _existing(db, account, ref), "DELETE FROM setups WHERE file = ? AND name = ?"
    db.execute(sql, [_column(db, account, ref.file, "id"), ref.name])
    _changed(db, account, ref.file, date)
    return _keep_setup(db, account, ref.file, old, date)


def rename_setup(db: Database, account: int, ref: SetupRef, name: str, date: float) -> None:
    if name == _existing(db, account, ref).name:
        return
    if picture(db, account, SetupRef(ref.file, name)) is not None:
        raise Refused(KeepsCase(f'{ref.file} already has a setup "{name}"'))
    sql = "UPDATE setups SET name = ? WHERE file = ? AND name = ?"
    db.execute(sql, [name, _column(db, account, ref.file, "id"), ref.name])
    _changed(db, account, ref.file, date)


def bring_back(
    db: Database, account: int, version: PreviousVersion, old: Sent, date: float
) -> dict[str, str]:
    """Its setups join those that are there, and the names that had to change are returned."""
    if previous.data(db, account, version.number) != old.data:
        raise Refused("that version is no longer kept")
    file = version.file
    is_gone = _column(db, account, file, "id") is None
    if isinstance(old.content, str) or (is_gone and not version.setup):
        previous.remove(db, account, version.number)
        replace_file(db, account, file, old, date)
        return {}
    if version.setup:  # a whole file stays, for its remarks
        previous.remove(db, account, version.number)
    if objects(db, account, file) is not None:
        file = DEFAULT_FILE
    return add_setups(db, account, file, old.content, date)


def draft(db: Database, account: int) -> str | None:
    row = db.execute("SELECT draft FROM drafts WHERE account = ?", [account]).fetchone()
    return str(row[0]) if row else None


def save_drafts(db: Database, drafts: dict[int, str | None]) -> None:
    for account, text in drafts.items():
        db.execute("DELETE FROM drafts WHERE account = ?", [account])
        if text is not None:
            sql = "INSERT INTO drafts SELECT id, ? FROM accounts WHERE id = ? AND NOT is_deleted"
            db.execute(sql, [text, account])


def _column(db: Database, account: int, file: str, column: str) -> Any:
    sql = f"SELECT (SELECT {column} FROM files WHERE account = ? AND name = ?)"
    return db.execute(sql, [account, file]).fetchone()[0]


def _delete(db: Database, account: int, file: str) -> bool:
    sql = "DELETE FROM files WHERE account = ? AND name = ?"
    return db.execute(sql, [account, file]).rowcount > 0


def _keep_version(db: Database, account: int, file: str) -> PreviousVersion | None:
    old, modified = data(db, account, file), _column(db, account, file, "modified")
    return previous.keep(db, account, VersionKind.FILE, file, old, modified) if old else None


def _keep_setup(
    db: Database, account: int, file: str, old: Drawing, date: float
) -> PreviousVersion:
    data = write_setup_file([old]).encode()
    return previous.keep(db, account, VersionKind.SETUP, file, data, date, old.name)


def _existing(db: Database, account: int, ref: SetupRef) -> Drawing:
    if (found := picture(db, account, ref)) is None:
        raise Refused(KeepsCase(f'{ref.file} has no setup "{ref.name}"'))
    return Drawing(ref.name, found)


def _changed(db: Database, account: int, file: str, date: float) -> None:
    """The setups are no longer those that were sent. That file may hold remarks, so it is kept."""
    if _column(db, account, file, "sent"):
        _keep_version(db, account, file)
    sql = "UPDATE files SET sent = NULL, is_bare = 0, modified = ? WHERE account = ? AND name = ?"
    db.execute(sql, [date, account, file])


def _open(db: Database, account: int, file: str, objects: str | None, date: float) -> int:
    """Make or find a file, which must be of the kind that it was."""
    if file == DEFAULT_FILE and objects is not None:
        raise Refused(KeepsCase(f"{DEFAULT_FILE} is for setups, and this is an object file"))
    if db.table("accounts").get(account)["is_deleted"]:
        raise Refused("this account has been deleted")
    table, file_id = db.table("files"), _column(db, account, file, "id")
    if file_id is None:
        if table.count_where("account = ?", [account]) >= MAX_FILES:
            raise Refused(f"an account holds at most {MAX_FILES} files; remove some first")
        row = {"account": account, "name": file, "objects": objects, "modified": date}
        return int(table.insert(row).last_rowid or 0)
    if (table.get(file_id)["objects"] is None) != (objects is None):
        kind = "an object file" if objects is None else "a setup file"
        raise Refused(KeepsCase(f"{file} is {kind}; choose another name"))
    return int(file_id)
