"""Events, their entrants, and the results that make their standings."""

import json
from typing import Any, NamedTuple

from sqlite_utils import Database

from door.base.errors import Refused
from door.model.events import EventPlan, EventResult, EventScore, EventSummary

_SUMMARIES = """SELECT events.id, events.name, accounts.name, army, pace, is_typed, starts, ends,
    is_open, admits_programs, code IS NOT NULL,
    (SELECT count(*) FROM entrants WHERE event = events.id AND NOT is_removed)
    FROM events LEFT JOIN accounts ON accounts.id = organiser"""
_SCORES = """SELECT account, name, points, won, lost, drawn, streak, last_opponent, is_removed
    FROM entrants JOIN accounts ON accounts.id = account"""


class StoredEvent(NamedTuple):
    summary: EventSummary
    organiser: int | None
    objects: str
    code: str | None
    scores: list[EventScore]


class Booking(NamedTuple):
    organiser: int | None
    network: str | None
    starts: float
    ends: float


def _summaries(db: Database, rest: str, *values: Any) -> list[EventSummary]:
    return [EventSummary(*row) for row in db.execute(f"{_SUMMARIES} {rest}", values)]


def check_is_unused(db: Database, name: str) -> None:
    if db.table("events").count_where("name = ?", [name]):
        raise Refused(f"there is already an event called {name}; choose another name")


def add(db: Database, plan: EventPlan, organiser: int, network: str, date: float) -> None:
    check_is_unused(db, plan.name)
    db.execute("UPDATE events SET network = NULL WHERE ends <= ? AND network NOT NULL", [date])
    starts, terms = date + 60 * plan.starts_in, plan.terms
    row = {
        "name": plan.name,
        "organiser": organiser,
        "network": network,
        "objects": terms.army.text,
        "army": terms.army_label,
        "pace": terms.pace,
        "is_typed": terms.is_typed,
        "created": date,
        "starts": starts,
        "ends": starts + 60 * plan.minutes,
        "is_open": plan.is_open,
        "admits_programs": plan.admits_programs,
        "code": plan.code,
    }
    db.table("events").insert(row)


def count_made_since(db: Database, organiser: int, date: float) -> int:
    return db.table("events").count_where("organiser = ? AND created > ?", [organiser, date])


def bookings(db: Database, date: float) -> list[Booking]:
    sql = "SELECT organiser, network, starts, ends FROM events WHERE ends > ?"
    return [Booking(*row) for row in db.execute(sql, [date])]


def by_name(db: Database, name: str) -> StoredEvent | None:
    for summary in _summaries(db, "WHERE events.name = ?", name):
        row = db.table("events").get(summary.id)
        found = scores(db, summary.id)
        return StoredEvent(summary, row["organiser"], row["objects"], row["code"], found)
    return None


def latest(db: Database, limit: int) -> list[EventSummary]:
    return _summaries(db, "ORDER BY ends DESC, events.id DESC LIMIT ?", limit)


def unfinished(db: Database, date: float) -> dict[str, list[int]]:
    """By name, each event that has time left or games to finish, with those games."""
    sql = "SELECT name FROM events WHERE ends > ?"
    found: dict[str, list[int]] = {name: [] for (name,) in db.execute(sql, [date])}
    sql = """SELECT json_extract(spec, '$.event.name') AS name, id FROM games
        INDEXED BY unfinished_games WHERE finished IS NULL AND name IS NOT NULL"""
    for name, game in db.execute(sql):
        found.setdefault(name, []).append(game)
    return found


def end(db: Database, event: int, date: float) -> None:
    sql = "UPDATE events SET starts = min(starts, ?1), ends = min(ends, ?1) WHERE id = ?2"
    db.execute(sql, [date, event])


def scores(db: Database, event: int) -> list[EventScore]:
    """In the order of their joining."""
    sql = f"{_SCORES} WHERE event = ? ORDER BY entrants.id"
    return [EventScore(*row) for row in db.execute(sql, [event])]


