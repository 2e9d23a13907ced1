"""The operator's end: ask the running server, or else do the work itself."""

import asyncio
import json
import shlex
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

from door.app import App
from door.base.address import Address
from door.base.clock import Clock
from door.base.errors import Refused
from door.host.admin_socket import socket_address
from door.host.datafolder import (
    CHECKOUT_FOLDER,
    SERVICE_FOLDER,
    Locked,
    default_folder,
    hand_back,
    locked,
)
from door.host.loss import is_data_folder, refuse_if_lost
from door.host.metrics import Metrics
from door.host.operations import Operations
from door.host.server_keys import known_keys
from door.settings import Settings
from door.store.backup_keys import KeyFiles

_NEED_A_SERVER = ("who", "announce", "kick")
_BACKUPS = ("backup", "nightly_backup", "copy")


def find_folder(given: Path | None) -> Path:
    """The one given; or the service's, a checkout's or this user's, where there is no doubt."""
    candidates = [given] if given else [SERVICE_FOLDER, CHECKOUT_FOLDER.absolute()]
    with suppress(Refused):
        candidates += [] if given else [default_folder()]
    found = [*{each.resolve(): each for each in candidates if is_data_folder(each)}.values()]
    if not found:
        tried, hint = " or ".join(map(str, candidates)), "" if given else "; give --data DIR"
        raise Refused(f"there is no wardoor database in {tried}{hint}")
    if len(found) == 1:
        return found[0]
    served = [*filter(is_served, found)]
    if len(served) == 1:
        return served[0]
    doubt = "servers are running on" if served else "no server is running, and there is data in"
    choices = "".join(f"\n    --data {shlex.quote(str(each))}" for each in served or found)
    raise Refused(f"{doubt} more than one folder. Which do you mean? Give one of:{choices}")


def is_served(folder: Path) -> bool:
    with suppress(OSError), _connected(folder):
        return True
    return False


def administer(folder: Path, key_folder: Path, name: str, arguments: list[str]) -> str:
    try:
        with locked(folder):
            if name in _NEED_A_SERVER:
                raise Refused(f"no server is running on {folder}")
            try:
                refuse_if_lost(folder)
                keys = known_keys(folder, key_folder) if name in _BACKUPS else {}
                return asyncio.run(_run_here(folder, keys, name, arguments))
            finally:
                hand_back(folder)
    except Locked:
        return _ask_server(folder, name, arguments)


@contextmanager
def _connected(folder: Path) -> Iterator[socket.socket]:
    with socket.socket(socket.AF_UNIX) as sock, socket_address(folder) as address:
        sock.settimeout(600)
        sock.connect(address)
        yield sock


def _ask_server(folder: Path, name: str, arguments: list[str]) -> str:
    try:
        with _connected(folder) as sock:
            sock.sendall(json.dumps([name, *arguments]).encode() + b"\n")
            reply = json.loads(sock.makefile("rb").readline())
    except (OSError, ValueError) as error:
        raise Refused(f"a server holds {folder}, but does not answer: {error}") from None
    if "error" in reply:
        raise Refused(reply["error"])
    return str(reply["text"])


async def _run_here(folder: Path, keys: KeyFiles, name: str, arguments: list[str]) -> str:
    async with without_server(folder) as app:
        return await Operations(app, keys).run(name, arguments)


@asynccontextmanager
async def without_server(folder: Path) -> AsyncIterator[App]:
    app = App(Settings(folder, folder), Address(), Metrics(), Clock(), Clock())
    try:
        await app.open()
        yield app
    finally:
        await app.close()
