"""The schema, as migrations. A released one is never renamed or changed: add another.

A migration is SQL, with a semicolon only between statements, or else a function of the database.
It uses none of the queries, which change with the schema.
"""

from collections.abc import Callable

from sqlite_utils import Database, Migrations

from door.base.errors import Refused
from door.store.schema import release_1_0, release_1_1, release_1_2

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
    "event_networks": release_1_2.EVENT_NETWORKS,
    "one_ratings_table": release_1_2.ONE_RATINGS_TABLE,
    "kinds_of_versions": release_1_2.KINDS_OF_VERSIONS,
    "own_raids_forgotten": release_1_2.OWN_RAIDS_FORGOTTEN,
    "pars": release_1_2.PARS,
    "first_games": release_1_2.FIRST_GAMES,
    "known_mazes": release_1_2.known_mazes,
    "mission_stars": release_1_2.MISSION_STARS,
    "bbses": release_1_2.BBSES,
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
