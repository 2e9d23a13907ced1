"""A real `wardoor serve` on loopback, and real clients on pseudo-terminals."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time

from tests.support.screen import EmulatedScreen

WARDOOR = (sys.executable, "-m", "door")
PATIENCE = 30  # seconds; only a failing test waits that long


class Server:
    def __init__(self, folder, program=WARDOOR):
        self.folder, self.data, self.program = folder, folder / "data", program
        self.port, self.process, self.terminals = 0, None, []

    def start(self, *flags, **popen):
        command = [*self.program, "serve", "--port", "0", "--data", self.data, *map(str, flags)]
        with (self.folder / "server.log").open("ab") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log, **popen
            )
        self.banner = (self.process.stdout.readline() + self.process.stdout.readline()).decode()
        assert "Host key" in self.banner, self.log
        self.port = int(re.search(r"-p (\d+)", self.banner)[1])
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.stdout.close()
        return self.process.wait(PATIENCE)

    def close(self):
        for terminal in self.terminals:
            terminal.close()
        if self.process and self.process.poll() is None:
            self.stop(signal.SIGKILL)

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def key(self, name, kind="ed25519"):
        path = self.folder / f"{name}.key"
        if not path.exists():
            subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", "", "-f", path], check=True)
        return path

    def options(self, who):
        """For ssh, scp and sftp. `who` names a key, or is None for none."""
        options = [
            *("StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR"),
            *("IdentitiesOnly=yes", "IdentityAgent=none", f"Port={self.port}"),
            f"IdentityFile={self.key(who)}" if who else "PubkeyAuthentication=no",
        ]
        return ["-F", "/dev/null", *(word for option in options for word in ("-o", option))]

    def ssh(self, who, command="", user="war", flags=()):
        return ["ssh", *self.options(who), *flags, f"{user}@127.0.0.1", *command.split()]

    def run(self, who, command, stdin=b"", **how):
        command = self.ssh(who, command, **how)
        return subprocess.run(command, input=stdin, capture_output=True, timeout=PATIENCE)

    def register(self, *names):
        for name in names:
            assert self.run(name, f"register {name}").returncode == 0

    def terminal(self, who, command="", user="war", **terminal):
        return self.spawn(self.ssh(who, command, user, ["-t"]), **terminal)

    def spawn(self, command, **terminal):
        self.terminals.append(Terminal(command, **terminal))
        return self.terminals[-1]


class Terminal(EmulatedScreen):
    def __init__(self, command, term="xterm-256color", size=(80, 24), environment=None):
        super().__init__(size[0] or 80, size[1] or 24)
        self._master, slave = pty.openpty()
        self._set_size(*size)
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={**os.environ, "TERM": term, **(environment or {})},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def _set_size(self, cols, rows):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))

    def resize(self, cols, rows):
        self._catch_up().resize(rows, cols)
        self._set_size(cols, rows)

    def type(self, keys):
        os.write(self._master, keys.encode() if isinstance(keys, str) else keys)
        return self

    def read(self, seconds=0.0):
        """Take in what has come, and say whether the client is still there."""
        while select.select([self._master], [], [], seconds)[0]:
            try:
                data = os.read(self._master, 65536)
            except OSError:
                return False
            if not data:
                return False
            self.output, seconds = self.output + data, 0
        return True

    def until(self, condition, what="the condition"):
        deadline, is_open = time.monotonic() + PATIENCE, self.read()
        while not condition():
            assert is_open and time.monotonic() < deadline, f"never saw {what}:\n{self.text}"
            is_open = self.read(0.1)
        return self

    def expect(self, text):
        return self.until(lambda: self.shows(text), repr(text))

    def finish(self):
        deadline = time.monotonic() + PATIENCE
        while self.read(0.1):
            assert time.monotonic() < deadline, f"it never ended:\n{self.text}"
        return self.process.wait(PATIENCE)

    def close(self):
        if self._master is not None:
            self.process.kill()
            self.process.wait()
            os.close(self._master)
            self._master = None
