"""What every request passes: who really asks, and whether it is for this site and from it."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from door.base.errors import EXPECTED, explain, sentence
from door.web.connection import WebConnection

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # a link may hold a code
    "X-Content-Type-Options": "nosniff",
    "Server": "wardoor",
}


class Asker(NamedTuple):
    connection: WebConnection
    is_https: bool
    is_local: bool  # nothing that they send leaves their own machine


ASKER = web.RequestKey("asker", Asker)


class Guard:
    def __init__(self, names: set[str], proxies: Sequence[IPv4Network | IPv6Network]) -> None:
        """`names` are the site's. Any other may be a stranger's, pointed at this machine."""
        self._names, self._proxies = names, proxies

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            request[ASKER] = self._asker(request)
            response = await handler(request)
        except web.HTTPException as refusal:
            response = web.Response(status=refusal.status, text=refusal.text)
        except OSError:  # they have hung up
            response = web.Response(status=400)
        except Exception as error:
            text = sentence(explain(error, "a request", request.remote or ""))
            response = web.Response(status=403 if isinstance(error, EXPECTED) else 500, text=text)
        response.force_close()
        return response

    def _asker(self, request: web.Request) -> Asker:
        connection = request.transport and request.transport.get_protocol()
        if not isinstance(connection, WebConnection):
            raise ConnectionResetError
        is_https, headers = False, request.headers
        if any(ip_address(connection.address) in network for network in self._proxies):
            is_https = _last(request, "X-Forwarded-Proto") == "https"
            if forwarded := _last(request, "X-Forwarded-For"):
                if not (address := _as_address(forwarded)):
                    raise web.HTTPBadRequest(text="X-Forwarded-For holds no address.")
                connection.readmit_as(str(address))
        host = headers.get("Host", "").lower()
        name = _name_in(host)
        if not (name in self._names or _as_address(name)):
            raise web.HTTPMisdirectedRequest(text="This server has another name: see --web-url.")
        changes_things = request.method not in ("GET", "HEAD") or request.path == "/socket"
        if (
            changes_things
            and headers.get("Origin") != f"{'https' if is_https else 'http'}://{host}"
        ):
            raise web.HTTPForbidden(text="That request did not come from this site's own page.")
        is_local = _is_loopback(connection.address) and _is_loopback(name)
        return Asker(connection, is_https, is_local)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


def _last(request: web.Request, header: str) -> str:
    """What the proxy itself added. Anything before that is the client's own word."""
    return ",".join(request.headers.getall(header, ())).rpartition(",")[2].strip()


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _as_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return (address.ipv4_mapped if isinstance(address, IPv6Address) else None) or address


def _is_loopback(name: str) -> bool:
    address = _as_address(name)
    return address.is_loopback if address else name == "localhost"
