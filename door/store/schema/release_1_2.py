"""The migrations since release 1.1.0."""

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
