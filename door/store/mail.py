"""Each player's news from while they were away, with the mazes that they were offered."""

from sqlite_utils import Database

from door.base.errors import Refused
from door.model.files import DEFAULT_FILE
from door.model.mail import Mail, MailKind
from door.store import files, previous
from engine.files.setupfile import Drawing

MAX_KEPT = 100  # besides the offers, which wait for an answer
MAX_OFFERS, MAX_OFFERS_FROM_ONE = 20, 3
MAX_REFUSALS = 20  # of uploads, so that a folder of them leaves room for other news

_IS_HEARD = """EXISTS (SELECT 1 FROM accounts AS me, accounts AS other
    WHERE me.id = account AND other.id = sender AND NOT me.is_deleted AND NOT other.is_deleted
    AND lower(other.name) NOT IN (SELECT value FROM json_each(me.preferences, '$.ignored')))"""


def add(
    db: Database, /, account: int, kind: MailKind, sender: int, date: float, **more: object
) -> bool:
    """Say whether it was kept: nothing is, from a player who is ignored."""
    sql = f"SELECT 1 FROM (SELECT ? AS account, ? AS sender) WHERE {_IS_HEARD}"
    if not db.execute(sql, [account, sender]).fetchone():
        return False
    mail = db.table("mail")
    if kind is MailKind.NAMED:
        mail.delete_where("account = ? AND sender = ? AND kind = ?", [account, sender, kind])
    mail.insert({"account": account, "kind": kind, "sender": sender, "date": date, **more})
    oldest = "SELECT id FROM mail WHERE account = ? AND picture IS NULL ORDER BY id DESC"
    mail.delete_where(f"id IN ({oldest} LIMIT -1 OFFSET ?)", [account, MAX_KEPT])
    return True


def offer(db: Database, sender: int, account: int, drawing: Drawing, date: float) -> bool:
    sql = f"SELECT sender FROM mail WHERE account = ? AND picture IS NOT NULL AND {_IS_HEARD}"
    waiting = [row[0] for row in db.execute(sql, [account])]
    if waiting.count(sender) >= MAX_OFFERS_FROM_ONE:
        raise Refused(f"they have yet to answer {MAX_OFFERS_FROM_ONE} offers of yours")
    if len(waiting) >= MAX_OFFERS:
        raise Refused(f"they have yet to answer {MAX_OFFERS} offers")
    return add(
        db, account, MailKind.OFFER, sender, date, subject=drawing.name, picture=drawing.picture
    )


def note_refusal(db: Database, account: int, file: str, reason: str, date: float) -> None:
    forget_refusal(db, account, file)
    oldest = "SELECT id FROM mail WHERE account = ? AND kind = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
    db.table("mail").delete_where(f"id IN ({oldest})", [account, MailKind.UPLOAD, MAX_REFUSALS - 1])
    add(db, account, MailKind.UPLOAD, account, date, subject=file, reason=reason)


def forget_refusal(db: Database, account: int, file: str) -> None:
    where = "account = ? AND kind = ? AND subject = ?"
    db.table("mail").delete_where(where, [account, MailKind.UPLOAD, file])


def listing(db: Database, account: int) -> list[Mail]:
    """It names a raid or a refused file only while that can still be had."""
    sql = f"""SELECT mail.id, kind, date, name, subject, raids.game, turns, is_new, reason
        FROM mail JOIN accounts ON accounts.id = sender LEFT JOIN raids USING (game)
        WHERE account = ? AND {_IS_HEARD} ORDER BY mail.id DESC"""
    rows = db.execute(sql, [account])
    found = [
        Mail._make([id, MailKind(kind), *rest, bool(is_new), reason, None])
        for id, kind, *rest, is_new, reason in rows
    ]
    return [_with_path(db, account, each) if each.reason else each for each in found]


def _with_path(db: Database, account: int, refusal: Mail) -> Mail:
    version = previous.refused(db, account, refusal.subject, refusal.date)
    return refusal._replace(kept_as=version.path if version else None)


def mark_read(db: Database, account: int, up_to: int) -> None:
    db.execute(
        "UPDATE mail SET is_new = FALSE WHERE account = ? AND id <= ? AND is_new", [account, up_to]
    )


def offered(db: Database, account: int, id: int) -> Drawing:
    sql = "SELECT subject, picture FROM mail WHERE account = ? AND id = ? AND picture IS NOT NULL"
    if row := db.execute(sql, [account, id]).fetchone():
        return Drawing(*row)
    raise Refused(f"you have no offer {id}")


def answer(db: Database, account: int, id: int, takes: bool, date: float) -> str:
    """Returns the maze's name, which is a new one if it was taken and that one is in use."""
    drawing = offered(db, account, id)
    db.table("mail").delete(id)
    renamed = files.add_setups(db, account, DEFAULT_FILE, [drawing], date) if takes else {}
    return renamed.get(drawing.name, drawing.name)
