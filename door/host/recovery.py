"""The operations that work on the data folder's files, and so need no sound database."""

import asyncio
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from door.base.errors import Refused
from door.host import server_keys
from door.host.admin_client import without_server
from door.host.backups import kept_backups, time_stamp
from door.host.banner import key_lines
from door.host.datafolder import CHECKOUT_FOLDER, Locked, hand_back, locked
from door.host.loss import how_lost, is_data_folder, note_database_made, refuse_if_lost
from door.host.operations import end_events_of_banned
from door.store.backup_keys import KeyFiles, keys_in
from door.store.carrying import CarriedOver, carry_over, read_parts
from door.store.checking import fault_of
from door.store.database import FILE_NAME, Store
from door.store.restoring import put_in_place, set_aside, stage_backup
from engine.text import counted


def check(folder: Path, key_folder: Path) -> Iterator[tuple[Path, str | None]]:
    """The database, each backup, and each other file that has a fault, with that fault."""
    database = folder / FILE_NAME
    yield database, f"it is {how}" if (how := how_lost(folder)) else fault_of(database)
    for backup in kept_backups(folder):
        fault = fault_of(backup)
        if backup.exists():  # a newer one may have pushed it out meanwhile
            yield backup, fault
    owner = folder.stat().st_uid
    for path in sorted(folder.rglob("*")):
        if owner and path.exists() and path.lstat().st_uid != owner:
            yield path, f"it is not the service's; run: chown -R --reference={folder}/ {folder}/"
    for name, fault in server_keys.key_faults(folder, key_folder).items():
        yield key_folder / name, f"it {fault}"
    refuse_if_lost(folder)  # which says what to do


def restore(
    folder: Path, key_folder: Path, backup: Path, key_source: Path | None
) -> tuple[str, list[str]]:
    """What was done, and notes on it. Nothing is replaced until the new database is ready."""
    database = folder / FILE_NAME
    if database.exists() and os.path.exists(backup) and backup.samefile(database):
        raise Refused(f"{backup} is the database itself; give a backup")
    given_keys = _keys_from(key_source) if key_source else {}
    with _replacing(folder) as aside, tempfile.TemporaryDirectory(dir=folder) as staging:
        had_database = is_data_folder(folder)
        its_keys = stage_backup(backup, Path(staging))
        carried = asyncio.run(_carry_over(database, Path(staging)))
        # Keys that the server has taken since the backup are the ones that its players know now.
        are_keys_later = carried.is_continued and not server_keys.key_faults(folder, key_folder)
        if keys := given_keys or ({} if are_keys_later else its_keys):
            server_keys.install_keys(keys, folder, key_folder, aside)
        put_in_place(Path(staging), folder, aside)
        note_database_made(folder)
    notes = [_what_was_carried(carried)] if had_database else []
    if not (keys or are_keys_later):
        notes.append("The backup has no host keys; restore-keys DIR takes them from a folder.")
    return f"Restored {backup}{' and the host keys' if keys else ''}.{_where(aside)}", notes


async def _carry_over(replaced: Path, staging: Path) -> CarriedOver:
    """Accounts are deleted as they were before: with their games resigned and events ended."""
    parts = read_parts(replaced)
    async with without_server(staging) as app:
        carried = await app.store.write(carry_over, parts)
        for name in carried.to_delete:
            await app.credentials.delete(await app.accounts.named(name))
        for kind, value in await app.credentials.bans():
            await end_events_of_banned(app, kind, value)
    return carried


def _what_was_carried(carried: CarriedOver) -> str:
    if not carried.is_whole:
        return "The replaced database cannot be read: make any later bans and deletions again."
    also = ", mutes, passwords, keys, BBSes, house rules, removals" if carried.is_continued else ""
    deletions = counted(len(carried.to_delete), "deletion")
    told = f"Carried over from the replaced database: bans{also} and {deletions}."
    if carried.players_lost:
        told += f" The backup lacks {counted(carried.players_lost, 'player')} who came later, "
        told += "and must register again; an invitation that was used stays used."
    return told


def restore_keys(folder: Path, key_folder: Path, source: Path | None) -> str:
    source = source or _newest_with_known_keys(folder)
    keys = _keys_from(source)
    with _replacing(folder) as aside:
        server_keys.install_keys(keys, folder, key_folder, aside)
    return f"Restored the host keys from {source} to {key_folder}.{_where(aside)}"


def accept_keys(folder: Path, key_folder: Path) -> str:
    with _replacing(folder):
        keys = server_keys.accept_keys(folder, key_folder)
    told = f"The server will use the keys in {key_folder}. Tell your players:"
    return "\n".join([told, *key_lines(keys)])


def start_afresh(folder: Path, key_folder: Path) -> str:
    with _replacing(folder) as aside:
        database = folder / FILE_NAME
        if database.exists() and not (how_lost(folder) or fault_of(database)):
            raise Refused(f"{database} is sound; to start afresh all the same, move it away first")
        set_aside(folder, aside)
        for backup in kept_backups(folder):  # or backups of the new database would push them out
            aside.mkdir(0o700, exist_ok=True)
            backup.rename(aside / backup.name)
        Store(folder).close()
        note_database_made(folder)
        if not server_keys.read_keys(key_folder):  # the keys went with the players who knew them
            (folder / server_keys.KEY_NOTE).unlink(missing_ok=True)
    return f"Made a database with no players, so every name is free.{_where(aside)}"


def take_over_from_checkout(folder: Path, key_folder: Path) -> str | None:
    """A user's first server goes on from that of `make run`, whose players know its keys."""
    database, keys = CHECKOUT_FOLDER / FILE_NAME, Path(server_keys.KEY_FOLDER)
    is_checkout = os.path.exists(database) and os.path.exists(keys / server_keys.FIRST_KEY)
    if not is_checkout or is_data_folder(folder):
        return None
    with locked(CHECKOUT_FOLDER):
        restore(folder, key_folder, database, keys)
    return f"Copied the players and host keys of make run to {folder}, which is served from now on."


@contextmanager
def _replacing(folder: Path) -> Iterator[Path]:
    """Gives the name of a folder for whatever is replaced."""
    try:
        with locked(folder):
            try:
                yield folder / f"replaced-{time_stamp()}"
            finally:
                hand_back(folder)
    except Locked:
        raise Refused(f"a server is running on {folder}; stop the server first") from None
    except OSError as error:
        raise Refused(f"cannot write {error.filename or folder}: {error.strerror}") from None


def _where(aside: Path) -> str:
    return f" What was there before is in {aside}" if aside.exists() else ""


def _keys_from(source: Path) -> KeyFiles:
    """A folder of keys, or a backup."""
    keys = server_keys.read_keys(source) if os.path.isdir(source) else keys_in(source)
    if not keys:
        raise Refused(f"there are no host keys in {source}")
    return keys


def _newest_with_known_keys(folder: Path) -> Path:
    for backup in reversed(kept_backups(folder)):
        if server_keys.are_known(folder, keys_in(backup)):
            return backup
    raise Refused(f"no backup in {folder} has the keys; name a backup, or a folder of keys")