def enter(db: Database, event: int, account: int, most: int) -> bool:
    """Says whether there was room."""
    entrants = db.table("entrants")
    if not entrants.count_where("event = ? AND account = ?", [event, account]):
        if entrants.count_where("event = ? AND NOT is_removed", [event]) >= most:
            return False
        sql = """INSERT INTO entrants (event, account)
            SELECT ?, id FROM accounts WHERE id = ? AND NOT is_deleted"""
        db.execute(sql, [event, account])
    return True


def remove(db: Database, event: int, account: int) -> None:
    sql = "UPDATE entrants SET is_removed = 1 WHERE event = ? AND account = ?"
    db.execute(sql, [event, account])


def event_of_game(db: Database, game: int) -> tuple[int, list[int]] | None:
    """The event that a game belongs to, and its players by side."""
    sql = """SELECT events.id, account FROM games JOIN seats ON game = games.id
        JOIN events ON events.name = json_extract(spec, '$.event.name')
        WHERE games.id = ? ORDER BY side"""
    rows = db.execute(sql, [game]).fetchall()
    return (rows[0][0], [account for _, account in rows]) if rows else None


def is_over(db: Database, event: int, date: float) -> bool:
    return bool(db.table("events").count_where("id = ? AND ends <= ?", [event, date]))


def streak(db: Database, event: int, account: int) -> int:
    sql = "SELECT coalesce(max(streak), 0) FROM entrants WHERE event = ? AND account = ?"
    return int(db.execute(sql, [event, account]).fetchone()[0])


def count_outcome(
    db: Database, event: int, account: int, opponent: int, outcome: str, points: int
) -> None:
    db.execute(
        """UPDATE entrants SET points = points + ?5, won = won + (?4 = 'won'),
            lost = lost + (?4 = 'lost'), drawn = drawn + (?4 = 'draw'),
            streak = iif(?4 = 'void', streak, (streak + 1) * (?4 = 'won')), last_opponent = ?3
        WHERE event = ?1 AND account = ?2""",
        [event, account, opponent, outcome, points],
    )


def add_result(
    db: Database,
    event: int,
    game: int | None,
    players: list[int],
    outcome: str,
    points: list[int] | None,
) -> None:
    """Without `points`, it came too late to count."""
    sql = "INSERT INTO event_results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
    db.execute(sql, [event, game, *players, outcome, *(points or (None, None))])


def results(db: Database, event: int, limit: int, account: int | None = None) -> list[EventResult]:
    """The latest first; with `account`, only that player's."""
    sql = """SELECT game, one.name, other.name, outcome, first_points, second_points
        FROM event_results JOIN accounts AS one ON one.id = first_player
        JOIN accounts AS other ON other.id = second_player
        WHERE event = ?1 AND (?3 IS NULL OR ?3 IN (first_player, second_player))
        ORDER BY event_results.id DESC LIMIT ?2"""
    return [
        EventResult(game, (one, other), outcome, (first or 0, second or 0), first is not None)
        for game, one, other, outcome, first, second in db.execute(sql, [event, limit, account])
    ]


def organised_by(db: Database, account: int) -> list[tuple[EventSummary, str | None]]:
    """Each with its code."""
    codes = dict(db.execute("SELECT id, code FROM events WHERE organiser = ?", [account]))
    return [(each, codes[each.id]) for each in _summaries(db, "WHERE organiser = ?", account)]


def entered_by(db: Database, account: int) -> list[tuple[EventSummary, EventScore]]:
    sql = _SCORES.replace("SELECT", "SELECT event,") + " WHERE account = ?"
    mine = {event: EventScore(*score) for event, *score in db.execute(sql, [account])}
    ids = "WHERE events.id IN (SELECT value FROM json_each(?))"
    return [(each, mine[each.id]) for each in _summaries(db, ids, json.dumps([*mine]))]


def forget_player(db: Database, account: int) -> None:
    """Their results stay, as their games do, since those are also their opponents'."""
    db.table("entrants").delete_where("account = ?", [account])
    db.execute(
        "UPDATE events SET organiser = NULL, code = NULL, network = NULL WHERE organiser = ?",
        [account],
    )
