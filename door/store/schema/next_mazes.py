"""Migrations of the next release."""

from collections.abc import Callable

from sqlite_utils import Database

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

STEPS: dict[str, str | Callable[[Database], None]] = {
    "kinds_of_versions": KINDS_OF_VERSIONS,
    "own_raids_forgotten": OWN_RAIDS_FORGOTTEN,
}
