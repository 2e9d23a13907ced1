"""Which data folder a command means when it is given none."""

import pytest

from door.host import admin_client
from tests.support.real import WARDOOR, Server, wardoor

# Drops the `--data DIR` that a `Server` gives.
WITHOUT_DATA = ("sh", "-c", 'exec "$0" "$1" "$2" serve --port 0', *WARDOOR)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A plain `wardoor serve`, in the checkout where `server` is that of `make run`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("WARDOOR_DATA", raising=False)
    monkeypatch.setattr(admin_client, "SERVICE_FOLDER", tmp_path / "service")
    server = Server(tmp_path, WITHOUT_DATA)
    server.data = tmp_path / "home/wardoor"
    yield server
    server.close()


def test_an_installed_server_goes_on_from_make_run_and_admin_means_the_running_one(
    server, installed
):
    server.start("--hostkeys", "hostkeys").register("ada")
    assert "already using the data folder" in wardoor("serve", "--port", 0).stderr
    server.stop()
    assert installed.start().banner.splitlines()[1] == server.banner.splitlines()[1]
    installed.register("bob")
    closed = wardoor("admin", "registration", "closed")
    assert closed.stderr == f"Using {installed.data}, where a server is running.\n"
    assert b"no new players" in installed.run("eve", "register eve").stderr

    choices = f"\n    --data {server.data}\n    --data {installed.data}\n"
    server.start("--hostkeys", "hostkeys")
    assert wardoor("admin", "guests", "off").stderr.endswith(choices)
    server.stop()
    installed.stop()
    assert wardoor("admin", "guests", "off").stderr.endswith(choices)
    installed.start()
    assert [installed.run(name, "whoami").stdout for name in ("ada", "bob")] == [b"ada\n", b"bob\n"]


def test_one_folder_by_two_names_is_no_doubt(server, installed):
    server.admin("start-afresh")
    (server.folder / "service").symlink_to(server.data)
    assert wardoor("admin", "bans").stderr == f"Using {server.data}, where no server is running.\n"
