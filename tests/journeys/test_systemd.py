import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.real import PATIENCE, WARDOOR, free_port, wardoor

needs_systemd = pytest.mark.skipif(
    not shutil.which("systemd-analyze"), reason="systemd-analyze is not installed"
)


@pytest.fixture
def units(tmp_path):
    written = wardoor("units", "--port", 22, "--dir", tmp_path / "units")
    return {Path(line).name: Path(line) for line in written.stdout.splitlines()}


def analyze(*words):
    return subprocess.run(["systemd-analyze", *words], capture_output=True, text=True, check=True)


def test_the_units_name_this_installation_and_the_port(units):
    program = Path(sys.executable).with_name("wardoor")
    backup = units["wardoor-backup.service"].read_text()
    assert f"\nExecStart={program} serve\n" in units["wardoor.service"].read_text()
    assert f"\nExecStart={program} admin backup --nightly\n" in backup
    assert "\nListenStream=22\n" in units["wardoor.socket"].read_text()


def test_a_refused_start_is_not_repeated_holds_no_caller_and_bars_no_later_start(units):
    service = units["wardoor.service"].read_text()
    assert "\nRestart=on-abnormal\n" in service
    assert "\nStartLimitIntervalSec=0\n" in service.partition("[Service]")[0]
    assert "\nFlushPending=yes\n" in units["wardoor.socket"].read_text()


def edit(unit, old, new):
    assert old in unit.read_text()
    unit.write_text(unit.read_text().replace(old, new))


def test_writing_the_units_again_keeps_the_port_and_every_edit(units, tmp_path):
    edit(units["wardoor.service"], "ProtectHome=yes\n", "")
    edit(units["wardoor-backup.timer"], "04:00", "02:00")
    edit(units["wardoor-backup.service"], "ExecStart=", "ExecStart=/usr/bin/nice ")
    before = [unit.read_text() for unit in units.values()]
    told = wardoor("units", "--dir", tmp_path / "units").stderr
    assert [unit.read_text() for unit in units.values()] == before
    assert told.count("Kept your edits") == 3
    assert "ProtectHome=yes" in (tmp_path / "units/wardoor.service.new").read_text()


def test_a_new_port_goes_into_an_edited_socket(units, tmp_path):
    unit, again = units["wardoor.socket"], ("units", "--port", 2200, "--dir", tmp_path / "units")
    edit(unit, "=22\n", "=192.0.2.1:22\nListenStream=[::1]:22\nFreeBind=yes\n")
    wardoor(*again)
    assert "=192.0.2.1:2200\nListenStream=[::1]:2200\nFreeBind=yes\n" in unit.read_text()
    edit(unit, "[::1]:2200", "23")
    assert "does not listen on one port" in wardoor(*again).stderr


def test_unedited_units_of_an_earlier_release_or_installation_are_renewed(units, tmp_path):
    current = [unit.read_text() for unit in units.values()]
    service = units["wardoor-backup.service"]
    edit(service, " --nightly", "")
    edit(service, str(Path(sys.executable).parent), "/opt/elsewhere")
    units["wardoor.socket"].write_text(
        "[Unit]\nDescription=wardoor's SSH port\n\n[Socket]\nListenStream=22\nBacklog=512\n\n"
        "[Install]\nWantedBy=sockets.target\n"
    )
    assert wardoor("units", "--dir", tmp_path / "units").stderr == ""
    assert [unit.read_text() for unit in units.values()] == current


@needs_systemd
def test_systemd_finds_no_fault_in_the_units(units):
    assert len(units) == 4
    assert "wardoor" not in analyze("verify", *units.values()).stderr


@needs_systemd
@pytest.mark.parametrize("service", ["wardoor.service", "wardoor-backup.service"])
def test_the_services_are_well_confined(units, service):
    report = analyze("security", "--offline=true", units[service]).stdout
    assert float(re.search(r"Overall exposure level for \S+ ([\d.]+)", report)[1]) <= 2.0


def test_a_passed_socket_the_notices_and_journal_lines(server, tmp_path_factory):
    address = str(tmp_path_factory.mktemp("n") / "notify")
    with (
        socket.create_server(("127.0.0.1", 0)) as passed,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notices,
    ):
        notices.bind(address)
        notices.settimeout(PATIENCE)
        variables = {"LISTEN_FDS": "1", "NOTIFY_SOCKET": address, "WATCHDOG_USEC": "200000"}
        variables["WARDOOR_WEB_PORT"] = str(web_port := free_port())
        server.program = ("sh", "-c", 'LISTEN_PID=$$ exec "$@"', "sh", *WARDOOR)
        (log := server.folder / "server.log").touch()
        variables["JOURNAL_STREAM"] = f"{log.stat().st_dev}:{log.stat().st_ino}"
        server.start(
            env={**os.environ, **variables},
            close_fds=False,
            preexec_fn=lambda: os.dup2(passed.fileno(), 3),
        )
        assert server.port == passed.getsockname()[1]
        assert [notices.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        server.register("ada")
        with socket.create_connection(("127.0.0.1", web_port), PATIENCE) as browser:
            browser.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert browser.recv(15) == b"HTTP/1.1 200 OK"

        server.process.terminate()
        while (notice := notices.recv(99)) == b"WATCHDOG=1":
            pass
        assert (notice, server.process.wait(PATIENCE)) == (b"STOPPING=1", 0)
    assert server.log == "<6>registered name=ada address=127.0.0.1\n<6>stopping\n"


def test_an_inherited_journal_stream_is_not_ours(server):
    server.start(env={**os.environ, "JOURNAL_STREAM": "1:2"}).stop()
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d info stopping\n", server.log)
