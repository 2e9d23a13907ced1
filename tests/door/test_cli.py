"""Starting a server, and the commands that need none."""

import json
import logging
import os
import re
import socket
import stat
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from door.base.limits import Limits
from door.host import logs
from door.host.banner import banner
from door.settings import Settings
from tests.samples import DATA, GAMES, STANDARD
from tests.support.real import PATIENCE, WARDOOR, free_port, scrape, wardoor


def complaint(*flags):
    """The one line with which `serve` gives up."""
    command = [*WARDOOR, "serve", "--port", "0", *map(str, flags)]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (ended.returncode, ended.stdout) == (1, "")
    [line] = ended.stderr.splitlines()
    return line


@pytest.mark.parametrize("flag", ["--port", "--metrics-port"])
def test_a_port_in_use(tmp_path, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = complaint("--data", tmp_path, flag, port)
    assert line.endswith(f"port {port}: Address already in use")


def test_a_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()  # modes would not stop root
    folder = tmp_path / "file/folder"
    assert f"cannot write the data folder {folder}: " in complaint("--data", folder)
    assert "cannot keep the host key in" in complaint("--data", tmp_path, "--hostkeys", folder)


def test_a_second_server_a_newer_database_and_a_damaged_one(server):
    server.start()
    assert "another wardoor is already using the data folder" in complaint("--data", server.data)
    assert server.admin("who").returncode == 0
    server.stop()
    server.query("UPDATE _sqlite_migrations SET name = name || ' from the future'")
    assert "written by a newer release" in complaint("--data", server.data)
    (server.data / "wardoor.db").write_text("damaged " * 100)
    assert "cannot open the database" in complaint("--data", server.data)


def test_the_host_key_is_private_and_kept(server):
    first = server.start(umask=0).banner.splitlines()[1]
    assert re.fullmatch(r"Host key: SHA256:\S{43} \(ED25519\)", first)
    for path in (server.data, *server.data.rglob("*")):
        assert not stat.S_IMODE(path.stat().st_mode) & 0o077, path
    assert (server.stop(), server.log.count("\n")) == (0, 1)
    assert server.start().banner.splitlines()[1] == first


def test_settings_from_variables_hints_metrics_and_log_lines(server):
    port = free_port()
    variables = {"PUBLIC": "war.example.org", "METRICS_PORT": str(port), "LIMIT_REGISTRATIONS": "1"}
    server.start(env={**os.environ, **{f"WARDOOR_{k}": v for k, v in variables.items()}})
    assert f"ssh -p {server.port} war@war.example.org\n" in server.banner
    server.register("ada")
    assert b"too many new players" in server.run("bob", "register bob").stderr
    ada = server.terminal("ada", "war -s nice recruit").expect("is ready").type("sy\r")
    ada.expect("MEN/LIFE")

    metrics = scrape(port)
    assert metrics["wardoor_players"] == metrics["wardoor_matches"] == 1
    assert metrics['wardoor_refusals_total{limit="registrations"}'] == 1
    assert {"wardoor_write_queue", "wardoor_turn_lateness_seconds_count"} <= metrics.keys()
    assert re.match(r"[-\d]{10} [:\d]{8} info registered name=ada address=127.0.0.1\n", server.log)


def test_unlimited_lifts_the_limits_by_address(server):
    server.start("--limit-registrations", 1, "--unlimited").register("ada")
    assert server.run("bob", "register bob").returncode == 0


@pytest.mark.parametrize(
    "flags", ["--port 70000", "--limit-talk 0", "--public a/b", "--turn-seconds nan"]
)
def test_a_bad_setting_is_named(flags):
    refused = wardoor("serve", *flags.split())
    assert refused.returncode == 2
    assert f"argument {flags.split()[0]}: " in refused.stderr


def test_a_log_event_is_one_line_and_a_flood_is_counted(monkeypatch, capsys):
    minute, log = [0], logging.Logger("test")
    monkeypatch.setattr(logs, "monotonic", lambda: 60 * minute[0])
    log.addHandler(logs.one_line_handler())
    for _ in range(605):
        log.error("said %s", "a\n\x1b[2Jb", exc_info=ValueError("two\nlines"))
    minute[0] += 1
    log.info("calm")
    *flood, last = capsys.readouterr().err.splitlines()
    assert len(flood) == 600
    assert flood[0].endswith(r"said a\n\x1b[2Jb\nValueError: two\nlines")
    assert last.endswith("calm (after 5 lines dropped)")


def test_the_reference_gives_every_limit_and_its_default():
    page = (Path(__file__).parents[2] / "docs/reference.md").read_text()
    for limit in fields(Limits):
        assert f"| `{limit.name.replace('_', '-')}` | {limit.default} |" in page


def test_check_describes_an_object_file_and_uses_one(tmp_path):
    (tmp_path / "army").write_text(STANDARD.text)
    assert wardoor("check", tmp_path / "army").stdout.endswith("an object file with 15 kinds.\n")
    (tmp_path / "army").write_text("w %% 5 0 0 1000\ngi ## 1 1 1 1\n")
    (tmp_path / "maze").write_text('"odd"\n%%%*\n')
    checked = wardoor("check", tmp_path / "maze", "-o", tmp_path / "army")
    assert "(incomplete: lacks #, 3 walls)" in checked.stdout
    assert checked.stderr == "\"odd\": row 0, column 3 '*': the army has no such object\n"


def test_a_generated_maze_checks_as_complete(tmp_path):
    (tmp_path / "maze").write_text(wardoor("maze", "--seed", 7).stdout)
    checked = wardoor("check", tmp_path / "maze")
    assert checked.stdout.startswith('"maze-7"\n') and "(complete, " in checked.stdout
    assert checked.stderr == ""


@pytest.mark.parametrize("command", ["check", "replay"])
@pytest.mark.parametrize("path", [DATA, DATA / "missing", DATA / "editor.json", "/dev/zero"])
def test_a_wrong_file_gets_one_line(command, path):
    refused = wardoor(command, path)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)


def test_replay_prints_a_turn(tmp_path):
    (tmp_path / "game").write_text(json.dumps(GAMES[0]["record"]))
    assert wardoor("replay", tmp_path / "game", "--turn", 2).stdout.startswith("Turn 2: in play")
    assert (
        json.loads(wardoor("replay", tmp_path / "game", "--turn", 2, "--json").stdout)["turn"] == 2
    )


def test_a_user_with_no_home_needs_one_only_for_the_default_data_folder(monkeypatch):
    def unknown(uid):
        raise KeyError(uid)

    for name in ("HOME", "XDG_DATA_HOME", "WARDOOR_DATA"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", unknown)
    assert wardoor("--version").returncode == 0
    assert "give --data" in wardoor("serve").stderr


def test_a_server_starts_for_a_user_with_no_home_and_no_name(server):
    nameless = "import pwd, door.cli; pwd.getpwuid = {}.__getitem__; door.cli.main()"
    server.program = (sys.executable, "-c", nameless)
    server.start(env={}).register("ada")
    assert server.sftp("ada", "ls -l").returncode == 0


@pytest.mark.parametrize(
    ("host", "public", "is_hinted"),
    [("0.0.0.0", None, True), ("::", None, True), ("::", "a.example", False), ("::1", None, False)],
)
def test_a_guessed_address_for_friends_comes_with_a_hint(host, public, is_hinted):
    settings = Settings(Path(), Path(), public=public)
    assert ("--public" in banner(settings, host, 22, {})) == is_hinted
    assert ("Only this machine" in banner(settings, host, 22, {})) == (host == "::1")
