"""Migrations of the next release."""

from collections.abc import Callable

from sqlite_utils import Database

STEPS: dict[str, str | Callable[[Database], None]] = {
    "bbses": "CREATE TABLE bbses (tag TEXT PRIMARY KEY, fingerprint TEXT NOT NULL UNIQUE) STRICT"
}
