"""The schema of release 1.0.0."""

FIRST_RELEASE = """
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    is_guest INTEGER NOT NULL,
    is_deleted INTEGER NOT NULL DEFAULT 0,
    password TEXT,
    return_code TEXT UNIQUE,
    preferences TEXT NOT NULL DEFAULT '{}',
    created REAL NOT NULL
) STRICT;
CREATE TABLE keys (
    fingerprint TEXT PRIMARY KEY,
    algorithm TEXT NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    added REAL NOT NULL
) STRICT;
CREATE INDEX keys_by_account ON keys (account);
CREATE TABLE bans (
    kind TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (kind, value)
) STRICT;
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name TEXT NOT NULL,
    objects TEXT, -- the text of an object file, or NULL for a setup file
    modified REAL NOT NULL,
    UNIQUE (account, name)
) STRICT;
CREATE TABLE setups (
    id INTEGER PRIMARY KEY,
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    name TEXT NOT NULL,
    picture TEXT NOT NULL,
    UNIQUE (file, name)
) STRICT;
CREATE TABLE drafts (
    account INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    draft TEXT NOT NULL
) STRICT;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    army TEXT NOT NULL,
    pace TEXT NOT NULL,
    started REAL NOT NULL,
    turns INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL DEFAULT '{}', -- pauses, absences and offers
    waits_until REAL,
    finished REAL,
    how TEXT,
    is_rated INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX unfinished_games ON games (waits_until) WHERE finished IS NULL;
CREATE INDEX rated_games ON games (finished) WHERE is_rated;
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games,
    side INTEGER NOT NULL,
    account INTEGER REFERENCES accounts,
    bot TEXT,
    outcome TEXT, -- won, lost, draw or void, and NULL until the game is finished
    walked_out INTEGER NOT NULL DEFAULT 0,
    shares INTEGER NOT NULL DEFAULT 0,
    rating_change INTEGER,
    PRIMARY KEY (game, side)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_account ON seats (account, game);
CREATE INDEX unfinished_seats ON seats (account, game) WHERE outcome IS NULL;
CREATE TABLE records (
    game INTEGER PRIMARY KEY REFERENCES games,
    record TEXT NOT NULL -- without its orders, while they are in the journal
) STRICT;
CREATE TABLE journal (
    game INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    man TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (game, turn, man)
) STRICT, WITHOUT ROWID;
CREATE TABLE ratings (
    account INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    rating INTEGER NOT NULL
) STRICT;
CREATE INDEX ratings_by_rating ON ratings (rating DESC);
CREATE TABLE tallies (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    against TEXT NOT NULL, -- rated, unrated, or a bot's name
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    PRIMARY KEY (account, against)
) STRICT, WITHOUT ROWID;
CREATE TABLE scores (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    game TEXT NOT NULL,
    level INTEGER NOT NULL,
    score INTEGER NOT NULL,
    achieved REAL NOT NULL,
    PRIMARY KEY (account, game, level)
) STRICT;
CREATE INDEX scores_by_rank ON scores (game, score * level DESC);
CREATE TABLE heartbeat (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    date REAL NOT NULL
) STRICT
"""
