"""A database that is lost, damaged or cannot be written, and the backups that mend that."""

import asyncio
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from door.host.backups import BACKUPS_KEPT, kept_backups
from door.host.loss import MARKER, note_database_made
from door.ssh.host_keys import host_keys
from door.store import accounts
from door.store.database import Store
from tests.support.real import DUEL, PATIENCE, wardoor

FIRST_RELEASE = Path(__file__).parents[2] / "fixtures/1.0.0/wardoor.db"


def query(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def damage(path, table):
    [(page,)] = query(path, f"SELECT rootpage FROM sqlite_schema WHERE name = '{table}'")
    [(size,)] = query(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@pytest.fixture(scope="module")
def some_host_keys(tmp_path_factory):
    host_keys(folder := tmp_path_factory.mktemp("keys"))
    return folder


@pytest.fixture
def data(server, some_host_keys):
    """The folder of a server that has had one player, and is not running."""
    server.data.mkdir()
    with closing(Store(server.data)) as store:
        asyncio.run(store.write(accounts.register, "ada", None, "x", None, 0))
    note_database_made(server.data)
    shutil.copytree(some_host_keys, server.data / "hostkeys")
    return server.data


def names(data):
    return [name for (name,) in query(data / "wardoor.db", "SELECT name FROM accounts")]


def refused_start(server):
    command = [*server.program, "serve", "--port", "0", "--data", server.data]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert ended.returncode == 1
    return ended.stderr


def without_tables(path):
    path.unlink()
    query(path, "PRAGMA journal_mode = WAL")


LOSSES = {"zeroed": lambda path: path.write_bytes(b""), "removed": os.unlink, "new": without_tables}


def test_a_server_that_has_lost_its_database_refuses_to_start_and_its_advice_works(server):
    server.start().register("ada")
    server.admin("backup", server.folder / "copy.db")
    server.stop()
    (server.data / "wardoor.db").unlink()
    said = refused_start(server)
    assert "wardoor.db has been lost: it is missing" in said
    assert not (server.data / "wardoor.db").exists()
    advice = said.splitlines()[1].partition(" wardoor ")[2]
    assert wardoor(*advice.replace("FILE", f"{server.folder}/copy.db").split()).returncode == 0
    assert server.start().run("ada", "whoami").stdout == b"ada\n"


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("has_marker", [True, False], ids=["marked", "of 1.0.0"])
def test_a_lost_database_is_not_backed_up_and_can_be_restored(server, data, loss, has_marker):
    backup = server.admin("backup").stdout.strip()
    if not has_marker:
        (data / MARKER).unlink()
    LOSSES[loss](data / "wardoor.db")
    assert f"restore {backup}\n" in server.admin("backup").stderr
    assert server.admin("check").returncode == 1
    assert [*map(str, kept_backups(data))] == [backup]
    assert server.admin("restore", backup).returncode == 0
    assert names(data) == ["ada"]


def test_starting_afresh_replaces_no_sound_database_and_keeps_the_old_backups(server, data):
    server.admin("backup")
    assert "is sound" in server.admin("start-afresh").stderr
    assert names(data) == ["ada"]
    (data / "wardoor.db").write_bytes(b"")
    aside = server.admin("start-afresh").stdout.split()[-1]
    assert (names(data), server.admin("check").returncode) == ([], 0)
    [backup] = data.joinpath(aside).glob("wardoor-*.db")
    assert query(backup, "SELECT name FROM accounts") == [("ada",)]


def test_a_restore_makes_the_folder_on_a_new_machine_and_brings_the_host_keys(server, data):
    copy, keys, new = (server.folder / name for name in ("copy.db", "keys", "new"))
    server.admin("backup", copy)
    keys.mkdir()
    assert "no host keys in" in wardoor("admin", "--data", new, "restore", copy, keys).stderr
    (keys / "ssh_host_ed25519_key").write_text("secret")
    assert wardoor("admin", "--data", new, "restore", copy, keys).returncode == 0
    key = new / "hostkeys" / "ssh_host_ed25519_key"
    assert (names(new), key.read_text(), key.stat().st_mode & 0o777) == (["ada"], "secret", 0o600)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_all_that_root_restores_belongs_to_the_service(server, data):
    backup = server.admin("backup").stdout.strip()
    os.chown(data, 61234, 61234)
    assert "hostkeys: it is not the service's" in server.admin("check").stdout
    server.admin("restore", backup, data / "hostkeys")
    assert {path.stat().st_uid for path in data.rglob("*")} == {61234}


def test_a_database_set_aside_after_a_crash_is_restored_with_its_log(server, data):
    crashed = server.folder / "crashed"
    with closing(sqlite3.connect(data / "wardoor.db", isolation_level=None)) as db:
        db.execute("UPDATE accounts SET name = 'bob'")
        shutil.copytree(data, crashed)
        db.execute("UPDATE accounts SET name = 'cy'")
    assert "is the database itself" in server.admin("restore", data / "wardoor.db").stderr
    server.admin("restore", crashed / "wardoor.db")
    assert names(data) == ["bob"]


def test_a_restore_says_what_it_could_not_carry_over(server, data):
    backup = server.admin("backup").stdout.strip()
    (data / "wardoor.db").unlink()
    assert f"restore {backup}" in server.admin("check").stderr
    assert server.admin("restore", "no.db").stderr.endswith("no.db: No such file or directory\n")
    told = server.admin("restore", backup)
    assert told.stdout == f"Restored {backup} and the host keys.\n"
    assert "cannot be read: make any later bans and deletions again" in told.stderr


def test_a_backup_to_a_file_pushes_out_no_nightly_one(server, data):
    nightly = [server.admin("backup").stdout.strip() for _ in range(BACKUPS_KEPT)]
    among_them = data / "backups" / "wardoor-before-upgrade.db"
    for wanted in (server.folder / "copy.db", server.folder, data / "mine.db", data, among_them):
        made = server.admin("backup", wanted).stdout.strip()
        assert query(made, "SELECT name FROM accounts") == [("ada",)]
    assert [*map(str, kept_backups(data))] == nightly


def test_a_backup_replaces_none_of_the_servers_files(server, data):
    link, pipe = server.folder / "link.db", server.folder / "pipe"
    link.symlink_to(data / "wardoor.db")
    os.mkfifo(pipe)
    server.admin("bans")
    before = {path: path.stat().st_ino for path in data.iterdir()}
    for name in ("wardoor.db", "wardoor.db-wal", "../data/wardoor.db", "lock", link):
        assert "a server's own files" in server.admin("backup", data / name).stderr
    assert "not an ordinary file" in server.admin("backup", pipe).stderr
    assert {path: path.stat().st_ino for path in data.iterdir()} == before


def test_a_backup_replaces_only_a_backup_or_an_empty_file(server, data):
    notes, link, foreign, twin, other, empty = (server.folder / name for name in "abcdef")
    notes.write_text("my notes")
    link.symlink_to(notes)
    query(foreign, "CREATE TABLE accounts (name)")
    twin.hardlink_to(data / "wardoor.db")
    shutil.copy(data / "wardoor.db", other)
    shutil.copy(notes, data / "notes.db")
    for path in (notes, link, foreign, twin, other, data / "notes.db"):
        before = path.stat().st_ino
        assert "exists and is not a backup" in server.admin("backup", path).stderr
        assert path.stat().st_ino == before
    assert "there is no folder" in server.admin("backup", f"{empty}/").stderr
    empty.touch()
    for path in (empty, empty, shutil.copy(FIRST_RELEASE, server.folder / "old.db")):
        assert server.admin("backup", path).returncode == 0
        assert query(path, "SELECT name FROM accounts") == [("ada",)]


def test_backups_by_hand_push_out_no_nightly_one_and_no_earlier_day(server, data):
    by_hand, nightly = server.admin("backup").stdout, server.admin("backup", "--nightly").stdout
    days = [data / f"backups/wardoor-200101{day:02}-040000-000000.db" for day in range(1, 16)]
    for path in days:
        path.touch()
    made = [server.admin("backup").stdout for _ in range(BACKUPS_KEPT + 1)]
    kept = [f"{path}\n" for path in kept_backups(data)]
    assert kept == [*(f"{path}\n" for path in days[2:]), by_hand, nightly, *made[1:]]


def test_check_names_each_damaged_file(server, data):
    for _ in range(2):
        server.admin("backup")
    first, second = kept_backups(data)
    assert server.admin("check").stdout.count(": sound\n") == 3
    damage(first, "accounts")
    checked = server.admin("check")
    assert (checked.returncode, checked.stderr) == (1, "wardoor: 1 file failed the check\n")
    assert f"{first}: it is damaged" in checked.stdout
    assert f"{second}: sound" in checked.stdout
    assert "it is damaged" in server.admin("restore", first).stderr


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: damage(path, "scores"), "malformed"),
        (lambda path: query(path, "INSERT INTO drafts VALUES (9, '')"), "a row of drafts"),
        (
            lambda path: query(path, "INSERT INTO army_texts VALUES (1, x'00', 1, 1, 'f')"),
            "an army",
        ),
    ],
    ids=["a page", "a row", "an army"],
)
def test_a_backup_of_a_damaged_database_fails_and_is_not_kept(server, data, spoil, cause):
    good = server.admin("backup").stdout.strip()
    spoil(data / "wardoor.db")
    assert cause in server.admin("backup").stderr
    assert [*map(str, (data / "backups").iterdir())] == [good]
    assert "wardoor.db: it is damaged" in server.admin("check").stdout


