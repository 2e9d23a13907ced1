"""Server processes on loopback, and readings of what they use."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from prometheus_client.parser import text_string_to_metric_families

from door.ssh.host_keys import host_keys

LOOPBACK = "127.0.0.1"
_NO_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    def __init__(self, process, port, metrics_port):
        self.process, self.port, self._metrics_port = process, port, metrics_port

    @property
    def cpu_seconds(self):
        """User and system time, of all its threads."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @property
    def resident_kb(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1])

    def turns_by_lateness(self):
        """How many turns have been played within each number of seconds of their time."""
        if not self._metrics_port:
            return {}
        with _NO_PROXY.open(f"http://{LOOPBACK}:{self._metrics_port}/metrics", timeout=30) as page:
            families = text_string_to_metric_families(page.read().decode())
        return {
            float(sample.labels["le"]): sample.value
            for family in families
            for sample in family.samples
            if sample.name == "wardoor_turn_lateness_seconds_bucket"
        }


class Usage(NamedTuple):
    seconds: float
    cores: float
    own_cores: float  # the load generator's
    stolen_cores: float
    turns_by_lateness: dict[float, float]

    @property
    def turns(self):
        return max(self.turns_by_lateness.values())

    def lateness_ms(self, share):
        """The histogram's first bound that so large a share of the turns kept within."""
        counts = self.turns_by_lateness.items()
        return 1000 * min(bound for bound, count in counts if count >= share * self.turns)


def _stolen_seconds():
    """For how long the host of a virtual machine has kept its cores waiting."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


class Meter:
    def __init__(self, server):
        self._server = server
        self._turns = server.turns_by_lateness()
        self.began = time.monotonic()
        self._cpu, self._own_cpu = server.cpu_seconds, time.process_time()
        self._stolen = _stolen_seconds()

    def read(self):
        turns = self._server.turns_by_lateness()
        seconds = time.monotonic() - self.began
        return Usage(
            seconds,
            (self._server.cpu_seconds - self._cpu) / seconds,
            (time.process_time() - self._own_cpu) / seconds,
            (_stolen_seconds() - self._stolen) / seconds,
            {bound: count - self._turns[bound] for bound, count in turns.items()},
        )


@contextmanager
def data_folder():
    with tempfile.TemporaryDirectory(prefix="wardoor-bench-") as folder:
        host_keys(Path(folder, "hostkeys"))  # a server that is given players makes none
        yield Path(folder)


def wardoor(data, *flags, checkout=None):
    with socket.create_server((LOOPBACK, 0)) as spare:
        metrics_port = spare.getsockname()[1]
    address = ["--host", LOOPBACK, "--port", 0, "--metrics-port", metrics_port]
    return _running(
        ["door", "serve", "--unlimited", "--data", data, *address, *flags], metrics_port, checkout
    )


def floor():
    return _running(["tests.bench.floor"], None)


@contextmanager
def _running(arguments, metrics_port, folder=None):
    command = [sys.executable, "-m", *map(str, arguments)]
    environment = {name: os.environ[name] for name in os.environ if not name.startswith("WARDOOR_")}
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, text=True, env=environment, cwd=folder
        )
        try:
            if port := re.search(r"-p (\d+)", process.stdout.readline()):
                yield Server(process, int(port[1]), metrics_port)
        finally:
            process.kill()
            process.communicate()
        log.seek(0)
        if "Traceback" in (logged := log.read()) or not port:
            raise RuntimeError(f"the server failed:\n{logged[logged.find('Traceback') :][:4000]}")
