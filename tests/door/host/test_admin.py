"""`wardoor admin`, against a real server and with none."""

import shutil
import signal
import stat

import pytest

from door.host.backups import BACKUPS_KEPT
from tests.support.door import WINNING_ORDER
from tests.support.real import DUEL, Server, wardoor

LOBBY = "Whom do you want to fight?"


def test_who_announce_and_kick(server):
    server.start().register("ada", "bob")
    assert stat.S_IMODE((server.data / "admin.sock").stat().st_mode) == 0o600
    ada, bob = server.terminal("ada").expect(LOBBY), server.terminal("bob").expect(LOBBY)
    rows = [row.split(maxsplit=3) for row in server.admin("who").stdout.splitlines()[1:]]
    assert sorted(rows) == [
        ["ada", "tty1", "127.0.0.1", "in the lobby"],
        ["bob", "tty2", "127.0.0.1", "in the lobby"],
    ]
    assert server.admin("announce", "Back", "at \x1b[2Jnoon").stdout == "Told 2 lines.\n"
    ada.expect("From the operator: Back at [2Jnoon")
    for player, target in ((bob, "tty2"), (ada, "ADA")):
        assert server.admin("kick", target).stdout == "Disconnected 1 line.\n"
        assert player.expect("The operator has disconnected you.").finish() == 1
    assert server.admin("kick", "ada").stderr == "wardoor: nobody is on as ada\n"


def test_a_ban_by_name_key_or_address_ends_the_visit_and_keeps_out_until_lifted(server):
    server.start().register("ada", "bob")
    key = server.query("SELECT fingerprint FROM keys ORDER BY account")[0][0]
    for target in ("Ada", key, "127.0.0.0/8"):
        ada = server.terminal("ada").expect(LOBBY)
        assert server.admin("ban", target).returncode == 0
        ada.expect("you are banned").finish()
        assert target.lower() in server.admin("bans").stdout.lower()
        assert b"you are banned" in server.run("ada", "whoami").stderr
        assert "you are banned" in server.scp("ada", ":.warsetups", ".").stderr
        assert (server.run("bob", "whoami").returncode == 0) == (target != "127.0.0.0/8")
        assert server.admin("unban", target).returncode == 0
        assert server.run("ada", "whoami").stdout == b"ada\n"
    assert "is not banned" in server.admin("unban", "ada").stderr
    assert "is no name" in server.admin("ban", "300.1.1.1").stderr


@pytest.mark.parametrize("is_running", [True, False], ids=["with a server", "without"])
def test_operations_on_accounts(server, is_running):
    server.start().register("ada", "bob", "cy", "di", "ed")
    visit = server.terminal("bob").expect(LOBBY)
    if not is_running:
        server.stop()
        for words in (["who"], ["announce", "hello"], ["kick", "ada"]):
            assert "no server is running" in server.admin(*words).stderr

    password = server.admin("reset-password", "ada").stdout.split()[-1]
    new_key = f"{server.key('new')}.pub"
    assert "The only key of bob is now SHA256:" in server.admin("reset-key", "bob", new_key).stdout
    assert "cy has no keys now. The password of cy" in server.admin("reset-key", "cy").stdout
    assert server.admin("delete", "di").stdout == "Deleted di. The name stays retired.\n"
    for words in (["ban", "ed"], ["ban", "ada"], ["unban", "ada"]):
        assert server.admin(*words).returncode == 0
    assert server.admin("bans").stdout.split() == ["KIND", "BANNED", "name", "ed"]
    assert "not an SSH public key" in server.admin("reset-key", "ada", __file__).stderr
    assert "already belongs to bob" in server.admin("reset-key", "ada", new_key).stderr
    assert "Did you mean ada?" in server.admin("delete", "adda").stderr

    if is_running:
        visit.expect("The operator has reset your keys.")
    else:
        server.start()
    login = server.terminal(None, "whoami", user="ada").expect("Password:").type(f"{password}\r")
    assert login.finish() == 0
    names = [server.run(key, "whoami").stdout for key in ("ada", "new", "bob", "cy", "di", "ed")]
    assert names == [b"ada\n", b"bob\n", b"", b"", b"", b""]
    assert b"the name di is taken" in server.run("di", "register di").stderr


def test_a_match_resumes_from_a_restored_backup(server, tmp_path):
    server.start("--turn-seconds", 0.02).register_duellists()
    ada, _ = server.match(flags=DUEL)
    turn = ada.until(lambda: ada.turn > 3).turn
    assert server.admin("backup", tmp_path / "copy.db").returncode == 0
    assert stat.S_IMODE((tmp_path / "copy.db").stat().st_mode) == 0o600
    ada.type("\x03ry\r").expect("You lost")
    server.stop(signal.SIGKILL)

    restored = server.admin("restore", tmp_path / "copy.db")
    assert restored.returncode == 0, restored.stderr
    server.start("--turn-seconds", 0.02)
    assert "stop the server first" in server.admin("restore", tmp_path / "copy.db").stderr
    ada, _ = server.terminal("ada", "resume").expect("MEN/LIFE"), server.terminal("bob", "resume")
    assert ada.turn >= turn
    ada.type(WINNING_ORDER).expect("You won")


def test_a_restore_checks_the_backup_and_keeps_what_it_replaces(server, tmp_path):
    server.start().register("ada")
    backup = server.admin("backup").stdout.strip()
    server.register("bob")
    server.stop(signal.SIGKILL)
    (tmp_path / "empty").touch()
    for wrong in (__file__, tmp_path / "empty", tmp_path / "missing"):
        assert "cannot restore" in server.admin("restore", wrong).stderr
    assert server.query("SELECT name FROM accounts ORDER BY id") == [("ada",), ("bob",)]

    replaced = server.admin("restore", backup).stdout.split()[-1]
    assert server.query("SELECT name FROM accounts") == [("ada",)]
    shutil.copy(f"{replaced}/wardoor.db", tmp_path / "undo.db")
    server.admin("restore", tmp_path / "undo.db")
    assert server.query("SELECT name FROM accounts ORDER BY id") == [("ada",), ("bob",)]


def test_the_last_backups_are_kept_and_the_first_of_the_day(server):
    server.start().stop()
    made = [server.admin("backup").stdout.strip() for _ in range(BACKUPS_KEPT + 2)]
    assert sorted(map(str, (server.data / "backups").iterdir())) == [made[0], *made[2:]]
    assert "the backup is" in server.admin("backup", "/nonexistent/copy.db").stderr


def test_it_never_makes_a_database(tmp_path):
    refused = wardoor("admin", "backup", "--data", tmp_path)
    assert refused.stderr == f"wardoor: there is no wardoor database in {tmp_path}\n"
    assert not list(tmp_path.iterdir())


def test_a_data_folder_too_deep_for_a_socket_path(tmp_path):
    folder = tmp_path / ("deep" * 30)
    folder.mkdir()
    server = Server(folder)
    try:
        assert server.start().admin("announce", "hello").stdout == "Told 0 lines.\n"
    finally:
        server.close()
