"""Games while they run: their openings, their journals of orders, and their ends.

A batch goes in as JSON, a statement for each table, so that the writer holds the GIL only briefly.
"""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlite_utils import Database

from door.store import ladder

Party = int | str  # an account, or a bot's name


class Opening(NamedTuple):
    game: int
    army: str
    pace: str
    started: float
    parties: tuple[Party, ...]
    record: str


class Finish(NamedTuple):
    game: int
    date: float
    how: str
    outcomes: tuple[str, ...]  # for each side: won, lost, draw or void
    walked_out: tuple[bool, ...]
    may_be_rated: bool
    record_extras: str  # a JSON object


@dataclass
class Batch:
    openings: list[Opening] = field(default_factory=list)
    turns: list[tuple[int, int]] = field(default_factory=list)
    states: list[tuple[int, str, float | None]] = field(default_factory=list)
    orders: list[tuple[int, int, str]] = field(default_factory=list)
    finishes: list[Finish] = field(default_factory=list)


class Unfinished(NamedTuple):
    record: str
    state: str
    waits_until: float | None


_ORDERS = """(SELECT json_group_array(json_array(turn, text)) FROM
    (SELECT turn, text FROM journal WHERE game = :game AND turn <= {last} ORDER BY turn, man))"""
_TURNS = "(SELECT turns FROM games WHERE id = :game)"
_WHOLE_RECORD = f"json_set(record, '$.turns', {_TURNS}, '$.orders', json({_ORDERS}))"


def save(db: Database, batch: Batch) -> dict[int, list[ladder.Change]]:
    """Store a batch, and return the rating changes of the games that it finished."""
    for opening in batch.openings:
        _open(db, opening)
    db.execute(
        """UPDATE games SET turns = json_extract(value, '$[1]') FROM json_each(?)
        WHERE games.id = json_extract(value, '$[0]')""",
        [json.dumps(batch.turns)],
    )
    db.execute(
        """UPDATE games SET state = json_extract(value, '$[1]'),
            waits_until = json_extract(value, '$[2]')
        FROM json_each(?) WHERE games.id = json_extract(value, '$[0]')""",
        [json.dumps(batch.states)],
    )
    db.execute(
        """INSERT OR REPLACE INTO journal SELECT json_extract(value, '$[0]'),
            json_extract(value, '$[1]'), substr(json_extract(value, '$[2]'), 1, 1),
            json_extract(value, '$[2]') FROM json_each(?)""",
        [json.dumps(batch.orders)],
    )
    return {finish.game: _finish(db, finish) for finish in batch.finishes}


def _open(db: Database, opening: Opening) -> None:
    db.execute("INSERT INTO games (id, army, pace, started) VALUES (?, ?, ?, ?)", opening[:4])
    db.execute("INSERT INTO records VALUES (?, ?)", [opening.game, opening.record])
    for side, party in enumerate(opening.parties):
        column = "bot" if isinstance(party, str) else "account"
        sql = f"INSERT INTO seats (game, side, {column}) VALUES (?, ?, ?)"
        db.execute(sql, [opening.game, side, party])


def _finish(db: Database, finish: Finish) -> list[ladder.Change]:
    sql = """UPDATE games SET finished = ?, how = ?, state = '{}', waits_until = NULL
        WHERE id = ? AND finished IS NULL"""
    if not db.execute(sql, [finish.date, finish.how, finish.game]).rowcount:
        return []  # a result counts once
    whole = _WHOLE_RECORD.format(last=_TURNS)
    db.execute(
        f"UPDATE records SET record = json_patch({whole}, :extras) WHERE game = :game",
        {"game": finish.game, "extras": finish.record_extras},
    )
    db.execute("DELETE FROM journal WHERE game = ?", [finish.game])
    for side, outcome in enumerate(finish.outcomes):
        sql = "UPDATE seats SET outcome = ?, walked_out = ? WHERE game = ? AND side = ?"
        db.execute(sql, [outcome, finish.walked_out[side], finish.game, side])
    return ladder.count_result(db, finish.game, finish.may_be_rated, finish.date)


def last_id(db: Database) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0])


def unfinished(db: Database, game: int) -> Unfinished | None:
    sql = f"""SELECT {_WHOLE_RECORD.format(last="turn")}, state, waits_until
        FROM games JOIN records ON game = id WHERE id = :game AND finished IS NULL"""
    row = db.execute(sql, {"game": game}).fetchone()
    return Unfinished(*row) if row else None


def overdue(db: Database, date: float) -> list[int]:
    sql = "SELECT id FROM games WHERE finished IS NULL AND waits_until <= ?"
    return [row[0] for row in db.execute(sql, [date])]


def beat(db: Database, date: float) -> None:
    db.execute("INSERT OR REPLACE INTO heartbeat VALUES (1, ?)", [date])


def forgive_downtime(db: Database, date: float, wait: float, brief: float) -> None:
    """Give every waiting game back the time since the last heartbeat.

    After more than a brief absence, games are adjourned: nobody knew when to be back.
    """
    db.execute(
        """UPDATE games SET state = json_set(state, '$.is_adjourned', json('true'))
        WHERE finished IS NULL AND ? > (SELECT date FROM heartbeat)""",
        [date - brief],
    )
    db.execute(
        """UPDATE games SET waits_until = coalesce(
            waits_until + max(0, :date - (SELECT date FROM heartbeat)), :date + :wait)
        WHERE finished IS NULL""",
        {"date": date, "wait": wait},
    )
    beat(db, date)
