"""The schema, as migrations. A released one is never renamed or changed: add another.

A migration is SQL, with a semicolon only between statements, or else a function of the database.
It uses none of the queries, which change with the schema.
"""

from collections.abc import Callable

from sqlite_utils import Database, Migrations

from door.base.errors import Refused
from door.store.schema import (
    next_bbs,
    next_campaign,
    next_forts,
    next_mazes,
    next_web,
    release_1_0,
    release_1_1,
    release_1_2,
)

_IN_ORDER: dict[str, str | Callable[[Database], None]] = {
    "first_release": release_1_0.FIRST_RELEASE,
    "match_specs": release_1_1.match_specs,
    "files_as_sent": release_1_1.files_as_sent,
    "forts": release_1_1.FORTS,
    "skirmish_ladder": release_1_1.skirmish_ladder,
    "events": release_1_1.EVENTS,
    "community": release_1_1.COMMUNITY,
    "armies_stored_once": release_1_1.armies_stored_once,
    "one_stored_form": release_1_2.ONE_STORED_FORM,
    "games_of_the_deleted": release_1_2.GAMES_OF_THE_DELETED,
    "event_networks": "ALTER TABLE events ADD COLUMN network TEXT",
    "one_ratings_table": release_1_2.ONE_RATINGS_TABLE,
    **next_mazes.STEPS,
    **next_forts.STEPS,
    **next_campaign.STEPS,
    **next_bbs.STEPS,
    **next_web.STEPS,
}


def _running(script: str) -> Callable[[Database], None]:
    def run(db: Database) -> None:
        for statement in script.split(";"):  # `executescript` would end the transaction
            db.execute(statement)

    return run


migrations = Migrations("wardoor")
for _name, _step in _IN_ORDER.items():
    migrations(name=_name)(_running(_step) if isinstance(_step, str) else _step)


def refuse_if_newer(db: Database) -> None:
    if any(applied.name not in _IN_ORDER for applied in migrations.applied(db)):
        raise Refused("it was written by a newer release of wardoor; upgrade, or restore a backup")
