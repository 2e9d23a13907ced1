"""Where browsers find the server, and what it says of that as it starts."""

from ipaddress import ip_address

from door.base.address import Address
from door.settings import Settings


def locate(
    settings: Settings, ssh: Address, ssh_host: str, host: str, port: int
) -> tuple[str | None, str]:
    """The URL for players' links, and the lines to print. The hosts are those listened on."""
    if settings.web_url:
        return settings.web_url, f"In a browser: {settings.web_url}\n"
    listened = ip_address(host)
    name = ssh.host if listened.is_unspecified else host
    name = "localhost" if host in ("127.0.0.1", "::1") else name
    url = f"http://{f'[{name}]' if ':' in name else name}:{port}"
    if listened.is_loopback and not ip_address(ssh_host).is_loopback:
        hint = "only on this machine, so players get no links; see --web-url and --web-host"
        return None, f"In a browser: {url} ({hint})\n"
    return url, f"In a browser: {url}\n"
