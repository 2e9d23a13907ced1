"""The one SQLite file, with a thread that writes and a thread that reads."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlite_utils import Database

from door.base.disk import flush
from door.base.errors import Refused
from door.store.backup_keys import KeyFiles, add_keys
from door.store.checking import check_sqlite, fault_of, is_damage
from door.store.schema import migrations, refuse_if_newer

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

Transaction = Database  # as a service knows it, which only passes it on to queries

FILE_NAME = "wardoor.db"
_BUSY_MILLISECONDS = 500
_LOG_BYTES_KEPT = 8 * 2**20
_REMEDY = "run `wardoor admin check`, and restore a sound backup"
# Without `fullfsync`, a commit on macOS may get no further than the drive's cache.
_PRAGMAS = ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = FAST")


class Unavailable(Refused):
    """The database cannot be used just now: the disk is full, say, or it is locked."""


class Damaged(Unavailable):
    """Some part of the database cannot be read; the rest may still work."""


class Store:
    def __init__(self, folder: Path) -> None:
        check_sqlite()
        self.path = folder / FILE_NAME
        self.queued_writes = 0
        self._trouble: str | None = None
        self._writer = ThreadPoolExecutor(1, "store-writer")
        self._reader = ThreadPoolExecutor(1, "store-reader")
        try:
            self.path.touch(0o600)
            self._writing = self._writer.submit(self._open_for_writing).result()
            self._reading = self._reader.submit(self._connect).result()
        except (sqlite3.Error, Refused, OSError) as error:
            remedy = f"; {_REMEDY}" if isinstance(error, sqlite3.Error) and is_damage(error) else ""
            raise Refused(f"cannot open the database {self.path}: {error}{remedy}") from None

    async def read(
        self, query: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def run() -> T:
            with self._reading.atomic():
                return query(self._reading, *args, **kwargs)

        return await self._read_on(self._reader, run)

    async def read_at_length(
        self, query: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For a query that goes through everything: no other read waits for it."""

        def run() -> T:
            with closing(self._connect()) as db, db.atomic():
                return query(db, *args, **kwargs)

        with ThreadPoolExecutor(1, "store-long-read") as thread:
            return await self._read_on(thread, run)

    async def _read_on(self, thread: ThreadPoolExecutor, run: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(thread, run)
        except sqlite3.OperationalError as error:
            log.error("cannot read the database: %s", error)
            raise Unavailable("the server cannot read its database just now") from None
        except sqlite3.DatabaseError as error:
            self._refuse_if_damage(error)
            raise

    async def write(
        self, query: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query as one transaction. When this returns, it is on the disk."""

        def run() -> T:
            # IMMEDIATE waits for a lock, where `atomic()` would fail at its first write.
            self._writing.conn.execute("BEGIN IMMEDIATE")
            try:
                result = query(self._writing, *args, **kwargs)
                self._writing.commit()
                return result
            finally:
                self._writing.rollback()

        self.queued_writes += 1
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._writer, run)
        except sqlite3.OperationalError as error:
            self._report(str(error))
            raise Unavailable("the server cannot save just now, so nothing was changed") from None
        except sqlite3.DatabaseError as error:
            self._refuse_if_damage(error)
            raise
        finally:
            self.queued_writes -= 1
        self._report(None)
        return result

    async def copy_to(self, path: Path, host_keys: KeyFiles) -> None:
        """Write and check a consistent copy, on its own connection so that nobody waits for it."""

        def run() -> None:
            partial = path.with_suffix(".partial")
            partial.unlink(missing_ok=True)
            partial.touch(0o600)
            db = self._connect()
            try:
                db.conn.execute("VACUUM INTO ?", [str(partial)])
                add_keys(partial, host_keys)
                flush(partial)
                if fault := fault_of(partial):
                    raise Damaged(f"the backup failed its check, and is not kept: {fault}")
                partial.replace(path)
            finally:
                db.close()
                partial.unlink(missing_ok=True)

        try:
            with ThreadPoolExecutor(1, "store-backup") as thread:
                await asyncio.get_running_loop().run_in_executor(thread, run)
        except (sqlite3.Error, OSError) as error:
            if isinstance(error, sqlite3.Error) and is_damage(error):
                raise Damaged(f"no backup was made: {error}; {_REMEDY}") from None
            raise Unavailable(f"cannot write {path}: {error}") from None

    def close(self) -> None:
        for thread, db in ((self._reader, self._reading), (self._writer, self._writing)):
            thread.submit(db.close)
            thread.shutdown()

    def _connect(self) -> Database:
        db = Database(self.path, execute_plugins=False)
        db.execute(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS}")
        return db

    def _open_for_writing(self) -> Database:
        db = self._connect()
        refuse_if_newer(db)
        db.enable_wal()
        for pragma in _PRAGMAS:
            db.execute(f"PRAGMA {pragma}")
        db.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES_KEPT}")
        migrations.apply(db)
        # So that emptied pages go back to the disk. It takes a rewrite, for which there may be
        # no room: then the freed pages are only used again, and the next start tries once more.
        if not db.execute("PRAGMA auto_vacuum").fetchall()[0][0]:
            with suppress(sqlite3.DatabaseError):
                db.execute("PRAGMA auto_vacuum = FULL")
                db.vacuum()
        return db

    def _refuse_if_damage(self, error: sqlite3.Error) -> None:
        if is_damage(error):
            log.error("the database %s is damaged: %s; %s", self.path, error, _REMEDY)
            reason = "the server's database is damaged, and needs its operator"
            raise Damaged(reason) from None

    def _report(self, trouble: str | None) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            if trouble:
                log.error("cannot write the database %s: %s; play goes on", self.path, trouble)
            else:
                log.warning("the database can be written again")
