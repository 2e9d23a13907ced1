"""Migrations of the next release."""

from collections.abc import Callable

from sqlite_utils import Database

STEPS: dict[str, str | Callable[[Database], None]] = {}
