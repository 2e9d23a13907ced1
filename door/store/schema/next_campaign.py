"""Migrations of the next release."""

from collections.abc import Callable

from sqlite_utils import Database

# In 1.1.0 stars went by a player's best time alone, against these pars.
_MISSION_STARS = """
ALTER TABLE missions ADD COLUMN stars INTEGER NOT NULL DEFAULT 1;
WITH pars (name, par) AS (VALUES
    ('outpost', 100), ('windows', 210), ('scout', 130), ('breach', 120), ('escort', 170),
    ('odds', 190), ('corridor', 210), ('run', 60), ('turrets', 150), ('two-goals', 200),
    ('packed', 200), ('relief', 320), ('keep', 300)
)
UPDATE missions SET stars = 1 + (best <= par * 1.5) + (best <= par)
FROM pars WHERE pars.name = missions.name
"""

STEPS: dict[str, str | Callable[[Database], None]] = {"mission_stars": _MISSION_STARS}
