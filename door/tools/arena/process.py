"""A child process that is spoken to in lines, and can keep nobody waiting past a deadline."""

import fcntl
import os
import select
import signal
import subprocess
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from door.api.protocol import MAX_LINE
from door.base.errors import Refused
from door.tools.arena.players import Forfeit

_GRACE = 1.0  # seconds to exit in, once its input has ended
_CHUNK = 65_536


@contextmanager
def signals_held() -> Iterator[None]:
    """An exit in the midst of starting or ending a process would leave it running."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Process:
    """Deadlines are readings of `time.monotonic`. Its standard error is ours."""

    def __init__(self, command: list[str]) -> None:
        source, self._input = os.pipe()
        try:
            self._child = subprocess.Popen(
                command,
                stdin=source,
                stdout=subprocess.PIPE,
                start_new_session=True,  # so that whatever it starts can be ended with it
                preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_SETMASK, ()),
            )
        except OSError as error:
            os.close(self._input)
            raise Refused(f"cannot run {command[0]}: {error.strerror}") from None
        finally:
            os.close(source)
        assert self._child.stdout
        self._output = self._child.stdout
        os.set_blocking(self._input, False)
        self._unsent = self._unread = b""

    @property
    def has_read_all(self) -> bool:
        waiting = fcntl.ioctl(self._input, termios.FIONREAD, bytes(4))
        return not (self._unsent or any(waiting))

    def write_line(self, line: bytes) -> None:
        """It is sent while `read_line` waits, so a full pipe blocks neither of us."""
        self._unsent += line + b"\n"

    def read_line(self, deadline: float) -> bytes | None:
        """None if no whole line has come by then. One that is too long is cut short."""
        self._flush()
        while b"\n" not in self._unread and len(self._unread) <= MAX_LINE:
            if (left := deadline - time.monotonic()) <= 0:
                return None
            writing = [self._input] if self._unsent else []
            if select.select([self._output], writing, [], left)[0]:
                if not (data := os.read(self._output.fileno(), _CHUNK)):
                    raise Forfeit(self._how_it_ended())
                self._unread += data
            self._flush()
        line, _, self._unread = self._unread.partition(b"\n")
        return line

    @signals_held()
    def close(self) -> None:
        """End its input, and after a moment the process and all that it started."""
        self._flush()
        os.close(self._input)
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(_GRACE)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        with suppress(subprocess.TimeoutExpired):  # another user's may outlive us
            self._child.wait(_GRACE)
        self._output.close()

    def _flush(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:  # it has gone, which reading will find, after its last words
            self._unsent = b""

    def _how_it_ended(self) -> str:
        try:
            status = self._child.wait(_GRACE)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"
