"""The house rules, invitations, mutes and reports, and the operator's list of accounts."""

import json
from dataclasses import asdict

from sqlite_utils import Database

from door.base.errors import Refused
from door.model.community import AccountSummary, HouseRules, Registration, Remark, Report
from door.store import storage

MAX_REPORTS_BY_ONE = 10
MAX_REPORTS = 500  # by registered players, and as many by guests
NO_SUCH_INVITATION = "that invitation is unknown, has been used, or has run out"


def house_rules(db: Database) -> HouseRules:
    row = db.execute("SELECT registration, admits_guests, motd FROM house_rules").fetchone()
    return HouseRules(Registration(row[0]), bool(row[1]), row[2]) if row else HouseRules()


def set_house_rules(db: Database, rules: HouseRules) -> None:
    db.table("house_rules").insert({"id": 1, **asdict(rules)}, replace=True)


def add_invitations(db: Database, code_hashes: list[str], expires: float) -> None:
    db.table("invitations").insert_all({"code": each, "expires": expires} for each in code_hashes)


def check_invitation(db: Database, code_hash: str, date: float) -> None:
    if not db.table("invitations").count_where("code = ? AND expires > ?", [code_hash, date]):
        raise Refused(NO_SUCH_INVITATION)


def use_invitation(db: Database, code_hash: str, date: float) -> None:
    check_invitation(db, code_hash, date)
    db.table("invitations").delete(code_hash)


def invitations(db: Database, date: float) -> list[tuple[str, float]]:
    """The hash and end of each that can still be used, in the order in which they were made."""
    sql = "SELECT code, expires FROM invitations WHERE expires > ? ORDER BY rowid"
    return db.execute(sql, [date]).fetchall()


def mutes(db: Database, date: float) -> list[tuple[str, float]]:
    sql = """SELECT name, muted_until FROM accounts WHERE muted_until > ? AND NOT is_deleted
        ORDER BY name"""
    return db.execute(sql, [date]).fetchall()


def set_muted_until(db: Database, account: int, date: float) -> None:
    db.table("accounts").update(account, {"muted_until": date})


def add_report(
    db: Database, reporter: int, subject: int, reason: str, talk: list[Remark], date: float
) -> int:
    if db.table("reports").count_where("reporter = ?", [reporter]) >= MAX_REPORTS_BY_ONE:
        raise Refused(f"the operator has yet to deal with {MAX_REPORTS_BY_ONE} reports of yours")
    of_like_players = """SELECT count(*) FROM reports JOIN accounts ON accounts.id = reporter
        WHERE is_guest = (SELECT is_guest FROM accounts WHERE id = ?)"""
    if db.execute(of_like_players, [reporter]).fetchone()[0] >= MAX_REPORTS:
        raise Refused("the operator has too many reports waiting; try again another day")
    row = {"reporter": reporter, "subject": subject, "date": date, "reason": reason}
    row["talk"] = json.dumps(talk, ensure_ascii=False)
    return db.table("reports").insert(row).last_rowid or 0


def reports(db: Database, reporter: int | None = None) -> list[Report]:
    sql = """SELECT reports.id, date, author.name, accused.name, reason FROM reports
        JOIN accounts AS author ON author.id = reporter
        JOIN accounts AS accused ON accused.id = subject
        WHERE ?1 IS NULL OR reporter = ?1 ORDER BY reports.id"""
    return [Report(*row) for row in db.execute(sql, [reporter]).fetchall()]


def report(db: Database, id: int) -> tuple[Report, list[Remark]]:
    for each in reports(db):
        if each.id == id:
            return each, [Remark(*row) for row in json.loads(db.table("reports").get(id)["talk"])]
    raise Refused(f"there is no report {id}")


def remove_report(db: Database, id: int) -> None:
    if not db.execute("DELETE FROM reports WHERE id = ?", [id]).rowcount:
        raise Refused(f"there is no report {id}")


def remove_expired(db: Database, date: float, reports_before: float) -> None:
    db.execute("DELETE FROM invitations WHERE expires <= ?", [date])
    db.execute("DELETE FROM reports WHERE date < ?", [reports_before])


def account_summaries(db: Database, only: int | None) -> list[AccountSummary]:
    sizes = storage.bytes_beside_games(db, [only] if only else None)
    sql = """SELECT id, name, is_guest, password IS NOT NULL, created, muted_until,
            (SELECT json_group_array(fingerprint) FROM keys WHERE account = accounts.id)
        FROM accounts WHERE NOT is_deleted AND (?1 IS NULL OR id = ?1)"""
    rows = db.execute(sql, [only]).fetchall()
    return [AccountSummary._make([*row, sizes[row[0]], json.loads(keys)]) for *row, keys in rows]
