"""Who is kept out: by name, by key, or by address or network."""

import re
from ipaddress import ip_address, ip_network

from door.base.errors import Refused
from door.model.bbses import is_from_bbs, read_caller
from door.model.names import is_well_formed
from door.sessions.caller import Caller

BANNED = "you are banned from this server"


def read_ban(target: str) -> tuple[str, str]:
    """Tell a name from a key's fingerprint and from an address, by their looks."""
    if target.startswith("SHA256:"):
        return "key", target
    if is_from_bbs(target):
        return "key", read_caller(target).fingerprint
    if is_well_formed(target):
        return "name", target.lower()
    try:
        network = ip_network(target, strict=False)
    except ValueError:
        raise Refused(f"{target!r} is no name, SHA256: fingerprint, address or network") from None
    # Other logs write an IPv4 caller as ::ffff:192.0.2.7; here he has his IPv4 address.
    if network.version == 6 and (mapped := network.network_address.ipv4_mapped):
        network = ip_network((mapped, network.prefixlen - 96))
    return "address", str(network)


def check_fingerprint(text: str) -> None:
    if not re.fullmatch("SHA256:[A-Za-z0-9+/]{43}", text):
        raise Refused(f"{text!r} is no fingerprint, which has 43 characters after SHA256:")


def network_of(address: str) -> str:
    """What per-address limits count by: one IPv6 customer has a whole /64."""
    is_ipv6 = ":" in address and not is_from_bbs(address)
    return str(ip_network((address, 64), strict=False)) if is_ipv6 else address


class Bans:
    def __init__(self) -> None:
        self.replace([])

    def replace(self, bans: list[tuple[str, str]]) -> None:
        self._bans = set(bans)
        self._networks = [ip_network(value) for kind, value in bans if kind == "address"]

    def cover_address(self, address: str) -> bool:
        return any(ip_address(address) in network for network in self._networks)

    def cover_name(self, name: str) -> bool:
        return ("name", name.lower()) in self._bans

    def cover(self, caller: Caller) -> bool:
        return (
            (not caller.is_from_bbs and self.cover_address(caller.address))
            or any(("key", fingerprint) in self._bans for fingerprint in caller.fingerprints)
            or any(self.cover_name(account.name) for account in caller.accounts)
        )
