"""Players are never shown another host key unless the operator has accepted it."""

import shlex
import shutil

import pytest

from door.base.errors import Refused
from door.host.server_keys import KEY_FILES, KEY_NOTE, key_folder, open_keys, read_keys
from tests.door.host.test_recovery import FIRST_RELEASE, query, refused_start
from tests.support.real import wardoor


@pytest.fixture
def keys(server):
    """The folder of the keys with which a server has been started."""
    server.admin("start-afresh")
    open_keys(server.data, server.data / "hostkeys")
    return server.data / "hostkeys"


def advice(data, keys):
    """The commands that a refused start gives, by their operations."""
    with pytest.raises(Refused) as refused:
        open_keys(data, keys)
    commands = [
        shlex.split(line.split(" wardoor ")[1]) for line in str(refused.value).split("\n")[2:]
    ]
    return {words[-1]: words for words in commands}


LOSSES = {
    "all": shutil.rmtree,
    "the first": lambda keys: (keys / KEY_FILES[0]).unlink(),
    "the last": lambda keys: (keys / KEY_FILES[2]).unlink(),
    "emptied": lambda keys: (keys / KEY_FILES[1]).write_text(""),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_lost_keys_are_refused_and_come_back_from_the_last_backup_that_has_them(server, keys, loss):
    known = read_keys(keys)
    assert server.admin("backup").stderr == ""
    LOSSES[loss](keys)
    assert "lacks host keys" in server.admin("backup").stderr
    assert "_key: it " in server.admin("check").stdout
    assert wardoor(*advice(server.data, keys)["restore-keys"]).returncode == 0
    open_keys(server.data, keys)
    assert read_keys(keys) == known


def test_keys_that_are_accepted_outlast_the_restore_of_an_earlier_backup(server, keys):
    backup, first = server.admin("backup").stdout.strip(), read_keys(keys)
    shutil.rmtree(keys)
    told = wardoor(*advice(server.data, keys)["accept-keys"]).stdout
    assert open_keys(server.data, keys)["ed25519"].get_fingerprint() in told
    accepted = read_keys(keys)
    assert server.admin("restore", backup).returncode == 0
    assert read_keys(keys) == accepted != first


def test_a_running_servers_backup_is_enough_on_a_machine_that_has_made_other_keys(server):
    elsewhere, backup = server.folder / "keys", server.folder / "copy.db"
    server.start("--hostkeys", elsewhere).register("ada")
    first_key = server.banner.splitlines()[1]
    shutil.rmtree(elsewhere)
    server.admin("backup", backup)
    server.stop()
    assert "does not have the host keys that players know" in refused_start(server)

    shutil.rmtree(server.data)
    server.start().stop()
    assert "and the host keys" in server.admin("restore", backup).stdout
    assert server.start().banner.splitlines()[1] == first_key
    assert server.run("ada", "whoami").stdout == b"ada\n"
    assert b"PRIVATE KEY" not in (server.data / "wardoor.db").read_bytes()


def test_keys_outside_the_data_folder_are_backed_up_and_restored_where_they_were(server):
    server.admin("start-afresh")
    open_keys(server.data, elsewhere := server.folder / "keys")
    known, backup = read_keys(elsewhere), server.admin("backup").stdout.strip()
    shutil.rmtree(elsewhere)
    server.admin("restore", backup)
    assert (key_folder(server.data), read_keys(elsewhere)) == (elsewhere, known)


def test_a_backup_of_an_earlier_release_needs_its_one_key_and_then_gains_the_others(server, keys):
    old = shutil.move(keys, server.folder / "old")
    for name in KEY_FILES[1:]:
        (old / name).unlink()
    shutil.rmtree(server.data)
    assert "has no host keys" in server.admin("restore", FIRST_RELEASE).stderr
    command = advice(server.data, keys)["restore-keys"]
    assert "name a backup, or a folder" in wardoor(*command).stderr
    assert "there are no host keys in" in wardoor(*command, FIRST_RELEASE).stderr
    wardoor(*command, old)
    assert len(open_keys(server.data, keys)) == 3
    assert read_keys(old).items() < read_keys(keys).items()


def test_one_of_the_three_keys_of_a_release_that_left_no_note_is_missed(server, keys):
    query(
        server.data / "wardoor.db",
        "INSERT INTO accounts (name, is_guest, created) VALUES (1, 0, 0)",
    )
    (server.data / KEY_NOTE).unlink()
    (keys / KEY_FILES[2]).unlink()
    with pytest.raises(Refused, match="know: ssh_host_rsa_key is missing"):
        open_keys(server.data, keys)


def test_starting_afresh_with_no_keys_needs_none(server, keys):
    shutil.rmtree(keys)
    (server.data / "wardoor.db").unlink()
    server.admin("start-afresh")
    assert len(open_keys(server.data, keys)) == 3
