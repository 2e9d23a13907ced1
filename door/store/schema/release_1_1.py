"""The migrations of release 1.1.0."""

from sqlite_utils import Database

from door.store import records


def match_specs(db: Database) -> None:
    """Every game so far was a duel, whose bot took its seed from the game's number."""
    db.execute("ALTER TABLE games ADD COLUMN spec TEXT NOT NULL DEFAULT '{}'")
    spec = "json_object('kind', 'duel', 'disclosure', 'earned', 'bot_seed', id)"
    db.execute(f"UPDATE games SET spec = {spec}")


def files_as_sent(db: Database) -> None:
    # Whether the file is one picture with no name line, whose setup is named after the file.
    db.execute("ALTER TABLE files ADD COLUMN is_bare INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE files ADD COLUMN sent BLOB")  # NULL once it is changed in the door
    db.execute(
        """CREATE TABLE previous_versions (
            account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
            number INTEGER NOT NULL,
            name TEXT NOT NULL,
            modified REAL NOT NULL,
            data BLOB NOT NULL,
            PRIMARY KEY (account, number)
        ) STRICT"""
    )


FORTS = """
CREATE TABLE forts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL COLLATE NOCASE,
    author INTEGER REFERENCES accounts, -- NULL if it is shipped, or a day's
    day INTEGER UNIQUE,
    army TEXT NOT NULL,
    published REAL NOT NULL,
    is_listed INTEGER NOT NULL, -- a day's is not, nor a shipped one that was removed
    raids INTEGER NOT NULL DEFAULT 0,
    clears INTEGER NOT NULL DEFAULT 0,
    picture TEXT NOT NULL,
    objects TEXT -- NULL for a shipped army
) STRICT;
CREATE INDEX forts_by_name ON forts (name);
CREATE INDEX forts_by_author ON forts (author);
CREATE INDEX forts_by_ease ON forts ((clears + 1.0) / (raids + 2), id) WHERE is_listed;
CREATE TABLE attempts (
    fort INTEGER NOT NULL REFERENCES forts ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES accounts,
    is_cleared INTEGER NOT NULL DEFAULT 0,
    best INTEGER, -- turns, here and below only of raids that count
    best_game INTEGER,
    first INTEGER,
    streak INTEGER NOT NULL DEFAULT 0, -- of days' forts, up to this one
    PRIMARY KEY (fort, account)
) STRICT, WITHOUT ROWID;
CREATE INDEX attempts_by_account ON attempts (account, fort);
CREATE INDEX attempts_by_best ON attempts (fort, best, best_game) WHERE best IS NOT NULL;
CREATE TABLE raids (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    fort INTEGER NOT NULL REFERENCES forts ON DELETE CASCADE,
    trail TEXT -- worked out when the author first asks
) STRICT;
CREATE INDEX raids_by_fort ON raids (fort, game);
CREATE TABLE missions (
    account INTEGER NOT NULL REFERENCES accounts,
    name TEXT NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (account, name)
) STRICT, WITHOUT ROWID;
CREATE TABLE mail (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL REFERENCES accounts,
    kind TEXT NOT NULL,
    date REAL NOT NULL,
    sender INTEGER NOT NULL REFERENCES accounts,
    subject TEXT NOT NULL DEFAULT '',
    game INTEGER,
    turns INTEGER,
    is_new INTEGER NOT NULL DEFAULT 1,
    picture TEXT
) STRICT;
CREATE INDEX mail_by_account ON mail (account, id);
CREATE INDEX mail_by_sender ON mail (sender)
"""


def skirmish_ladder(db: Database) -> None:
    db.execute(
        """CREATE TABLE skirmish_ratings (
            account INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
            mu REAL NOT NULL,
            sigma REAL NOT NULL,
            rating INTEGER NOT NULL
        ) STRICT"""
    )
    db.execute("CREATE INDEX skirmish_ratings_by_rating ON skirmish_ratings (rating DESC)")


EVENTS = """
CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    organiser INTEGER REFERENCES accounts,
    army TEXT NOT NULL,
    pace TEXT NOT NULL,
    is_typed INTEGER NOT NULL,
    created REAL NOT NULL,
    starts REAL NOT NULL,
    ends REAL NOT NULL,
    is_open INTEGER NOT NULL,
    admits_programs INTEGER NOT NULL,
    code TEXT,
    objects TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_end ON events (ends);
CREATE INDEX events_by_organiser ON events (organiser, created);
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    event INTEGER NOT NULL REFERENCES events,
    account INTEGER NOT NULL REFERENCES accounts,
    points INTEGER NOT NULL DEFAULT 0,
    won INTEGER NOT NULL DEFAULT 0,
    lost INTEGER NOT NULL DEFAULT 0,
    drawn INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,
    last_opponent INTEGER,
    is_removed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (event, account)
) STRICT;
CREATE INDEX entrants_by_account ON entrants (account);
CREATE TABLE event_results (
    id INTEGER PRIMARY KEY,
    event INTEGER NOT NULL REFERENCES events,
    game INTEGER, -- NULL for a forfeit before play began
    first_player INTEGER NOT NULL REFERENCES accounts,
    second_player INTEGER NOT NULL REFERENCES accounts,
    outcome TEXT NOT NULL, -- of the first player
    first_points INTEGER, -- both NULL if it finished after the event
    second_points INTEGER
) STRICT;
CREATE INDEX event_results_by_event ON event_results (event)
"""


COMMUNITY = """
ALTER TABLE accounts ADD COLUMN muted_until REAL NOT NULL DEFAULT 0;
CREATE TABLE house_rules (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    registration TEXT NOT NULL,
    admits_guests INTEGER NOT NULL,
    motd TEXT NOT NULL
) STRICT;
CREATE TABLE invitations (
    code TEXT PRIMARY KEY, -- its hash
    expires REAL NOT NULL
) STRICT;
CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    reporter INTEGER NOT NULL REFERENCES accounts,
    subject INTEGER NOT NULL REFERENCES accounts,
    date REAL NOT NULL,
    reason TEXT NOT NULL,
    talk TEXT NOT NULL
) STRICT
"""


_STORAGE = """
CREATE TABLE army_texts (
    id INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    bytes INTEGER NOT NULL,
    bytes_in_record INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;
ALTER TABLE games ADD COLUMN army_text INTEGER REFERENCES army_texts;
ALTER TABLE games ADD COLUMN record_bytes INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games_by_army ON games (army_text);
ALTER TABLE seats ADD COLUMN is_forgotten INTEGER NOT NULL DEFAULT 0;
CREATE TABLE last_game (id INTEGER NOT NULL) STRICT;
INSERT INTO last_game VALUES (0)
"""


def armies_stored_once(db: Database) -> None:
    """`last_game` has the highest number of a deleted game, so that none is used twice."""
    for statement in _STORAGE.split(";"):
        db.execute(statement)
    for (game,) in db.execute("SELECT game FROM records").fetchall():
        sql = "DELETE FROM records WHERE game = ? RETURNING record"
        records.add(db, game, db.execute(sql, [game]).fetchall()[0][0])
