"""What each account stores, and freeing the games that nobody can open any more."""

import json
from collections import Counter
from collections.abc import Sequence

from sqlite_utils import Database

from door.model.games import Finish
from door.store import records

# A fort's log has limits of its own, since strangers could otherwise fill its author's quota.
RAIDS_KEPT, RAID_BYTES_KEPT = 100, 2 * 2**20
_BYTES_OF_A_GAME = 400  # its rows and their indexes, besides the record
_BYTES_OF_AN_ORDER = 16  # in the journal, besides its text

# By a player, or in the log of another player's fort.
_IS_KEPT = """EXISTS (SELECT 1 FROM seats JOIN accounts ON accounts.id = account
        WHERE game = games.id AND NOT is_forgotten AND NOT is_deleted)
    OR EXISTS (SELECT 1 FROM raids JOIN forts ON forts.id = fort
        WHERE game = games.id AND author IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM seats WHERE game = games.id AND account = author)
        AND (SELECT count(*) <= :raids AND total(record_bytes) <= :raid_bytes FROM (
            SELECT record_bytes FROM raids AS later JOIN games AS since ON since.id = later.game
            WHERE later.fort = forts.id AND later.game >= games.id LIMIT :raids + 1)))"""

_BESIDE_GAMES = {  # the rows, whose they are, and the columns that a player can fill
    "files": ("account", "name", "objects", "sent"),
    "setups JOIN files ON files.id = file": ("account", "setups.name", "picture"),
    "previous_versions": ("account", "name", "data"),
    "drafts": ("account", "draft"),
    "forts": ("author", "name", "picture", "objects"),
    "(SELECT * FROM mail WHERE picture IS NOT NULL)": ("sender", "subject", "picture"),
    "events": ("organiser", "objects"),
}


def _among(accounts: list[int] | None) -> str:
    return "IS NOT NULL" if accounts is None else "IN (SELECT value FROM json_each(:accounts))"


def all_bytes(db: Database, accounts: list[int] | None) -> Counter[int]:
    """By account, for these or for all."""
    return bytes_beside_games(db, accounts) + Counter(game_bytes(db, accounts))


def game_bytes(db: Database, accounts: list[int] | None) -> dict[int, int]:
    """Each player who keeps a game answers for the whole of it."""
    journal = f"SELECT total(length(text) + {_BYTES_OF_AN_ORDER}) FROM journal WHERE game = id"
    sql = f"""WITH by_army AS (
            SELECT account, army_text, sum(
                {_BYTES_OF_A_GAME} + record_bytes + iif(finished IS NULL, ({journal}), 0)) AS size
            FROM (SELECT DISTINCT account, game FROM seats
                WHERE account {_among(accounts)} AND NOT is_forgotten)
            JOIN games ON id = game GROUP BY account, army_text)
        SELECT account, CAST(sum(size + coalesce(bytes, 0)) AS INTEGER)
        FROM by_army LEFT JOIN army_texts ON id = army_text GROUP BY account"""
    return dict(db.execute(sql, {"accounts": json.dumps(accounts)}).fetchall())


def bytes_beside_games(db: Database, accounts: list[int] | None) -> Counter[int]:
    """An offer counts against its giver."""
    found: Counter[int] = Counter()
    for rows, (owner, *columns) in _BESIDE_GAMES.items():
        size = " + ".join(f"coalesce(length(CAST({each} AS BLOB)), 0)" for each in columns)
        sql = f"SELECT {owner}, sum({size}) FROM {rows} WHERE {owner} {_among(accounts)} GROUP BY 1"
        found.update(dict(db.execute(sql, {"accounts": json.dumps(accounts)}).fetchall()))
    return found


def forget(db: Database, account: int, first: int, last: int) -> int:
    """Give up an account's finished games with these numbers, and say how many they were."""
    sql = """UPDATE seats SET is_forgotten = TRUE, shares = FALSE WHERE account = ?
        AND game BETWEEN ? AND ? AND outcome IS NOT NULL AND NOT is_forgotten RETURNING game"""
    games = sorted({game for (game,) in db.execute(sql, [account, first, last]).fetchall()})
    free_unkept(db, games)
    return len(games)


def tidy_after(db: Database, finish: Finish) -> None:
    """Its players may be gone, and a raid pushes older ones out of its fort's log."""
    if not finish.turns and set(finish.outcomes) == {"void"}:
        remove(db, [finish.game])
        return
    sql = """SELECT game FROM raids WHERE fort = (SELECT fort FROM raids WHERE game = ?)
        ORDER BY game DESC LIMIT ?"""
    logged = [game for (game,) in db.execute(sql, [finish.game, RAIDS_KEPT + 1])]
    free_unkept(db, [finish.game, *logged])


def games_concerning(db: Database, account: int) -> list[int]:
    """Those that it played, and the raids on its forts."""
    sql = """SELECT game FROM seats WHERE account = ?1
        UNION SELECT game FROM raids JOIN forts ON id = fort WHERE author = ?1"""
    return [game for (game,) in db.execute(sql, [account]).fetchall()]


def raids_on(db: Database, fort: int) -> list[int]:
    return [game for (game,) in db.execute("SELECT game FROM raids WHERE fort = ?", [fort])]


def free_unkept(db: Database, games: Sequence[int]) -> None:
    """Delete those of these that are finished, and that no player and no fort's author keeps."""
    sql = f"""SELECT id FROM games WHERE id IN (SELECT value FROM json_each(:games))
        AND finished IS NOT NULL AND NOT ({_IS_KEPT})"""
    values = {"games": json.dumps(games), "raids": RAIDS_KEPT, "raid_bytes": RAID_BYTES_KEPT}
    remove(db, [game for (game,) in db.execute(sql, values).fetchall()])


def remove(db: Database, games: list[int]) -> None:
    """A rated game leaves its row, as the ladder counts how often two players have met."""
    if not games:
        return
    listed, values = "(SELECT value FROM json_each(?))", [json.dumps(games)]
    sql = f"SELECT DISTINCT army_text FROM games WHERE id IN {listed}"
    armies = [army for (army,) in db.execute(sql, values).fetchall()]
    db.execute("UPDATE last_game SET id = max(id, ?)", [max(games)])
    db.execute(f"DELETE FROM records WHERE game IN {listed}", values)
    db.execute(f"UPDATE games SET army_text = NULL, record_bytes = 0 WHERE id IN {listed}", values)
    unrated = f"(SELECT id FROM games WHERE id IN {listed} AND NOT is_rated)"
    db.execute(f"DELETE FROM seats WHERE game IN {unrated}", values)
    db.execute(f"DELETE FROM games WHERE id IN {unrated}", values)
    records.remove_unused_armies(db, armies)
