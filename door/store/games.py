"""Games while they run: their openings, their journals of orders, and their ends.

A batch goes in as JSON, a statement for each table, so that the writer holds the GIL only briefly.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlite_utils import Database

from door.model.games import Award, Finish
from door.store import records, storage

Party = int | str  # an account, or a bot's name
ResultHook = Callable[[Database, Finish], list[Award]]


class NewGame(NamedTuple):
    game: int
    army: str
    pace: str
    started: float
    spec: str
    parties: tuple[Party, ...]
    record: str


@dataclass
class Batch:
    new_games: list[NewGame] = field(default_factory=list)
    turns: list[tuple[int, int]] = field(default_factory=list)
    states: list[tuple[int, str, float | None]] = field(default_factory=list)
    orders: list[tuple[int, int, str]] = field(default_factory=list)
    finishes: list[Finish] = field(default_factory=list)


class Unfinished(NamedTuple):
    record: str
    spec: str
    state: str
    waits_until: float | None


_ORDERS = """(SELECT json_group_array(json_array(turn, text)) FROM
    (SELECT turn, text FROM journal WHERE game = :game AND turn <= {last} ORDER BY turn, man))"""
_TURNS = "(SELECT turns FROM games WHERE id = :game)"
_WHOLE_RECORD = f"json_set(record, '$.turns', {_TURNS}, '$.orders', json({_ORDERS}))"


def save(db: Database, batch: Batch, hooks: Sequence[ResultHook]) -> dict[int, list[Award]]:
    """Store a batch, and return the hooks' awards for the games that it finished."""
    for new_game in batch.new_games:
        _open(db, new_game)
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
    return {finish.game: _finish(db, finish, hooks) for finish in batch.finishes}


def _open(db: Database, new_game: NewGame) -> None:
    sql = "INSERT INTO games (id, army, pace, started, spec) VALUES (?, ?, ?, ?, ?)"
    db.execute(sql, new_game[:5])
    records.add(db, new_game.game, new_game.record)
    for side, party in enumerate(new_game.parties):
        column = "bot" if isinstance(party, str) else "account"
        sql = f"INSERT INTO seats (game, side, {column}) VALUES (?, ?, ?)"
        db.execute(sql, [new_game.game, side, party])


def _finish(db: Database, finish: Finish, hooks: Sequence[ResultHook]) -> list[Award]:
    sql = """UPDATE games SET finished = ?, how = ?, state = '{}', waits_until = NULL
        WHERE id = ? AND finished IS NULL"""
    if not db.execute(sql, [finish.date, finish.how, finish.game]).rowcount:
        return []  # a result counts once
    whole = _WHOLE_RECORD.format(last=_TURNS)
    db.execute(
        f"UPDATE records SET record = json_patch({whole}, :extras) WHERE game = :game",
        {"game": finish.game, "extras": finish.record_extras},
    )
    records.note_size(db, finish.game)
    db.execute("DELETE FROM journal WHERE game = ?", [finish.game])
    for side, outcome in enumerate(finish.outcomes):
        sql = "UPDATE seats SET outcome = ?, walked_out = ? WHERE game = ? AND side = ?"
        db.execute(sql, [outcome, finish.walked_out[side], finish.game, side])
    awards = [award for hook in hooks for award in hook(db, finish)]
    storage.tidy_after(db, finish)
    return awards


def last_id(db: Database) -> int:
    sql = "SELECT max(id, (SELECT coalesce(max(id), 0) FROM games)) FROM last_game"
    return int(db.execute(sql).fetchone()[0])


def unfinished(db: Database, game: int) -> Unfinished | None:
    sql = f"""SELECT {_WHOLE_RECORD.format(last="turn")}, spec, state, waits_until
        FROM games JOIN records ON game = id WHERE id = :game AND finished IS NULL"""
    row = db.execute(sql, {"game": game}).fetchone()
    return Unfinished(records.whole(db, game, row[0]), *row[1:]) if row else None


def unfinished_seats(db: Database) -> list[tuple[int, int]]:
    """Each as an account and a game."""
    sql = "SELECT account, game FROM seats WHERE outcome IS NULL AND account IS NOT NULL"
    return db.execute(sql).fetchall()


def overdue(db: Database, date: float) -> list[int]:
    sql = "SELECT id FROM games WHERE finished IS NULL AND waits_until <= ?"
    return [row[0] for row in db.execute(sql, [date])]


def note_running(db: Database, date: float) -> None:
    db.table("heartbeat").insert({"id": 1, "date": date}, replace=True)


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
    note_running(db, date)
