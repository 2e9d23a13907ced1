"""A plain command as it runs: results to stdout, messages to stderr, and an exit status."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress

from door.base.address import Address
from door.base.errors import Refused, explain
from door.base.slices import in_slices
from door.library.uploads import MAX_BYTES, TOO_LARGE
from door.model.accounts import Account
from door.sessions.caller import Caller
from door.sessions.connection import Handler, Session, SessionRequest
from door.ui.tables import long_table
from engine.text import clean

_CHUNK = 16_384
_PATIENCE_SECONDS = 3
_END_OF_FILE, _INTERRUPT = b"\x04", b"\x03"


def who_are_you(caller: Caller, address: Address) -> str:
    as_name = address.ssh(user="NAME")
    if caller.key:
        register = address.ssh("register NAME")
        return (
            f"this key has no name. Register with: {register}  If you have a name, use: {as_name}"
        )
    return f"you are not logged in. Register with: {address.ssh()}  Then use: {as_name}"


class Call(Handler):
    def __init__(
        self,
        session: Session,
        request: SessionRequest,
        address: Address,
        run: Callable[["Call"], Awaitable[None]],
    ) -> None:
        self.session, self.caller, self.address = session, session.caller, address
        self._has_terminal = request.term is not None
        self._input = bytearray()
        self._input_is_complete = asyncio.Event()
        self._is_reading_output = asyncio.Event()
        self._awaited: asyncio.Event | None = None
        self._task: asyncio.Task[None] | None = asyncio.create_task(self._run(run))

    @property
    def is_busy(self) -> bool:
        return self._task is not None and (self._awaited is None or self._awaited.is_set())

    @property
    def account(self) -> Account:
        if self.caller.account is None:
            raise Refused(who_are_you(self.caller, self.address))
        return self.caller.account

    @property
    def asker(self) -> int | str:
        """Whose turn its work in slices takes."""
        return self.caller.account.id if self.caller.account else "anybody"

    async def read_input(self) -> bytes:
        await self._wait_for_client(self._input_is_complete, _PATIENCE_SECONDS)
        if not (self._input or self._input_is_complete.is_set()):
            self.note("Waiting for the file on standard input; ^D ends it.")
        await self._wait_for_client(self._input_is_complete)
        if len(self._input) > MAX_BYTES:
            raise Refused(TOO_LARGE)
        return bytes(self._input)

    async def write(self, text: str) -> None:
        data = self._encode(text)
        for at in range(0, len(data), _CHUNK):
            while self.session.is_backed_up:
                self._is_reading_output.clear()
                await self._wait_for_client(self._is_reading_output)
            self.session.write(data[at : at + _CHUNK])
            await asyncio.sleep(0)

    async def write_lines(self, lines: Iterable[str]) -> None:
        await self.write("".join(f"{line}\n" for line in lines))

    async def write_table(self, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        await self.write_lines(await in_slices(long_table(heads, rows), self.asker))

    async def write_json(self, value: object) -> None:
        await self.write(json.dumps(value) + "\n")

    async def answer(self, as_json: bool, value: object, lines: Iterable[str]) -> None:
        await (self.write_json(value) if as_json else self.write_lines(lines))

    def note(self, text: str) -> None:
        self.session.write_error(self._encode(clean(text, 600) + "\n"))

    def received(self, data: bytes) -> None:
        if self._has_terminal and _INTERRUPT in data:
            self.dismiss("interrupted")
        elif not self._input_is_complete.is_set():
            # On a terminal nobody closes the input for us.
            text, end, _ = data.partition(_END_OF_FILE) if self._has_terminal else (data, b"", b"")
            self._input += text
            if end or len(self._input) > MAX_BYTES:
                self._input_is_complete.set()

    def input_ended(self) -> None:
        self._input_is_complete.set()

    def woke(self) -> None:
        self._is_reading_output.set()

    def dismiss(self, reason: str) -> None:
        self.closed()
        self.note(f"wardoor: {reason}")
        self.session.exit(1)

    def closed(self) -> None:
        task, self._task = self._task, None
        if task:
            task.cancel()

    def _encode(self, text: str) -> bytes:
        return (text.replace("\n", "\r\n") if self._has_terminal else text).encode()

    async def _wait_for_client(self, event: asyncio.Event, seconds: float | None = None) -> None:
        self._awaited = event
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await event.wait()
        self._awaited = None

    async def _run(self, run: Callable[["Call"], Awaitable[None]]) -> None:
        try:
            await run(self)
        except Exception as error:
            self.dismiss(explain(error, "a command", self.caller.address))
        else:
            self.session.exit(0)
