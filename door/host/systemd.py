"""Living under systemd: passed sockets, and readiness and watchdog notices."""

import os
import re
import socket
from contextlib import suppress

_FIRST_PASSED_DESCRIPTOR = 3


def passed_sockets() -> list[socket.socket]:
    if os.environ.get("LISTEN_PID") != str(os.getpid()):
        return []
    count = int(os.environ.get("LISTEN_FDS", 0))
    return [socket.socket(fileno=_FIRST_PASSED_DESCRIPTOR + at) for at in range(count)]


def notify(state: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sock, suppress(OSError):
            sock.setblocking(False)
            sock.sendto(state.encode(), re.sub("^@", "\0", address))


def watchdog_seconds() -> float | None:
    """How often to say that we are alive: twice as often as systemd asks."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    return int(microseconds) / 2e6 if microseconds.isdigit() else None
