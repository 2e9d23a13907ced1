"""The page's own files, compressed once."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web

_FOLDER = files("door.web") / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@cache
def text_of(name: str) -> str:
    return (_FOLDER / name).read_text("utf-8")


@cache
def compressed() -> dict[str, bytes]:
    names = (each.name for each in _FOLDER.iterdir() if PurePath(each.name).suffix in _TYPES)
    return {name: gzip.compress(text_of(name).encode(), mtime=0) for name in names}


async def serve_asset(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    if name not in compressed():
        raise web.HTTPNotFound
    body, tag = compressed()[name], f'"{hashlib.sha256(compressed()[name]).hexdigest()[:16]}"'
    headers = {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("If-None-Match") == tag:
        return web.Response(status=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        body = text_of(name).encode()
    kind = _TYPES[PurePath(name).suffix]
    return web.Response(body=body, headers=headers, content_type=kind, charset="utf-8")
