"""Forts: storing them, finding them and listing them."""

import json
from typing import NamedTuple

from sqlite_utils import Database

from door.base.errors import Refused
from door.base.ids import read_id
from door.model.forts import Fort, FortOrder
from door.store import storage


class FortPlan(NamedTuple):
    """A fort's secret."""

    army: str
    objects: str | None
    picture: str


_LISTING = """SELECT forts.id, forts.name, authors.name, army, raids, clears, record.best,
        holders.name, coalesce(mine.is_cleared, 0), mine.fort IS NOT NULL, coalesce(author = :me, 0)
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
_HARDEST = "(clears + 1.0) / (raids + 2), forts.id"
_UNCLEARED = """author IS NOT coalesce(:me, 0) AND NOT EXISTS
    (SELECT 1 FROM attempts WHERE fort = forts.id AND account = :me AND is_cleared)"""


def _select(
    db: Database, me: int | None, where: str, order: str = _NEWEST, rest: str = "", **values: object
) -> list[Fort]:
    ids = f"SELECT id FROM forts WHERE is_listed AND {where} ORDER BY {order} {rest}"
    rows = db.execute(_LISTING.format(ids=ids, order=order), {"me": me, **values})
    return [Fort._make([*row[:-3], *map(bool, row[-3:])]) for row in rows]


def listing(db: Database, me: int | None, order: FortOrder, limit: int, skip: int) -> list[Fort]:
    where = _UNCLEARED if order is FortOrder.UNCLEARED else "TRUE"
    by = _HARDEST if order is FortOrder.HARD else _NEWEST
    return _select(db, me, where, by, "LIMIT :limit OFFSET :skip", limit=limit, skip=skip)


def by_author(db: Database, author: int) -> list[Fort]:
    return _select(db, author, "author = :me")


def called(db: Database, me: int | None, text: str) -> list[Fort]:
    """The one of that number; or else some of that name, the shipped and then mine first."""
    number = read_id(text.removeprefix("#"))
    if number is not None and (found := _select(db, me, "id = :id", id=number)):
        return found
    order = f"author IS NULL DESC, author IS :me DESC, {_NEWEST}"
    return _select(db, me, "forts.name = :name", order, "LIMIT 6", name=text)


def plan(db: Database, fort: int) -> FortPlan:
    row = db.execute("SELECT army, objects, picture FROM forts WHERE id = ?", [fort]).fetchone()
    if row is None:
        raise Refused("that fort has just been taken down")
    return FortPlan(*row)


def publish(db: Database, author: int, name: str, plan: FortPlan, date: float, limit: int) -> int:
    forts = db.table("forts")
    if db.table("accounts").get(author)["is_deleted"]:
        raise Refused("that account has been deleted")
    if forts.count_where("author = ? AND name = ?", [author, name]):
        raise Refused(f'you have a fort called "{name}"; unpublish it, or rename the setup')
    if forts.count_where("author = ?", [author]) >= limit:
        raise Refused(f"a player has at most {limit} forts; unpublish one first")
    row = {"name": name, "author": author, "published": date, "is_listed": True}
    return forts.insert(row | plan._asdict()).last_rowid or 0


def remove(db: Database, fort: int) -> None:
    """A shipped one keeps its row, or the next start would put it back."""
    raids = storage.raids_on(db, fort)
    db.table("forts").delete_where("id = ? AND author IS NOT NULL", [fort])
    storage.free_unkept(db, raids)
    db.execute("UPDATE forts SET is_listed = FALSE WHERE id = ?", [fort])


def shipped_names(db: Database) -> set[str]:
    return {
        row[0] for row in db.execute("SELECT name FROM forts WHERE author IS NULL AND day IS NULL")
    }


def add_shipped(db: Database, plans: dict[str, FortPlan], date: float) -> None:
    for name, each in plans.items():
        db.table("forts").insert(
            {"name": name, "published": date, "is_listed": True} | each._asdict()
        )


def of_day(db: Database, day: int) -> int | None:
    row = db.execute("SELECT id FROM forts WHERE day = ?", [day]).fetchone()
    return row[0] if row else None


def add_for_day(db: Database, day: int, plan: FortPlan, date: float) -> int:
    """Unless another visitor has just done so."""
    row = {"name": "", "day": day, "published": date, "is_listed": False} | plan._asdict()
    return of_day(db, day) or db.table("forts").insert(row).last_rowid or 0


def known_to(db: Database, account: int | None, forts: list[int]) -> dict[int, bool]:
    """Those of these that a player has made or cleared, each with whether they made it."""
    sql = """SELECT id, author IS ?1 FROM forts WHERE id IN (SELECT value FROM json_each(?2))
        AND (author = ?1 OR EXISTS
            (SELECT 1 FROM attempts WHERE fort = id AND account = ?1 AND is_cleared))"""
    return dict(db.execute(sql, [account, json.dumps(forts)]).fetchall())
