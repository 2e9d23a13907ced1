"""A plain command as it runs: results to stdout, messages to stderr, and an exit status."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Iterable

from door.bans import neighbourhood
from door.channel import Channel, Handler, Request
from door.errors import EXPECTED, Refused
from door.hub import Hub
from door.store.accounts import Account
from door.uploads import MAX_BYTES, TOO_LARGE
from engine.text import clean

log = logging.getLogger(__name__)

_CHUNK = 16_384
_PATIENCE_SECONDS = 3
_END_OF_FILE, _INTERRUPT = b"\x04", b"\x03"


def who_are_you(hub: Hub, request: Request) -> str:
    as_name = hub.address.ssh(user="NAME")
    if request.caller.key:
        register = hub.address.ssh("register NAME")
        return (
            f"this key has no name. Register with: {register}  If you have a name, use: {as_name}"
        )
    return f"you are not logged in. Register with: {hub.address.ssh()}  Then use: {as_name}"


class Call(Handler):
    def __init__(
        self, hub: Hub, channel: Channel, request: Request, run: Callable[["Call"], Awaitable[None]]
    ) -> None:
        self.hub, self.caller = hub, request.caller
        self._channel, self._request = channel, request
        self._has_terminal = request.term is not None
        self._input = bytearray()
        self._input_is_complete = asyncio.Event()
        self._is_reading_output = asyncio.Event()
        self._task = asyncio.create_task(self._run(run))

    @property
    def account(self) -> Account:
        if self.caller.account is None:
            raise Refused(who_are_you(self.hub, self._request))
        return self.caller.account

    async def read_input(self) -> bytes:
        try:
            await asyncio.wait_for(self._input_is_complete.wait(), _PATIENCE_SECONDS)
        except TimeoutError:
            if not self._input:
                self.note("Waiting for the file on standard input; ^D ends it.")
            await self._input_is_complete.wait()
        if len(self._input) > MAX_BYTES:
            raise Refused(TOO_LARGE)
        return bytes(self._input)

    async def write(self, text: str) -> None:
        data = self._encode(text)
        self.hub.bulk_bytes += len(data)
        for at in range(0, len(data), _CHUNK):
            while self._channel.is_backed_up:
                self._is_reading_output.clear()
                await self._is_reading_output.wait()
            self._channel.write(data[at : at + _CHUNK])
            await asyncio.sleep(0)

    async def write_lines(self, lines: Iterable[str]) -> None:
        await self.write("".join(f"{line}\n" for line in lines))

    async def write_json(self, value: object) -> None:
        await self.write(json.dumps(value) + "\n")

    def note(self, text: str) -> None:
        self._channel.write_error(self._encode(clean(text, 600) + "\n"))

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
        self._task.cancel()
        self._fail(reason)

    def closed(self) -> None:
        self._task.cancel()

    def _encode(self, text: str) -> bytes:
        return (text.replace("\n", "\r\n") if self._has_terminal else text).encode()

    def _fail(self, reason: str) -> None:
        self.note(f"wardoor: {reason}")
        self._channel.exit(1)

    async def _run(self, run: Callable[["Call"], Awaitable[None]]) -> None:
        account, address = self.caller.account, self.caller.address
        try:
            self.hub.count_command(account.id if account else neighbourhood(address))
            await run(self)
        except EXPECTED as error:
            self._fail(str(error))
        except Exception:
            log.exception("a command failed: address=%s", address)
            self._fail("the server made a mistake, and has logged it")
        else:
            self._channel.exit(0)
