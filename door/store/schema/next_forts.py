"""Migrations of the next release."""

from collections.abc import Callable

from sqlite_utils import Database

from engine.raids.outline import outline

# `home` and `turns` are NULL where they are the usual ones.
PARS = """
ALTER TABLE forts ADD COLUMN home TEXT;
ALTER TABLE forts ADD COLUMN turns INTEGER;
ALTER TABLE forts ADD COLUMN line TEXT NOT NULL DEFAULT '';
ALTER TABLE forts ADD COLUMN par INTEGER;
ALTER TABLE forts ADD COLUMN needs_par INTEGER NOT NULL DEFAULT 0;
ALTER TABLE forts ADD COLUMN is_proven INTEGER NOT NULL DEFAULT 0;
UPDATE forts SET needs_par = is_listed,
    is_proven = clears OR EXISTS (SELECT 1 FROM attempts WHERE fort = id AND is_cleared);
CREATE INDEX forts_without_par ON forts (id) WHERE needs_par;
DROP INDEX forts_by_ease;
CREATE INDEX forts_by_ease ON forts (is_proven DESC, (clears + 1.0) / (raids + 2), id)
    WHERE is_listed
"""

# A guest's raids wait here until they register.
FIRST_GAMES = """
ALTER TABLE attempts ADD COLUMN first_game INTEGER;
ALTER TABLE attempts ADD COLUMN sketch TEXT;
UPDATE attempts SET first_game = (SELECT min(game) FROM raids JOIN seats USING (game)
    WHERE raids.fort = attempts.fort AND seats.account = attempts.account)
WHERE fort IN (SELECT id FROM forts WHERE day IS NOT NULL);
CREATE TABLE guest_raids (
    account INTEGER NOT NULL,
    fort INTEGER NOT NULL,
    game INTEGER NOT NULL,
    turns INTEGER, -- NULL if it failed
    is_first INTEGER NOT NULL,
    PRIMARY KEY (account, fort, game),
    FOREIGN KEY (fort, account) REFERENCES attempts ON DELETE CASCADE
) STRICT, WITHOUT ROWID
"""


def known_mazes(db: Database) -> None:
    db.execute(
        """CREATE TABLE known_mazes (
        account INTEGER NOT NULL REFERENCES accounts,
        fort INTEGER NOT NULL, -- which may have been taken down
        outline TEXT NOT NULL, -- in hexadecimal
        PRIMARY KEY (account, fort)
    ) STRICT, WITHOUT ROWID"""
    )
    sql = """INSERT INTO known_mazes SELECT account, ?1, ?2 FROM attempts WHERE fort = ?1
        UNION SELECT author, ?1, ?2 FROM forts WHERE id = ?1 AND author IS NOT NULL"""
    for fort, picture in db.execute("SELECT id, picture FROM forts").fetchall():
        db.execute(sql, [fort, f"{outline(picture):x}"])


STEPS: dict[str, str | Callable[[Database], None]] = {
    "pars": PARS,
    "first_games": FIRST_GAMES,
    "known_mazes": known_mazes,
}
