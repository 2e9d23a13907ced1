"""Forts: storing them, finding them and listing them."""

import json

from sqlite_utils import Database

from door.base.errors import Refused
from door.model.forts import Fort, FortOrder, FortPlan, MadeFort
from door.store import known_mazes, storage

_PLAN = ", ".join(FortPlan._fields)
_LISTING = """SELECT forts.id, forts.name, authors.name, army, raids, clears, record.best,
        holders.name, line, par, mine.best, is_proven,
        coalesce(mine.is_cleared, 0), mine.fort IS NOT NULL, coalesce(author = :me, 0)
    FROM ({ids}) AS chosen CROSS JOIN forts ON forts.id = chosen.id
    LEFT JOIN accounts AS authors ON authors.id = author
    LEFT JOIN attempts AS mine ON mine.fort = forts.id AND mine.account = :me
    LEFT JOIN attempts AS record ON record.fort = forts.id AND record.account = (
        SELECT account FROM attempts WHERE fort = forts.id AND best IS NOT NULL
        ORDER BY best, best_game LIMIT 1)
    LEFT JOIN accounts AS holders ON holders.id = record.account
    ORDER BY {order}"""
_NEWEST = "forts.id DESC"
# The share of clears, drawn towards a half so that one failure does not make a fort the hardest.
_HARDEST = "is_proven DESC, (clears + 1.0) / (raids + 2), forts.id"
_UNCLEARED = """author IS NOT coalesce(:me, 0) AND NOT EXISTS
    (SELECT 1 FROM attempts WHERE fort = forts.id AND account = :me AND is_cleared)"""


def _select(
    db: Database, me: int | None, where: str, order: str = _NEWEST, rest: str = "", **values: object
) -> list[Fort]:
    ids = f"SELECT id FROM forts WHERE is_listed AND {where} ORDER BY {order} {rest}"
    rows = db.execute(_LISTING.format(ids=ids, order=order), {"me": me, **values})
    return [Fort._make([*row[:-4], *map(bool, row[-4:])]) for row in rows]


def listing(db: Database, me: int | None, order: FortOrder, limit: int, skip: int) -> list[Fort]:
    where = _UNCLEARED if order is FortOrder.UNCLEARED else "TRUE"
    by = _HARDEST if order is FortOrder.HARD else _NEWEST
    return _select(db, me, where, by, "LIMIT :limit OFFSET :skip", limit=limit, skip=skip)


def by_author(db: Database, author: int) -> list[Fort]:
    return _select(db, author, "author = :me")


def numbered(db: Database, me: int | None, id: int) -> list[Fort]:
    return _select(db, me, "id = :id", id=id)


def named(db: Database, me: int | None, name: str) -> list[Fort]:
    """Some of that name, the shipped and then mine first."""
    order = f"author IS NULL DESC, author IS :me DESC, {_NEWEST}"
    return _select(db, me, "forts.name = :name", order, "LIMIT 6", name=name)


def plan(db: Database, fort: int) -> FortPlan:
    row = db.execute(f"SELECT {_PLAN} FROM forts WHERE id = ?", [fort]).fetchone()
    if row is None:
        raise Refused("that fort has just been taken down")
    return FortPlan(*row)


def plans(db: Database, forts: list[int]) -> dict[int, FortPlan]:
    sql = f"SELECT id, {_PLAN} FROM forts WHERE id IN (SELECT value FROM json_each(?))"
    return {id: FortPlan(*rest) for id, *rest in db.execute(sql, [json.dumps(forts)])}


def par(db: Database, fort: int) -> int | None:
    return next((row[0] for row in db.execute("SELECT par FROM forts WHERE id = ?", [fort])), None)


def next_without_par(db: Database) -> tuple[int, FortPlan] | None:
    row = db.execute(f"SELECT id, {_PLAN} FROM forts WHERE needs_par ORDER BY id").fetchone()
    return (row[0], FortPlan(*row[1:])) if row else None


def set_par(db: Database, fort: int, par: int | None) -> None:
    sql = """UPDATE forts SET par = ?1, needs_par = FALSE, is_proven = is_proven OR ?1 IS NOT NULL
        WHERE id = ?2"""
    db.execute(sql, [par, fort])


def publish(db: Database, author: int, name: str, plan: FortPlan, date: float, limit: int) -> int:
    forts = db.table("forts")
    if db.table("accounts").get(author)["is_deleted"]:
        raise Refused("that account has been deleted")
    if forts.count_where("author = ? AND name = ?", [author, name]):
        raise Refused(f'you have a fort called "{name}"; unpublish it, or rename the setup')
    if forts.count_where("author = ?", [author]) >= limit:
        raise Refused(f"a player has at most {limit} forts; unpublish one first")
    row = {"name": name, "author": author, "published": date, "is_listed": True, "needs_par": True}
    id = forts.insert(row | plan._asdict()).last_rowid or 0
    known_mazes.note(db, author, id)
    return id


def remove(db: Database, fort: int) -> None:
    """A shipped one keeps its row, or the next start would put it back."""
    raids = storage.raids_on(db, fort)
    db.table("forts").delete_where("id = ? AND author IS NOT NULL", [fort])
    storage.free_unkept(db, raids)
    db.execute("UPDATE forts SET is_listed = FALSE WHERE id = ?", [fort])


def shipped_names(db: Database) -> set[str]:
    """Of those that are stored with their lines."""
    sql = "SELECT name FROM forts WHERE author IS NULL AND day IS NULL AND line != ''"
    return {name for (name,) in db.execute(sql)}


def add_shipped(db: Database, shipped: list[MadeFort], date: float) -> None:
    """One that an earlier release stored keeps its maze and its tables."""
    for made in shipped:
        sql = """UPDATE forts SET line = ? WHERE name = ? AND author IS NULL AND day IS NULL
            RETURNING id, picture"""
        if not (stored := db.execute(sql, [made.line, made.name]).fetchall()):
            _add(db, made, published=date, is_listed=True)
        elif stored[0][1] == made.plan.picture:
            set_par(db, stored[0][0], made.par)


def of_day(db: Database, day: int) -> int | None:
    row = db.execute("SELECT id FROM forts WHERE day = ?", [day]).fetchone()
    return row[0] if row else None


def add_for_day(db: Database, day: int, made: MadeFort, date: float) -> int:
    """Unless it has one."""
    return of_day(db, day) or _add(db, made, day=day, published=date, is_listed=False)


def _add(db: Database, made: MadeFort, **columns: object) -> int:
    row = columns | made.plan._asdict() | {"name": made.name, "line": made.line, "par": made.par}
    row["is_proven"] = bool(made.par)
    sql = f"INSERT INTO forts ({', '.join(row)}) VALUES (:{', :'.join(row)})"
    return db.execute(sql, row).lastrowid or 0


def known_to(db: Database, account: int | None, forts: list[int]) -> dict[int, bool]:
    """Those of these that a player has made or cleared, each with whether they made it."""
    sql = """SELECT id, author IS ?1 FROM forts WHERE id IN (SELECT value FROM json_each(?2))
        AND (author = ?1 OR EXISTS
            (SELECT 1 FROM attempts WHERE fort = id AND account = ?1 AND is_cleared))"""
    return dict(db.execute(sql, [account, json.dumps(forts)]).fetchall())
