"""The migrations of release 1.2.0."""

from sqlite_utils import Database

from engine.raids.outline import outline

# What release 1.0.0 did not store gets the value that it had in effect.
ONE_STORED_FORM = """
UPDATE games SET spec = json_insert(spec,
    '$.ladder', iif(army IN ('standard', 'skirmish'), army, NULL),
    '$.is_typed', json('false'), '$.raid', NULL, '$.event', NULL)
WHERE json_type(spec, '$.event') IS NULL;
UPDATE games SET state = json_insert(state, '$.controllers', json('[{}, {}]'),
    '$.seats[0].is_open', json('false'), '$.seats[1].is_open', json('false'))
WHERE finished IS NULL;
UPDATE drafts
SET draft = json_insert(draft, '$.is_unsaved', json('true'), '$.is_typed', json('false'))
"""

# Deleting an account once left its games. A fort's author keeps its latest 100 raids, and a rated
# game leaves its row for the ladder.
GAMES_OF_THE_DELETED = """
CREATE TEMP TABLE unkept AS SELECT id, is_rated FROM games WHERE finished IS NOT NULL
    AND id IN (SELECT game FROM seats JOIN accounts ON accounts.id = account WHERE is_deleted)
    AND NOT EXISTS (SELECT 1 FROM seats JOIN accounts ON accounts.id = account
        WHERE game = games.id AND NOT is_forgotten AND NOT is_deleted)
    AND NOT EXISTS (SELECT 1 FROM raids JOIN forts ON forts.id = fort
        WHERE game = games.id AND author IS NOT NULL AND 100 >
            (SELECT count(*) FROM raids AS later WHERE fort = forts.id AND game > games.id));
UPDATE last_game SET id = max(id, (SELECT coalesce(max(id), 0) FROM unkept));
DELETE FROM records WHERE game IN (SELECT id FROM unkept);
UPDATE games SET army_text = NULL, record_bytes = 0 WHERE id IN (SELECT id FROM unkept);
DELETE FROM seats WHERE game IN (SELECT id FROM unkept WHERE NOT is_rated);
DELETE FROM games WHERE id IN (SELECT id FROM unkept WHERE NOT is_rated);
DELETE FROM army_texts WHERE NOT EXISTS (SELECT 1 FROM games WHERE army_text = army_texts.id);
DROP TABLE unkept
"""

EVENT_NETWORKS = "ALTER TABLE events ADD COLUMN network TEXT"

# Rated games are tallied under their ladder's name. A rated skirmish was tallied as unrated too.
ONE_RATINGS_TABLE = """
ALTER TABLE ratings RENAME TO standard_ratings;
CREATE TABLE ratings (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    ladder TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    rating INTEGER NOT NULL,
    PRIMARY KEY (account, ladder)
) STRICT;
INSERT INTO ratings SELECT account, 'standard', mu, sigma, rating FROM standard_ratings;
INSERT INTO ratings SELECT account, 'skirmish', mu, sigma, rating FROM skirmish_ratings;
DROP TABLE standard_ratings;
DROP TABLE skirmish_ratings;
CREATE INDEX ratings_by_rating ON ratings (ladder, rating DESC);
UPDATE tallies SET against = 'standard' WHERE against = 'rated';
UPDATE tallies SET won = tallies.won - rated.won, lost = tallies.lost - rated.lost,
    drawn = tallies.drawn - rated.drawn
FROM tallies AS rated
WHERE tallies.against = 'unrated' AND rated.against = 'skirmish' AND rated.account = tallies.account
"""

KINDS_OF_VERSIONS = """
ALTER TABLE previous_versions ADD COLUMN kind TEXT NOT NULL DEFAULT 'file';
ALTER TABLE previous_versions ADD COLUMN setup TEXT;
ALTER TABLE mail ADD COLUMN reason TEXT
"""

# A raid on one's own fort once stayed in its log after `forget`, where no quota counted it.
OWN_RAIDS_FORGOTTEN = """
CREATE TEMP TABLE forgotten AS SELECT game FROM raids JOIN forts ON id = fort
    JOIN seats USING (game) WHERE account = author AND is_forgotten;
UPDATE last_game SET id = max(id, (SELECT coalesce(max(game), 0) FROM forgotten));
DELETE FROM records WHERE game IN forgotten;
DELETE FROM seats WHERE game IN forgotten;
DELETE FROM raids WHERE game IN forgotten;
DELETE FROM games WHERE id IN forgotten;
DELETE FROM army_texts WHERE NOT EXISTS (SELECT 1 FROM games WHERE army_text = army_texts.id);
DROP TABLE forgotten
"""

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


# In 1.1.0 stars went by a player's best time alone, against these pars.
MISSION_STARS = """
ALTER TABLE missions ADD COLUMN stars INTEGER NOT NULL DEFAULT 1;
WITH pars (name, par) AS (VALUES
    ('outpost', 100), ('windows', 210), ('scout', 130), ('breach', 120), ('escort', 170),
    ('odds', 190), ('corridor', 210), ('run', 60), ('turrets', 150), ('two-goals', 200),
    ('packed', 200), ('relief', 320), ('keep', 300)
)
UPDATE missions SET stars = 1 + (best <= par * 1.5) + (best <= par)
FROM pars WHERE pars.name = missions.name
"""

BBSES = "CREATE TABLE bbses (tag TEXT PRIMARY KEY, fingerprint TEXT NOT NULL UNIQUE) STRICT"
