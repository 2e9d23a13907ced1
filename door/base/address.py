"""The address by which players know the server."""

import re
from dataclasses import dataclass
from urllib.parse import quote, urlencode

DEFAULT_PORT = 2222


@dataclass(frozen=True)
class Address:
    """Where players reach the server, for the commands that hints print."""

    host: str = "localhost"
    port: int = DEFAULT_PORT
    web_url: str | None = None  # such as https://war.example.org, where the web is on

    @classmethod
    def read(cls, text: str, default_port: int) -> "Address":
        found = re.fullmatch(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+))(?::([0-9]{1,5}))?", text)
        if not found or not 0 < int(found[3] or 1) < 2**16:
            raise ValueError(f"{text!r} is not HOST or HOST:PORT")
        return cls(found[1] or found[2], int(found[3] or default_port))

    def ssh(self, command: str = "", user: str = "war", terminal: bool = False) -> str:
        words = ["ssh -t" if terminal else "ssh", self._port_flag("-p"), f"{user}@{self.host}"]
        return " ".join(filter(None, [*words, command]))

    def scp(self, file: str, user: str = "war") -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return " ".join(filter(None, ["scp", self._port_flag("-P"), file, f"{user}@{host}:"]))

    def link(self, *path: object, **query: object) -> str:
        """To a page of the web, or empty where that is off. Empty parts of a query are left out."""
        if not self.web_url:
            return ""
        page = "/".join(quote(str(part), safe="") for part in path)
        asked = urlencode({name: value for name, value in query.items() if value})
        return f"{self.web_url}/{page}?{asked}" if asked else f"{self.web_url}/{page}"

    def _port_flag(self, flag: str) -> str:
        return "" if self.port == 22 else f"{flag} {self.port}"
