"""What the operator can set."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

from door.base.address import DEFAULT_PORT
from door.base.limits import Limits

LOOPBACK = ip_network("127.0.0.0/8"), ip_network("::1")


@dataclass(frozen=True)
class Settings:
    data: Path
    hostkeys: Path
    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    turn_seconds: float = 1.0
    public: str | None = None
    metrics_port: int | None = None
    web_port: int | None = None  # without one, the web is off
    web_host: str = "127.0.0.1"
    web_url: str | None = None
    web_proxies: tuple[IPv4Network | IPv6Network, ...] = LOOPBACK
    limits: Limits = field(default_factory=Limits)
