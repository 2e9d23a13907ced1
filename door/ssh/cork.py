"""The transport that asyncssh is given, which can join its writes into one."""

import asyncio
from collections.abc import Callable
from typing import Any


class Cork(asyncio.Transport):
    """asyncssh puts an empty packet before each real one, which would cost a system call."""

    __slots__ = ("_held", "_transport")

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._held: list[bytes | bytearray | memoryview] | None = None

    def write_as_one(self, send: Callable[[bytes], None], data: bytes) -> None:
        self._held = []
        try:
            send(data)
        finally:
            held, self._held = self._held, None
            self._transport.write(b"".join(held))

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if self._held is None:
            self._transport.write(data)
        else:
            self._held.append(data)

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._transport.get_extra_info(name, default)

    def is_closing(self) -> bool:
        return self._transport.is_closing()

    def close(self) -> None:
        self._transport.close()

    def abort(self) -> None:
        self._transport.abort()
