"""The address that a server gives its players, and what it prints as it starts."""

import socket
from ipaddress import ip_address

from door.base.address import Address
from door.settings import Settings
from door.ssh.host_keys import HostKeys

_ALL_ADDRESSES = ("0.0.0.0", "::")


def public_address(settings: Settings, host: str, port: int) -> Address:
    """For a server that listens on `host` and `port`."""
    if settings.public:
        return Address.read(settings.public, port)
    if host in _ALL_ADDRESSES:
        return Address(socket.gethostname(), port)
    return Address("localhost" if host in ("127.0.0.1", "::1") else host, port)


def banner(settings: Settings, host: str, port: int, keys: HostKeys) -> str:
    address = public_address(settings, host, port)
    lines = [f"wardoor is serving. To play: {address.ssh()}", *key_lines(keys)]
    lines.append(f"Data folder: {settings.data.absolute()}")
    if host in _ALL_ADDRESSES and not settings.public:
        lines.append(
            f"Other machines may not know this one as {address.host}. Give the name or address "
            "that friends should use with --public HOST, or WARDOOR_PUBLIC."
        )
    elif ip_address(host).is_loopback:
        lines.append("Only this machine can connect by ssh. For friends, add --host 0.0.0.0.")
    return "\n".join(lines) + "\n"


def key_lines(keys: HostKeys) -> list[str]:
    return [f"Host key: {key.get_fingerprint()} ({kind.upper()})" for kind, key in keys.items()]