async def test_a_damaged_page_is_named_to_the_player_and_to_the_operator(door, caplog):
    door.expects_errors = True
    await door.players("ada")
    await door.stop()
    damage(door.folder / "wardoor.db", "files")
    await door.start()
    assert "database is damaged" in (await door.run("ada", "import", "A")).stderr
    assert "is damaged: database disk image is malformed; run `wardoor admin check`" in caplog.text
    assert (await door.run("ada", "whoami")).stdout == "ada\n"


def test_a_login_that_meets_a_damaged_page_is_told_so(server, data):
    damage(data / "wardoor.db", "sqlite_autoindex_keys_1")
    assert b"database is damaged" in server.start().run("ada", "register bob").stderr


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it needs Linux")
def test_a_stop_that_cannot_save_says_so_to_all_and_fails(server):
    server.start("--turn-seconds", 0.02).register_duellists()
    ada, _ = server.match(flags=DUEL)
    log_room = len(server.log) + 2000  # far less than the write-ahead log has already
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (log_room, log_room))
    ada.until(lambda turn=ada.turn: ada.turn > turn + 2)
    assert server.stop(signal.SIGTERM) == 1
    assert ada.expect("cannot save: your latest play may be lost").finish() == 1
    assert not ada.shows("are kept")
    assert "stopped with the latest changes to 1 game" in server.log
