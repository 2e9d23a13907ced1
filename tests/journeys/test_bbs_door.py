"""The sysop's script, with real ssh and nothing else on its path."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from tests.support.bbs import seen_on_a_bbs_terminal
from tests.support.real import free_port, wait_for

SCRIPT = Path(__file__).parents[2] / "examples" / "bbs-door.sh"
LOBBY = "Whom do you want to fight?"
ALIASES = {
    b"Dark  Lord ": "Dark_Lord@pit",
    b"O'Neil \"Jr\\": "O_Neil_Jr@pit",
    b"$(>x) `>y`;>z": "x_y_z@pit",
    b"-oPort=1 -h": "oPort_1_h@pit",
    b"Jos\x82 \xb0\xdb M\x81ller": "Jose_Muller@pit",
    b"": "user6@pit",
    b"Very" + b" long" * 1000: "Very_long_lo@pit",
    b"ada": "ada@pit",
    b"dark lord": "dark_lord2@pit",
    b"general": "user10@pit",
    b"help": "user11@pit",
    b"The SysOp": "user12@pit",
}


class Bbs:
    def __init__(self, server):
        self.server, self.folder = server, server.folder / "my bbs"
        self.folder.mkdir()
        shutil.copy(SCRIPT, self.folder)
        shutil.copy(server.key("pit"), self.folder / "bbs_key")
        (self.folder / "ssh").symlink_to(shutil.which("ssh"))
        self.pin(server.data / "hostkeys" / "ssh_host_ed25519_key")
        added = server.admin("bbs", "add", "pit", f"{server.key('pit')}.pub")
        assert added.returncode == 0, added.stderr

    def pin(self, private_key):
        public = subprocess.check_output(["ssh-keygen", "-yf", private_key], text=True)
        (self.folder / "known_hosts").write_text(f"[127.0.0.1]:{self.server.port} {public}")

    def command(self, name, number, alias, port=None, ending=b"\r\n", length=None):
        is_32 = "32" in name
        lines = [b"99"] * (11 if is_32 else 52)
        lines[4 if is_32 else 25], lines[6 if is_32 else 35] = str(number).encode(), alias
        (self.folder / name).write_bytes(ending.join(lines[:length]) + b"\r\n\x1a")
        words = self.folder / name, "127.0.0.1", str(port or self.server.port)
        return [self.folder / SCRIPT.name, *words]

    def call(self, *drop_file, **how):
        command, path = self.command(*drop_file, **how), {"PATH": str(self.folder)}
        return self.server.spawn(command, environment=path)


@pytest.fixture
def bbs(server):
    return Bbs(server.start("--turn-seconds", 0.1))


@pytest.mark.parametrize("name", ["DOOR32.SYS", "door.sys"])
def test_any_alias_becomes_a_name_and_runs_nothing(bbs, name):
    bbs.server.register("ada")
    for number, (alias, expected) in enumerate(ALIASES.items(), start=1):
        bbs.call(name, number, alias).expect(f"You are {expected}:").close()
    made = {each.name for each in bbs.folder.iterdir()}
    assert made == {SCRIPT.name, "bbs_key", "known_hosts", "ssh", name}


@pytest.mark.parametrize("name", ["door32.sys", "DOOR.SYS"])
def test_a_caller_plays_hangs_up_resumes_and_leaves(bbs, name):
    bbs.server.register("ada")
    caller = bbs.call(name, 7, b"Dark Lord").expect(LOBBY).type("ada\r")
    ada = bbs.server.terminal("ada", "war -s nice dark_lord@pit").expect("is building")
    caller.expect("ada is building").type("rnice\r").expect("Complete").type("sy\r")
    ada.type("sy\r").expect("MEN/LIFE")
    caller.expect("MEN/LIFE").type("a3j\r").until(lambda: caller.turn > 3)
    assert b"\n" not in caller.output  # which ENiGMA½ would make CR LF
    assert seen_on_a_bbs_terminal(caller.output).screen.scrolls == 0

    caller.process.send_signal(signal.SIGHUP)  # to the script alone, and not to its ssh
    paused_at = ada.expect("Paused: Dark_Lord@pit is away").turn

    caller = bbs.call(name, "007", b"Renamed").expect("You are Dark_Lord@pit").type("\r")
    caller.until(lambda: caller.turn > paused_at).type("\x03ry").expect("You lost")
    ada.expect("You won")
    caller.type("q").expect(LOBBY).type("q\r")
    assert caller.finish() == 0
    assert seen_on_a_bbs_terminal(caller.output).text.split() == ["Goodbye."]


def test_on_pipes_with_a_short_drop_file_the_end_of_input_is_a_hang_up(bbs):
    def shows_the_lobby():
        seen.extend(script.stdout.read() or b"")
        return LOBBY.encode() in seen

    seen = bytearray()
    command = bbs.command("DOOR.SYS", " 12 ", b"unwritten", ending=b"\n", length=31)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as script:
        os.set_blocking(script.stdout.fileno(), False)
        wait_for(shows_the_lobby)
        assert "user12@pit" in bbs.server.admin("who").stdout
        script.stdin.close()
        wait_for(lambda: "user12@pit" not in bbs.server.admin("who").stdout)
        script.terminate()


def test_a_caller_is_told_plainly_why_the_door_does_not_open(bbs):
    def told(*drop_file, **how):
        caller = bbs.call(*drop_file, **how)
        assert caller.finish() == 1
        return " ".join(caller.text.split())

    assert told("DOOR.SYS", 1, b"Al", port=free_port()).startswith("WAR cannot be reached")
    assert "line 5 of the drop file is no user number" in told("DOOR32.SYS", "1;id", b"Al")
    assert "must be DOOR32.SYS or DOOR.SYS" in told("CHAIN.TXT", 1, b"Al")
    assert "can only bring a caller" in bbs.server.sftp("pit", "ls").stderr
    assert "can only bring a caller" in bbs.server.scp("pit", "-O", "pit.key.pub", ":").stderr
    assert bbs.server.admin("bbs", "remove", "pit").returncode == 0
    assert "the operator has not added this key" in told("DOOR.SYS", 1, b"Al")
    bbs.pin(bbs.server.key("another host"))
    assert told("DOOR.SYS", 1, b"Al").startswith("WAR cannot be reached")
    assert bbs.server.query("SELECT name FROM accounts") == []
